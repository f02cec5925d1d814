// The players' proposals, over whatever page is open.
import { every } from "./live.js";

const tray = document.getElementById("proposals");
const title = document.title;
let drawn = "";

async function look() {
  const here = new URL(location.href);
  here.searchParams.delete("done");
  const answer = await fetch(`/proposals?${new URLSearchParams({ _back: here.pathname + here.search })}`);
  const html = answer.ok ? (await answer.text()).trim() : "";
  if (html !== drawn) tray.innerHTML = drawn = html;
  const count = tray.querySelectorAll("details > ul > li").length;
  document.title = count ? `(${count}) ${title}` : title;
  return answer.ok;
}

tray.addEventListener("submit", async (event) => {
  if (!("quietly" in event.target.dataset)) return;
  event.preventDefault();
  await fetch(event.target.action, { method: "POST", body: new URLSearchParams(new FormData(event.target)), redirect: "manual" });
  look();
});

const soon = () => look().catch(() => false);
addEventListener("redrawn", soon);
soon();
every(700, look);
