"""Every change as a row for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

from ledger.calendars import DAY
from ledger.exchange.chronicle import Chronicle
from ledger.views.paths import shown

COLUMNS = (
    "entry",
    "session",
    "date",
    "time",
    "day",
    "character",
    "path",
    "before",
    "after",
    "change",
    "text",
    "title",
    "note",
    "secret",
    "recorded",
)


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe."""
    if value is None or type(value) in (int, float):
        return value
    text = shown(value)
    return f"'{text}" if unicodedata.normalize("NFKC", text).lstrip().startswith(tuple("=+-@")) else text


def _line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue()


def export_csv(chronicle: Chronicle) -> Iterator[str]:
    yield _line(COLUMNS)
    for moment, view in chronicle.tell():
        for change in view["changes"]:
            before, after = change["before"], change["after"]
            counted = {type(before), type(after)} <= {int, type(None)}
            row = view | change | {"day": moment // DAY}
            row["change"] = (after or 0) - (before or 0) if counted else None
            yield _line(row[column] for column in COLUMNS)
