// A form that is left half filled in comes back as it was, with its own rows and the campaign that it was drawn for.
// The browser would refill a new drawing by position, so these forms have its autocomplete off.
const form = document.querySelector("form[data-kept]");
const controls = () => [...form.querySelectorAll("input:not([type=file]), select, textarea")];
const shelf = `draft ${form?.getAttribute("action")}`;

export function touched() {
  if (!history.state) history.replaceState(form.elements._key.value, "");
}

function keep() {
  const values = controls().map((each) => [each.value, each.checked]);
  if (history.state) sessionStorage[shelf] = JSON.stringify({ key: history.state, html: form.innerHTML, values });
}

function bringBack() {
  const draft = JSON.parse(sessionStorage[shelf] ?? "null");
  if (!draft || draft.key !== history.state) return;
  // The draft's suggestions had been narrowed.
  const lists = [...form.querySelectorAll("datalist")];
  form.innerHTML = draft.html;
  controls().forEach((each, place) => ([each.value, each.checked] = draft.values[place]));
  for (const list of lists) document.getElementById(list.id)?.replaceWith(list);
}

if (form) {
  bringBack();
  form.addEventListener("input", touched);
  addEventListener("pagehide", keep);
  // Back then leads to the form as the server has kept it, with what was typed and the dice that it has had.
  form.addEventListener("submit", () => history.replaceState(null, "", `/try/${form.elements._key.value}?form`));
}
