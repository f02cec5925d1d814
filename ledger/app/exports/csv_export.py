"""Every change as a row for a spreadsheet."""

import csv
import io
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ledger.app.exports.chronicle import Chronicle, entry_cells
from ledger.model.paths import shown
from ledger.model.world import PARTY
from ledger.read.mentions import is_of_the_world

HEADER = (
    "entry,session,date,time,day,character,path,before,after,change,text,"
    "title,note,secret,recorded,group,known_to,gm_note,whose_copy,session_title,place,subjects"
)
COLUMNS = HEADER.split(",")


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
    titles, state = chronicle.session_titles, chronicle.state
    stays = [tie for tie in state.world.around(PARTY) if tie.group and state.has(tie.b)]
    moves, places = defaultdict(list), dict[str, str]()
    for tie in () if chronicle.only else stays:  # one character's log lacks the party's moves
        moves[tie.entry].append((tie.group, state.name(tie.b)))
    for view in chronicle.tell():
        entry = entry_cells(view) | {"group": view.placed.group, "whose_copy": chronicle.whose_copy}
        entry["session_title"] = titles.get(view.session)
        places.update(moves.get(view.number, ()))
        entry["place"] = places.get(view.placed.group)
        entry["subjects"] = (
            ", ".join(state.name(each) for each in view.placed.involved if each < 0 and state.has(each))
            or None
        )
        if not view.changes and is_of_the_world(view.placed):
            yield _line(map((entry | {"path": "world", "text": view.title}).get, COLUMNS), separator)
        for change in view.changes:
            values = {"before": change.before, "after": change.after, "change": change.amount}
            cells = entry | values | {"character": change.character, "path": change.path, "text": change.text}
            yield _line((cells[column] for column in COLUMNS), separator)
