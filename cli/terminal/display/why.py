"""Why a value is what it is."""

from typing import Any

from cli.terminal.display import display
from cli.terminal.display.entries import answer_lines
from cli.terminal.display.parts import Grid, Parts, bold, indented, text
from ledger.model.money import Coins, write_money
from ledger.model.paths import shown
from ledger.read.why import Reasons


def _step(before: Any, after: Any, coins: Coins | None) -> str:
    if coins:
        by = (after or 0) - (before or 0)
        return f"{'+' if by > 0 else '-'}{write_money(abs(by), coins)}"
    numbers = type(after) is int and (type(before) is int or before is None)
    return f"{after - (before or 0):+}" if numbers else ""


@display.register
def _reasons(found: Reasons) -> Parts:
    def said(value: Any) -> str:
        return write_money(value or 0, found.coins) if found.coins else shown(value)

    yield bold(f"{found.owner}: {found.path} is {said(found.value)}")
    brief = all(len(shown(each.after)) <= 12 for each in found.reasons)
    rows = []
    for each in found.reasons:
        view = each.view
        details = [] if brief else [f"Now: {shown(each.after)}"]
        if not each.lapsed:
            details += [*answer_lines(view), *([f"Note: {view.marked_note}"] if view.note else [])]
            details += [f"Overruled: {view.force}"] if view.working.overruled else []
        what = text(
            "Time had passed (by now)" if each.lapsed else view.title,
            (f"  ({view.mark})" if view.mark and not each.lapsed else "", "yellow"),
            *((f"\n{line}", "dim") for line in details),
        )
        totals = (_step(each.before, each.after, found.coins), bold(said(each.after))) if brief else ()
        rows.append((f"#{view.number}", view.dated, *totals, what))
    header = ["entry", "date", *(["change", "total"] if brief else []), ""]
    grid = Grid(rows, header, right=[0, 2, 3] if brief else [0])
    yield indented(grid if rows else text("No entry has changed it."))
