"""Small pieces that every display uses."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cli.terminal import plain
from ledger.kernel.state import Row


def text(*pieces: object) -> Text:
    """Each piece is text, or text and its style."""
    return Text.assemble(
        *((plain(each[0]), each[1]) if isinstance(each, tuple) else plain(each) for each in pieces)
    )


def indented(part: RenderableType, by: int = 2) -> Padding:
    return Padding(part, (0, 0, 0, by), expand=False)


def grid(rows: Iterable[Sequence[object]], header: Sequence[str] = (), *, right: Sequence[int] = ()) -> Table:
    """Columns without borders. Only the last is meant to wrap."""
    table = Table(
        box=None, show_header=bool(header), header_style="dim", padding=(0, 2, 0, 0), pad_edge=False
    )
    cells = [[each if isinstance(each, Text) else text(each) for each in row] for row in rows]
    count = max(map(len, [header, *cells]))
    for index in range(count):
        widest = max((row[index].cell_len for row in cells if index < len(row)), default=0)
        table.add_column(
            text(header[index] if index < len(header) else ""),
            justify="right" if index in right else "left",
            overflow="fold",
            no_wrap=index < count - 1 and widest <= 24,
        )
    for row in cells:
        table.add_row(*row)
    return table


def row_value(row: Row) -> Text:
    if not row.track:
        return text(row.text)
    marked, empty, over = row.boxes
    boxes = Text.assemble(
        ("●" * marked, "cyan"), ("○" * empty, "dim"), ("◆" * over, "red"), " " * any(row.boxes)
    )
    return boxes + text(row.tally, f"  {row.text}" if row.text else "")


def bar(share: float, width: int = 30) -> Text:
    eighths = round(share * width * 8)
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), "cyan")
