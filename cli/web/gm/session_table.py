"""A session as a table, with a row for each entry. `edit` takes the rows as it takes lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from cli.web.gm.forms import Form
from cli.web.gm.palette import recording
from cli.web.workspace import ScreenWorkspace
from ledger.app.tasks.editing import SessionPage
from ledger.base.errors import BadInput, Refused
from ledger.read.entries import entry_views
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.line import Line
from ledger.syntax.script import Written
from ledger.syntax.words import join, split
from ledger.syntax.writing import option_words

_COLUMNS = {"--dice": "dice", "--on": "on", "--note": "note"}


class TableRow(NamedTuple):
    number: str = ""  # of its entry; a new row has none
    what: str = ""
    dice: str = ""
    on: str = ""
    note: str = ""
    removed: str = ""

    @classmethod
    def of(cls, number: int, words: Sequence[str]) -> "TableRow":
        """An option gets its column if it is there once, and before any `--`."""
        rest, cells = list(words), {}
        for flag, column in _COLUMNS.items():
            options = rest[: rest.index("--")] if "--" in rest else rest
            if options.count(flag) == 1:
                at = rest.index(flag)
                cells[column], rest = rest[at + 1], rest[:at] + rest[at + 2 :]
        return cls(str(number), join(rest), **cells)

    def words(self, as_printed: list[str] | None) -> list[str]:
        if as_printed:
            return as_printed
        if self.number and not self.what:
            raise BadInput("It has no command. Give it one, or take the row out.")
        words = split(self.what, comments=False)
        cut = words.index("--") if "--" in words else len(words)
        cells = ((flag, getattr(self, column)) for flag, column in _COLUMNS.items())
        return [
            *words[:cut],
            *(word for flag, text in cells if text for word in option_words(flag, text)),
            *words[cut:],
        ]

    def trimmed(self) -> "TableRow":
        return TableRow(*(each.replace("\r\n", "\n").strip() for each in self))


def rows_of(page: SessionPage) -> list[TableRow]:
    return [TableRow.of(number, words) for number, (_, words) in page.lines.items()]


@dataclass
class SessionTable(Form):
    template = "mend.html"

    session: int = 0
    version: str = ""
    rows: list[TableRow] = field(default_factory=list)

    @property
    def action(self) -> str:
        return f"/sessions/{self.session}/mend"

    @property
    def title(self) -> str:
        return f"Mend session {self.session}"

    def context(self, viewpoint: Viewpoint | None) -> dict[str, object]:
        assert viewpoint
        views = entry_views(viewpoint, viewpoint.seen(viewpoint.session_span(self.session)))
        return {
            "played": {str(view.number): view for view in views},
            "blank": TableRow(),
            "commands": recording(viewpoint.state),
        }

    def line(self) -> Line:
        return Line(self.model, {"session": [str(self.session)]})

    def edited(self, workspace: ScreenWorkspace) -> list[Written]:
        page = SessionPage(workspace.campaign().latest, self.session)
        if page.version != self.version:
            raise Refused(
                f"Session {self.session} has changed since this table was drawn, so nothing was recorded. "
                "Open it afresh in another tab, and carry your changes over.",
                "core.moved",
            )
        printed = {
            row.trimmed(): words for row, (_, words) in zip(rows_of(page), page.lines.values(), strict=True)
        }
        return [
            Written(
                place,
                int(row.number) if row.number.isdecimal() else None,
                partial(row.words, printed.get(row)),
            )
            for place, row in enumerate(self.rows, 1)
            if not row.removed
        ]
