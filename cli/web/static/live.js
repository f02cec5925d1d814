// Keeping a page up to date. It asks again and again, since a browser allows only six open streams to one server.

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

const focusable = () => [...document.querySelectorAll("#page :is(a[href], button, input, select, summary):not(#done *, [type=hidden])")];

// Puts a new drawing in place, with the same parts unfolded and the keyboard where it was.
export function redraw(html) {
  const page = document.getElementById("page");
  const fresh = parsed(html).getElementById("page");
  if (!fresh) return location.reload();
  const folds = [...page.querySelectorAll("details")];
  fresh.querySelectorAll("details").forEach((each, place) => (each.open = folds[place]?.open ?? each.open));
  const [focused, place] = [document.activeElement, focusable().indexOf(document.activeElement)];
  if (page.querySelector("#done.floating")) fresh.querySelector("#done")?.classList.add("floating");
  page.replaceWith(fresh);
  dispatchEvent(new Event("redrawn"));
  // Only if it is the same control, or Enter would press another.
  const twin = focusable()[place];
  if (twin?.textContent === focused.textContent && twin.ariaLabel === focused.ariaLabel) twin.focus({ preventScroll: true });
}

export async function every(milliseconds, look) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    if (document.hidden) continue;
    const reached = await look().catch(() => false);
    document.getElementById("lost").hidden = reached;
  }
}
