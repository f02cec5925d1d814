import { every, redraw } from "./live.js";
import { leave, markNews } from "./news.js";

const { preview, still } = document.body.dataset;

function draw() {
  const tabs = [...document.querySelectorAll("[data-tab]")];
  const open = tabs.find((each) => `#${each.id}` === location.hash) ?? tabs[0];
  for (const each of tabs) {
    each.hidden = each !== open;
    document.querySelector(`.tabs [href="#${each.id}"]`).ariaCurrent = each === open ? "page" : null;
  }
  if (preview === undefined) markNews();
}

draw();
addEventListener("redrawn", draw);
addEventListener("hashchange", () => {
  leave();
  draw();
  scrollTo(0, 0);
});
addEventListener("visibilitychange", () => (document.hidden ? leave() : draw()));

// By this, a form that is sent twice is proposed once.
addEventListener("pageshow", () => {
  for (const each of document.getElementsByName("_key")) each.value = crypto.getRandomValues(new Uint32Array(4)).join();
});

let tag = "";

async function look() {
  const answer = await fetch(location.href, { headers: { "If-None-Match": tag }, signal: AbortSignal.timeout(10000) });
  // A link that has been revoked takes what it showed with it.
  if (answer.status === 404) location.replace(location.pathname);
  if (answer.status === 200) {
    const html = await answer.text();
    if (still === undefined && document.activeElement.matches("input")) return true;
    if (still === undefined) redraw(html);
    tag = answer.headers.get("ETag");
  }
  return answer.status < 400;
}

if (preview === undefined) every(350, look);
