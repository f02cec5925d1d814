// The table of a session: moving, adding and taking out its rows.
import { touched } from "./drafts.js";

const table = document.querySelector(".mending");

const MOVES = {
  up: (row) => row.previousElementSibling?.before(row),
  down: (row) => row.nextElementSibling?.after(row),
  add(row) {
    row.after(document.querySelector("template").content.cloneNode(true));
    return row.nextElementSibling.querySelector("[name=what]");
  },
  remove(row) {
    row.querySelector("[name=removed]").value = row.classList.toggle("removed") ? "yes" : "";
  },
};

table?.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move]");
  if (!button) return;
  touched();
  (MOVES[button.dataset.move](button.closest("tr")) ?? button).focus();
  table.querySelectorAll(".place").forEach((cell, place) => (cell.textContent = place + 1));
});

table?.addEventListener("input", ({ target }) => target.classList.toggle("changed", target.value !== target.defaultValue));
