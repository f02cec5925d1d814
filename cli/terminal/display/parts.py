"""Small pieces that every display uses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.segment import Segment
from rich.text import Text

from cli.terminal import plain
from ledger.model.sheets import SheetLine

Parts = Iterator[RenderableType]
GAP = 2  # between columns


def text(*pieces: object) -> Text:
    """Each piece is text, or text and its style."""
    return Text.assemble(
        *((plain(each[0]), each[1]) if isinstance(each, tuple) else plain(each) for each in pieces)
    )


def indented(part: RenderableType, by: int = 2) -> Padding:
    return Padding(part, (0, 0, 0, by))


def bold(words: str) -> Text:
    return text((words, "bold"))


def warned(warnings: Iterable[str]) -> Parts:
    return (inset(f"! {line}", "yellow") for line in warnings)


def inset(words: str, style: str = "", by: int = 2) -> Padding:
    return indented(text((words, style)), by)


def section(title: str, *bodies: RenderableType) -> list[RenderableType]:
    """Nothing, if there is nothing to go under the title."""
    return ["", bold(title), *bodies] if bodies else []


class Grid:
    """Columns without borders. Rich's Table measures and wraps every cell, which is too slow for the shell."""

    def __init__(
        self, rows: Iterable[Sequence[object]], header: Sequence[str] = (), *, right: Sequence[int] = ()
    ) -> None:
        heading = [[text((each, "dim")) for each in header]] if header else []
        self._rows = heading + [
            [each if isinstance(each, Text) else text(each) for each in row] for row in rows
        ]
        self._right = right

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = self._widths(options.max_width)
        for row in self._rows:
            cells = [
                [cell] if cell.cell_len <= width and "\n" not in cell.plain else cell.wrap(console, width)
                for cell, width in zip(row, widths, strict=False)
            ]
            for line in zip_longest(*cells, fillvalue=Text()):
                for index, piece in enumerate(line):
                    room = " " * (widths[index] - piece.cell_len)
                    yield Segment(" " * GAP * (index > 0) + room * (index in self._right))
                    yield from piece.render(console)
                    yield Segment(room * (index not in self._right))
                yield Segment.line()

    def _widths(self, room: int) -> list[int]:
        """The widest column gives way first. A short one before the last gives way only when all else has."""
        columns = zip_longest(*self._rows, fillvalue=Text())
        widths = [
            max(cell_len(line) for cell in column for line in cell.plain.split("\n")) for column in columns
        ]
        room -= GAP * (len(widths) - 1)
        widths = [min(width, max(room, 2)) for width in widths]
        wrapping = [index for index, width in enumerate(widths) if width > 24 or index == len(widths) - 1]
        for giving, least in ((wrapping, 12), (list(range(len(widths))), 2)):
            while sum(widths) > room and widths[widest := max(giving, key=widths.__getitem__)] > least:
                widths[widest] -= 1
        return widths


def row_value(row: SheetLine) -> Text:
    if not row.track:
        return text(row.text)
    marked, empty, over = row.boxes
    boxes = Text.assemble(
        ("●" * marked, "cyan"), ("○" * empty, "dim"), ("◆" * over, "red"), " " * any(row.boxes)
    )
    return boxes + text(row.tally, f"  {row.text}" if row.text else "")


def bar(share: float, width: int = 30) -> Text:
    eighths = round(share * width * 8)
    return text(("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), "cyan"))
