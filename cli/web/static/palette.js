// Finding a command by any of its words, on its own page or over any other.
import { parsed } from "./live.js";
import { canOpen, follow } from "./steps.js";

const dialog = document.getElementById("palette");
const SMALL_WORDS = new Set(["a", "an", "the", "to", "my", "some"]);
const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

// Lower is better: its very name, then words of its name, then a GM's other words for it, then its summary.
function rank(typed, { name, also, summary }) {
  const within = (words) => typed.filter((each) => words.some((word) => word.startsWith(each))).length;
  if (within([...name, ...also, ...summary]) < typed.length) return Infinity;
  const whole = typed.filter((each) => name.includes(each)).length;
  return name.length - 100 * within(name) - 50 * within(also) - 10 * whole;
}

function wire(palette) {
  const [input, shelves] = [palette.querySelector("input"), palette.querySelector(".shelves")];
  const sections = [...shelves.children];
  const commands = [...shelves.querySelectorAll("a")].map((link) => ({
    link: link.cloneNode(true),
    name: wordsOf(link.lastChild.textContent),
    also: wordsOf(link.dataset.also),
    summary: wordsOf(link.firstChild.textContent),
  }));
  const chosen = () => shelves.querySelector(".chosen");

  function choose(link) {
    chosen()?.classList.remove("chosen");
    link?.classList.add("chosen");
    link?.scrollIntoView({ block: "nearest" });
  }

  function filter() {
    const typed = wordsOf(input.value).filter((word) => !SMALL_WORDS.has(word));
    // More words than its name has are a whole command, which the server fills in.
    const begun = commands.filter(({ name }) => name.every((word, place) => typed[place] === word));
    const ranked = commands.map((each) => [rank(typed, each), each]).filter(([worth]) => worth < Infinity);
    const found = ranked.length ? ranked.sort(([one], [other]) => one - other).map(([, each]) => each) : begun;
    choose(null);
    shelves.replaceChildren(...(typed.length ? found.map((each) => each.link) : sections));
    palette.querySelector("[data-none]").hidden = found.length > 0;
    if (typed.length && ranked.length) choose(found[0].link);
  }

  input.addEventListener("input", filter);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const links = [...shelves.querySelectorAll("a")];
    if (step) choose(links[Math.max(0, Math.min(links.length - 1, links.indexOf(chosen()) + step))]);
    else if (event.key === "Enter" && chosen()) chosen().click();
    else return;
    event.preventDefault();
  });
  filter();
}

async function open(link = document.querySelector("a[data-palette]")) {
  const own = document.querySelector("main .palette input");
  if (own || !link) return own?.focus();
  // The box is there at once, so that no letter typed is lost while the list is fetched.
  const early = Object.assign(document.createElement("input"), { ariaLabel: "Find a command" });
  dialog.replaceChildren(early);
  dialog.showModal();
  const fetched = fetch(link.href).then(async (answer) => {
    const palette = parsed(await answer.text()).querySelector(".palette");
    palette.querySelector("input").value = early.value;
    dialog.replaceChildren(palette);
    wire(palette);
    palette.querySelector("input").focus();
  });
  await fetched.catch(() => (location.href = link.href));
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea") || document.querySelector("dialog[open]");
  if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    open();
  }
});

addEventListener("click", (event) => {
  if (event.target === dialog) dialog.close();
  const [opener, found] = [event.target.closest("a[data-palette]"), event.target.closest("#palette .shelves a[data-records]")];
  if (!opener && !(found && canOpen())) return;
  event.preventDefault();
  if (opener) return open(opener);
  dialog.close();
  follow(found.href);
});

// Back may bring the page out of the browser's cache, as it was left.
addEventListener("pagehide", () => dialog.close());
document.querySelectorAll("main .palette").forEach(wire);
