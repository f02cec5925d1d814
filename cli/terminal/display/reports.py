"""Answers to queries: odds, almanacs, dates."""

from rich.segment import Segment, Segments

from cli.terminal import plain
from cli.terminal.display import display
from cli.terminal.display.parts import Grid, Parts, bar, bold, indented, inset, warned
from ledger.model.commands import Report


@display.register
def _report(answer: Report) -> Parts:
    yield bold(answer.title)
    yield from warned(answer.warnings)
    yield from map(inset, answer.lines)
    if answer.chances:
        rows = [(label, f"{float(share):.1%}", bar(float(share))) for label, share in answer.chances]
        yield from ("", indented(Grid(rows, right=[1])))
    if answer.table:
        yield from ("", indented(Grid(answer.table[1:], answer.table[0])))
    if answer.picture:
        yield from ("", Segments(Segment(f"{plain(line)}\n") for line in answer.picture))
    yield from [""] if answer.footer else ()
    yield from map(inset, answer.footer)
