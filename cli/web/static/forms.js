// Small comforts in a command's form. The server checks everything again.
import { changed } from "./drafts.js";

const suggestions = new WeakMap();

// Only the skills and things of the characters who have been chosen are suggested.
function narrow(form) {
  const chosen = new Set(new FormData(form).values());
  const everyone = !form.querySelector("optgroup :checked, [type=hidden][name=who]");
  for (const list of form.querySelectorAll("datalist")) {
    if (!suggestions.has(list)) suggestions.set(list, [...list.options]);
    const kept = suggestions.get(list).filter((each) => everyone || !each.dataset.whose || chosen.has(each.dataset.whose));
    list.replaceChildren(...new Map(kept.map((each) => [each.value, each])).values());
  }
}

// A list always ends in an empty row.
addEventListener("input", ({ target }) => {
  const last = target.closest("[data-rows]")?.lastElementChild;
  if (!last?.contains(target) || !target.value) return;
  const row = last.cloneNode(true);
  for (const input of row.children) input.value = "";
  last.after(row);
});

addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const most = Number(target.dataset.most);
  target.setCustomValidity(target.files[0]?.size > most ? `No file may be over ${most / 1e6} MB. Split it.` : "");
});

addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A link in a message leads to its field, even one that is folded away.
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#field-"]');
  const field = link && document.getElementById(link.hash.slice(1));
  if (!field) return;
  event.preventDefault();
  for (let fold = field; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  field.focus();
});

addEventListener("change", ({ target }) => target.matches("[data-command] select") && narrow(target.form));

// The keyboard goes to the news, or else to the first thing to fill in.
export function prepare(within) {
  const form = within.querySelector("form[data-command]");
  if (form) narrow(form);
  if (within === document && changed(document.activeElement)) return; // the typing began before this script arrived
  const news = within.querySelector("[data-stopped], #done, .answer");
  const lacking = [...(form?.querySelectorAll("[required]") ?? [])].find((each) => !each.value);
  const first = form?.querySelector(":scope > .fields :is(input, select, textarea)") ?? within.querySelector("[autofocus], [data-step] .main");
  (news || lacking || first)?.focus({ preventScroll: Boolean(news) });
  if (!news && first === document.activeElement && first.matches("input")) first.select();
}
