import { changed, forget, restore } from "./drafts.js";
import { prepare } from "./forms.js";
import { every, redraw } from "./live.js";
import "./mentions.js";
import "./palette.js";
import "./pickers.js";
import "./proposals.js";
import { isBusy } from "./steps.js";

if (document.getElementById("done") && !document.querySelector("[data-command]")) forget();
restore(document);
prepare(document);
addEventListener("redrawn", () => restore(document.getElementById("page")));

const inUse = (page) =>
  isBusy() || page.querySelector("[data-popover][open]") || [...page.querySelectorAll("main input")].some(changed);

// While a form of this page is on its way, it is what moves the journal.
let leaving = -Infinity;
addEventListener("submit", (event) => event.defaultPrevented || (leaving = performance.now()));

function showProgress(told) {
  const ribbon = document.getElementById("working");
  ribbon.hidden = !told;
  if (!told) return;
  const [doing, share] = told.split(";");
  ribbon.firstElementChild.textContent = `${doing}…`;
  if (share) ribbon.lastElementChild.value = share;
  else ribbon.lastElementChild.removeAttribute("value");
}

every(700, async () => {
  const answer = await fetch("/head");
  if (!answer.ok) return false;
  showProgress(answer.headers.get("progress"));
  const [head, page] = [await answer.text(), document.getElementById("page")];
  if (head === page.dataset.head || performance.now() - leaving < 3000) return true;
  if (!("live" in page.dataset)) {
    // A form says for itself, when it is sent, whether what it missed bears on it.
    document.getElementById("moved").hidden = Boolean(page.querySelector("[data-step], [data-command]"));
  } else if (!inUse(page)) {
    const html = await (await fetch(location.href)).text();
    if (page.isConnected && !inUse(page)) redraw(html);
  }
  return true;
});

addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  await navigator.clipboard.writeText(button.previousElementSibling.value);
  button.textContent = "Copied";
});
