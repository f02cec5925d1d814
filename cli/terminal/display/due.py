"""What is due and what is coming."""

from collections.abc import Sequence

from rich.console import RenderableType

from cli.terminal.display.parts import Grid, indented, text
from ledger.read.due import DueView


def due_list(found: Sequence[DueView]) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for title, now in (("Due now", True), ("Coming", False)):
        rows = []
        for each in (each for each in found if each.now == now):
            named = each.character and each.character not in each.text
            what = text(
                f"{each.character}: " if named else "",
                each.marked,
                (f"  ({each.group})" if each.group else "", "dim"),
            )
            if now and (each.roll or each.done):
                what += text((f"\ncampaign {each.roll or each.done}", "dim"))
            rows.append(
                (
                    text(
                        each.dated or "now",
                        (f"\n{each.when}" if each.date else "", "dim"),
                    ),
                    what,
                )
            )
        if rows:
            parts += [text((title, "bold")), indented(Grid(rows))]
    if any(each.roll and each.now for each in found):
        parts.append(
            text(("The ledger makes all rolls that are due with: campaign time advance 0d --roll", "dim"))
        )
    return parts
