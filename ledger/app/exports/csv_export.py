"""Every change as a row for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

from ledger.app.exports.chronicle import Chronicle
from ledger.app.exports.copies import whose_copy
from ledger.base.calendars import DAY
from ledger.model.paths import shown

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
    "group",
    "known_to",
    "gm_note",
    "whose_copy",
)


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe."""
    if value is None or type(value) in (int, float):
        return value
    text = shown(value)
    return f"'{text}" if unicodedata.normalize("NFKC", text).lstrip().startswith(tuple("=+-@")) else text


def _line(values: Iterable[object], separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator, lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue()


def export_csv(chronicle: Chronicle, separator: str = ",") -> Iterator[str]:
    yield _line(COLUMNS, separator)
    for view in chronicle.tell():
        place = (
            view.number,
            view.session,
            view.date,
            chronicle.state.calendar.time(view.moment),
            view.moment // DAY,
        )
        entry = (
            view.title,
            view.note,
            view.known_to is not None,
            view.entry.recorded,
            view.placed.group,
            view.known_to or None,
            view.gm_note,
            whose_copy(chronicle),
        )
        for change in view.changes:
            values = change.before, change.after, change.amount
            yield _line((*place, change.character, change.path, *values, change.text, *entry), separator)
