// Marks what a player has not yet looked at. The phone remembers that, so the screen keeps no record of their reading.
const ITEMS = ".beats > li > div, .rows > li:not(.quiet), .line, .figures li, .boxes li, .chips li, .known dd";
const earlier = new Map(); // what each part held when this look began

// Its words, without those that change by themselves, such as "in 3 days".
function digestOf(item) {
  const copy = item.cloneNode(true);
  for (const each of copy.querySelectorAll("small, .buttons, button")) each.remove();
  return [...copy.textContent.replace(/\s/g, "")].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 0);
}

function mark(part) {
  const shelf = `seen ${location.pathname} ${part.id || part.dataset.news}`;
  const items = [...part.querySelectorAll(ITEMS)].reverse();
  const counts = new Map(); // so that the same thing, done again, is new
  const keys = items.map(digestOf).map((digest) => `${digest}.${counts.set(digest, (counts.get(digest) ?? 0) + 1).get(digest)}`);
  localStorage[shelf] ??= keys.join();
  if (!earlier.has(shelf)) earlier.set(shelf, new Set(localStorage[shelf].split(",")));
  items.forEach((item, place) => item.classList.toggle("new", !earlier.get(shelf).has(keys[place])));
  if (!part.hidden && !document.hidden) localStorage[shelf] = keys.join();
  document.querySelector(`.tabs [href="#${part.id}"]`)?.classList.toggle("new", part.hidden && Boolean(part.querySelector(".new")));
}

export function markNews() {
  try {
    document.querySelectorAll("[data-tab]:not([data-old]), [data-news]").forEach(mark);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error; // a phone that stores nothing goes without marks
  }
}

export const leave = () => earlier.clear();
