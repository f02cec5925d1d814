"use strict";
// Filters the log. Without scripts the page is whole, and only the filter is missing.
const form = document.getElementById("filter");
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[’‘]/g, "'").toLowerCase();
const chapters = [...document.querySelectorAll("details.chapter")].map((element) => ({
  element,
  wasOpen: element.open,
  entries: [...element.querySelectorAll("[data-kind]")].map((item) => ({ item, text: null })),
}));

function filter() {
  const { words, who, kind, session } = Object.fromEntries(new FormData(form));
  const wanted = fold(words).split(/\s+/).filter(Boolean);
  const narrowed = Boolean(wanted.length || who || kind || session);
  let shown = 0;
  let total = 0;
  for (const { element, wasOpen, entries } of chapters) {
    const before = shown;
    for (const entry of entries) {
      const passes =
        (!session || element.dataset.session === session) &&
        (!kind || entry.item.dataset.kind === kind) &&
        (!who || entry.item.dataset.who.split(" ").includes(who)) &&
        wanted.every((word) => (entry.text ??= fold(`${entry.item.dataset.kind} ${entry.item.textContent}`)).includes(word));
      entry.item.hidden = !passes;
      shown += passes;
    }
    total += entries.length;
    element.hidden = shown === before;
    // Laying out thousands of entries at each key would make typing lag, so the rest wait for a click.
    element.open = narrowed ? before < 300 : wasOpen;
  }
  document.getElementById("count").textContent = narrowed ? `${shown} of ${total} entries match.` : "";
}

function clear() {
  for (const field of form.querySelectorAll("input, select")) field.value = "";
  filter();
}

function reveal(hash) {
  const item = /^#[ew]\d+$/.test(hash) && document.querySelector(hash);
  if (!item) return;
  if (item.hidden) clear();
  item.closest("details").open = true;
  item.scrollIntoView();
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("reset", clear);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("click", (event) => reveal(event.target.hash ?? ""));
reveal(location.hash);

let closed = [];
addEventListener("beforeprint", () => {
  closed = [...document.querySelectorAll("details:not([open])")];
  for (const each of closed) each.open = true;
});
addEventListener("afterprint", () => {
  for (const each of closed) each.open = false;
});
