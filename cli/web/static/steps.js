// An action's form, its dice and its refusals, in a box beside its button. Without this, each is a page of its own.
import { forget, restore } from "./drafts.js";
import { prepare } from "./forms.js";
import { parsed, redraw } from "./live.js";

const box = document.getElementById("step");
const GAP = 8;
let anchor = null;

const isWaiting = () => document.body.ariaBusy === "true";
export const isBusy = () => isWaiting() || box.open;

// Under its button, or as near as it fits.
function place() {
  const fit = (wanted, room) => `${Math.max(GAP, Math.min(wanted, room - GAP))}px`;
  box.style.setProperty("--left", fit(anchor?.left ?? (innerWidth - box.offsetWidth) / 2, document.documentElement.clientWidth - box.offsetWidth));
  box.style.setProperty("--top", fit((anchor?.bottom ?? innerHeight / 10) + GAP, innerHeight - box.offsetHeight));
}

function show(page, step) {
  const done = page.getElementById("done");
  box.replaceChildren(...(done ? [done] : []), step);
  box.classList.toggle("wide", step.matches(".wide"));
  if (!box.open) box.showModal();
  place();
  restore(box);
  prepare(box);
}

// The page stays where it was scrolled to, and the result floats over it.
function finish(html, url) {
  forget();
  box.close();
  if (new URL(url).pathname !== location.pathname) return location.assign(url);
  redraw(html);
  history.replaceState(null, "", url);
  const done = document.getElementById("done");
  done?.classList.add("floating");
  if (!document.activeElement.closest("#page")) done?.focus({ preventScroll: true });
}

export async function follow(url, opener, posted) {
  if (isWaiting()) return;
  if (!box.open) anchor = opener?.getBoundingClientRect();
  document.body.ariaBusy = "true";
  try {
    const answer = await fetch(url, posted && { method: "POST", body: posted });
    const html = await answer.text();
    const page = parsed(html);
    const step = page.querySelector("[data-step]");
    if (step) show(page, step);
    else if (page.getElementById("done")) finish(html, answer.url);
    else if (answer.redirected || !posted) location.assign(answer.url);
    else show(page, page.querySelector("main"));
  } catch {
    document.getElementById("lost").hidden = false;
  } finally {
    document.body.ariaBusy = null;
  }
}

// A page that is a form itself has nothing to stay on.
export const canOpen = () => !document.querySelector("main :is([data-step], [data-command])");

function cancel() {
  forget(box);
  box.close();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place], a[data-cancel], a[data-close]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if ("cancel" in link.dataset && !box.open) return forget(document);
  if (!canOpen()) return;
  event.preventDefault();
  if ("cancel" in link.dataset) return cancel();
  if ("inPlace" in link.dataset) return follow(link.href, link);
  link.closest("#done").remove();
  history.replaceState(null, "", link.href);
});

// The second click of a double one would fall on the button of the next step, or of the page drawn anew.
addEventListener("click", (event) => event.detail > 1 && event.target.closest("[method=post] button") && event.preventDefault());

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || !canOpen() || !(box.contains(form) || "inPlace" in form.dataset)) return;
  event.preventDefault();
  follow(form.getAttribute("action"), event.submitter ?? form, new URLSearchParams(new FormData(form, event.submitter)));
});

box.addEventListener("cancel", cancel);
box.addEventListener("close", () => box.open || box.replaceChildren());
new ResizeObserver(place).observe(box);
