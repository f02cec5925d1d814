import "./drafts.js"; // first, since it may replace what the others work on
import "./forms.js";
import "./mending.js";
import "./palette.js";
import "./pickers.js";
import { every, redraw } from "./live.js";

const changed = (input) => (input.type === "checkbox" ? input.checked !== input.defaultChecked : input.value !== input.defaultValue);
const inUse = (page) => page.querySelector("[data-popover][open]") || [...page.querySelectorAll("main input")].some(changed);

// While a form of this page is on its way, it is what moves the journal.
let sent = -Infinity;
addEventListener("submit", () => (sent = performance.now()));

every(700, async () => {
  const answer = await fetch("/head");
  if (!answer.ok) return false;
  const page = document.getElementById("page");
  if ((await answer.text()) === page.dataset.head || performance.now() - sent < 3000) return true;
  if ("live" in page.dataset && !inUse(page)) {
    const html = await (await fetch(location.href)).text();
    if (!inUse(page)) redraw(html);
  } else {
    document.getElementById("moved").hidden = false;
  }
  return true;
});

addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  await navigator.clipboard.writeText(button.previousElementSibling.value);
  button.textContent = "Copied";
});
