"""What is due and what is coming."""

from collections.abc import Sequence

from cli.terminal.display.parts import Grid, Parts, bold, indented, text
from ledger.read.due import DueView


def _row(due: DueView) -> tuple[object, object]:
    owner = f"{due.character}: " if due.character and due.character not in due.text else ""
    group = f"  ({due.group})" if due.group else ""
    command = f"\ncampaign {due.roll or due.done}" if due.now and (due.roll or due.done) else ""
    when = text(due.dated or "now", (f"\n{due.when}" if due.date else "", "dim"))
    return when, text(owner, due.marked, (group, "dim"), (command, "dim"))


def due_list(found: Sequence[DueView]) -> Parts:
    for title, now in (("Due now", True), ("Coming", False)):
        if rows := [_row(due) for due in found if due.now == now]:
            yield from (bold(title), indented(Grid(rows)))
    if any(due.roll and due.now for due in found):
        yield text(("The ledger makes all rolls that are due with: campaign time advance 0d --roll", "dim"))
