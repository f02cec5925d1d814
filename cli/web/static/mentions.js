// A line of prose completes the names in its list, from the words just typed. Tab or a click takes one.
const MOST = 5;
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const offersOf = (input) => document.getElementById(input.dataset.mentions);

// The longest run of words before the caret that begins some name.
function completions(input) {
  const names = [...offersOf(input).querySelector("datalist").options].map((each) => each.value);
  const before = input.value.slice(0, input.selectionStart);
  for (const { index } of [...before.matchAll(/(?<![\p{L}\p{N}'’])\p{L}/gu)].slice(-4)) {
    const begun = before.slice(index);
    const found = names.filter((name) => name !== begun && plain(name).startsWith(plain(begun)));
    if (begun.length > 1 && found.length) return found.slice(0, MOST).map((name) => [name, index]);
  }
  return [];
}

function offer(input) {
  const buttons = completions(input).map(([name, start]) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small", tabIndex: -1, textContent: name });
    button.addEventListener("click", () => {
      input.setRangeText(name, start, input.selectionStart, "end");
      input.focus();
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    return button;
  });
  offersOf(input).querySelector(".buttons").replaceChildren(...buttons);
}

addEventListener("input", ({ target }) => target.dataset.mentions && offer(target));

addEventListener("keydown", (event) => {
  const offers = event.target.dataset?.mentions && offersOf(event.target).querySelector(".buttons");
  if (!offers?.firstChild) return;
  if (event.key === "Escape") offers.replaceChildren();
  if (event.key !== "Tab" || event.shiftKey) return;
  event.preventDefault();
  offers.firstChild.click();
});
