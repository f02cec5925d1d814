"""Answers to queries: odds, almanacs, dates."""

from rich.console import RenderableType

from cli import terminal
from cli.terminal.display import display
from cli.terminal.display.parts import Grid, bar, indented, text
from ledger.model.commands import Report


@display.register
def _report(answer: Report) -> None:
    parts: list[RenderableType] = [
        text((answer.title, "bold")),
        *(indented(text(line)) for line in answer.lines),
    ]
    if answer.chances:
        rows = [(label, f"{float(share):.1%}", bar(float(share))) for label, share in answer.chances]
        parts += ["", indented(Grid(rows, right=[1]))]
    if answer.table:
        parts += ["", indented(Grid(answer.table[1:], answer.table[0]))]
    if answer.picture:
        picture = text("\n".join(answer.picture))
        picture.no_wrap, picture.overflow = True, "ignore"
        parts += ["", picture]
    terminal.show(*parts, *([""] if answer.footer else []), *(indented(text(line)) for line in answer.footer))
