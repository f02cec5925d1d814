import { every, redraw } from "./live.js";

let tag = "";

every(350, async () => {
  const answer = await fetch(location.href, { headers: { "If-None-Match": tag }, signal: AbortSignal.timeout(10000) });
  // A link that has been revoked takes what it showed with it.
  if (answer.status === 404) location.reload();
  if (answer.status === 200) {
    redraw(await answer.text());
    tag = answer.headers.get("ETag");
  }
  return answer.status < 400;
});
