"""An entry in full, with the working that a GM can check against the book."""

from collections.abc import Iterable, Iterator
from functools import partial

from rich.console import RenderableType

from cli.terminal.display.notes import noted
from cli.terminal.display.parts import Grid, Parts, indented, inset, text
from ledger.base.markdown import BRIEF
from ledger.read.changes import ValueChange, by_owner
from ledger.read.entries import EntryView
from ledger.syntax.advice import advice

_SOURCES = {"ledger": "Rolled by the ledger", "typed": "Dice", "result": "Known by result"}


def marks(view: EntryView) -> str:
    found = [each for each in (view.group, view.mark) if each] + ["overruled"] * bool(view.working.overruled)
    if view.status and view.status != "standing":
        found.append(view.status + (f" by #{view.corrected_by}" if view.corrected_by else ""))
    return f"  ({', '.join(found)})" if found else ""


def answer_lines(view: EntryView) -> Iterator[str]:
    by_heading: dict[str, dict[str, list[str]]] = {}
    for answer in view.dice:
        heading = _SOURCES[answer.source]
        if answer.kind == "choice":
            heading = "Chosen" if answer.source == "typed" else "By default"
        elif answer.kind == "draw":
            heading = "Cards" if answer.source == "typed" else "Drawn by the ledger"
        by_heading.setdefault(heading, {}).setdefault(answer.label, []).extend(map(str, answer.values))
    for heading, labels in by_heading.items():
        yield f"{heading}: {' '.join(label + '=' + ','.join(values) for label, values in labels.items())}"


def change_lines(changes: Iterable[ValueChange]) -> list[RenderableType]:
    return [inset(line, "green") for line in by_owner(changes)]


def in_full(view: EntryView, row: int | None = None, most: int | None = None) -> Parts:
    """`row` is that of an amendment, and `most` cuts a long note short."""
    number = f"#{view.number}" if row in (None, view.number) else f"#{row} amends #{view.number}"
    note, (lead, prose) = partial(noted, most=most, entry=view.number), view.parted
    below = "\n" in prose or len(prose) > BRIEF
    title = [(lead.removesuffix(": "), "bold")] if below else note(prose, "bold", lead=lead)
    yield text((number, "bold"), f"  {view.dated}  ", *title, (marks(view), "yellow"))
    yield from [indented(text(*note(prose)))] if below else ()
    working = view.working
    yield from map(inset, working.lines)
    yield from (inset(line, "dim") for line in answer_lines(view))
    cautions = [f"! {line}" for line in working.warnings] + advice(working.remedies).splitlines()
    cautions += [f"Overruled ({view.force}): {message}" for message in working.overruled.values()]
    yield from (inset(line, "yellow") for line in cautions)
    yield from (
        [indented(text(*note(remark, "italic", lead="Note: ")))] if (remark := view.marked_note) else ()
    )
    yield from [indented(text(*note(view.gm_note, "yellow", lead="For the GM: ")))] if view.gm_note else ()
    yield from [inset(f"Thread: {view.thread}", "dim")] if view.thread else ()
    yield from change_lines(view.changes)


def contrasts(heading: str, played: list[str], now: list[str]) -> list[RenderableType]:
    rows = [
        (text((word if not index else "", "dim")), line)
        for word, lines in (("played", played), ("now", now))
        for index, line in enumerate(lines)
    ]
    return [inset(heading), *([indented(Grid(rows), 4)] if rows else [])]
