// The campaign's own calendar, as a picker of dates. The server draws it, since it alone knows the months.
import { parsed } from "./live.js";

const inputOf = (picker) => document.getElementById(picker.dataset.picker);

async function show(picker, query) {
  const answer = await fetch(`/calendar/picker?${new URLSearchParams(query)}`);
  if (answer.ok) picker.replaceChildren(...parsed(await answer.text()).body.children);
}

function close(popover) {
  popover.open = false;
  popover.querySelector("summary").focus();
}

addEventListener("toggle", ({ target }) => {
  const picker = target.matches("[data-popover][open]") && target.querySelector("[data-picker]");
  if (picker) show(picker, { near: inputOf(picker).value });
}, true);

addEventListener("click", async ({ target }) => {
  for (const popover of document.querySelectorAll("[data-popover][open]")) {
    if (!popover.contains(target)) popover.open = false;
  }
  const button = target.closest("[data-picker] button");
  const picker = button?.closest("[data-picker]");
  if (button?.dataset.day) {
    await show(picker, { day: button.dataset.day });
    picker.querySelector(`[aria-label="${button.ariaLabel}"]`).focus();
  } else if (button) {
    const input = inputOf(picker);
    input.value = button.dataset.date;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    close(picker.closest("[data-popover]"));
    if ("submits" in input.dataset) input.form.requestSubmit();
  }
});

addEventListener("keydown", ({ key, target }) => {
  const popover = target.closest("[data-popover][open]");
  if (popover && key === "Escape") close(popover);
});
