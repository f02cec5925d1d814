// What was typed into a form is kept in the browser, for its own campaign, until it is recorded or cancelled.
const shelf = (form) => `draft ${form.elements._head.value.split(".")[2] ?? ""} ${form.dataset.draft}`;
const drafted = (within) => [...within.querySelectorAll("form[data-draft]")].filter((form) => form.dataset.draft);
const named = (form, name) => [...form.elements].filter((each) => each.name === name && each.type !== "hidden");

export function changed(control) {
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  if (control.options) return control.selectedIndex !== Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
  return control.type !== "file" && control.defaultValue !== undefined && control.value !== control.defaultValue;
}

// Only what was changed, so that an old draft does not put back a value that has moved on.
function keep(form) {
  const names = new Set([...form.elements].filter((each) => each.name && changed(each)).map((each) => each.name));
  const values = (name) => named(form, name).filter((each) => each.type !== "checkbox" || each.checked).map((each) => each.value);
  if (names.size) localStorage[shelf(form)] = JSON.stringify([...names].map((name) => [name, values(name)]));
  else localStorage.removeItem(shelf(form));
}

function fill(form, name, values) {
  for (let place = 0, control; (control = named(form, name)[place]); place++) {
    if (control.type === "checkbox") control.checked = values.includes(control.value);
    else control.value = values[place] ?? "";
    control.dispatchEvent(new Event("input", { bubbles: true })); // a list then gains its next row
    for (let fold = control; changed(control) && (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }
}

export function restore(within) {
  for (const form of drafted(within)) {
    const draft = JSON.parse(localStorage[shelf(form)] ?? "[]");
    for (const [name, values] of draft) fill(form, name, values);
    if (draft.length) form.querySelector("[data-restored]")?.removeAttribute("hidden");
  }
}

// The forms that are on their way: one, and any that were opened to mend its refusal.
const sent = () => JSON.parse(sessionStorage.sent ?? "[]");

// Theirs, and those of any forms within an element.
export function forget(within) {
  for (const key of [...sent(), ...(within ? drafted(within).map(shelf) : [])]) localStorage.removeItem(key);
  sessionStorage.removeItem("sent");
}

addEventListener("input", ({ target }) => target.form?.dataset.draft && keep(target.form));

addEventListener("reset", ({ target }) => {
  localStorage.removeItem(shelf(target));
  target.querySelector("[data-restored]").hidden = true;
});

addEventListener("submit", ({ target }) => {
  const earlier = target.closest("[data-step], [data-command]") ? sent() : [];
  sessionStorage.sent = JSON.stringify(target.dataset.draft ? [...earlier, shelf(target)] : earlier);
  // Back then leads to the form as the server has kept it, with the dice that it has had.
  if (target.matches("main [data-command][data-draft]")) history.replaceState(null, "", `/try/${target.elements._key.value}?form`);
});
