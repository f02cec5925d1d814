"""The campaign as plain tables, for Datasette or DB Browser. The table `about` says what every column means."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Any

from sqlmodel import Field, MetaData, SQLModel, insert

from ledger.app.exports.chronicle import Chronicle, entry_cells
from ledger.base.errors import BadInput
from ledger.base.output import EXPORT_ID
from ledger.model.paths import shown
from ledger.model.views import own_view
from ledger.store.journal.connection import connected
from ledger.store.journal.tables import modelled

VERSION = 1  # raised only when a column goes or changes its meaning
Row = tuple[type[SQLModel], dict[str, Any]]


def _column(meaning: str, **options: Any) -> Any:
    return Field(description=meaning, **options)


class _Table(SQLModel):
    metadata = MetaData()


class About(_Table, table=True):
    """What each table and column means."""

    table_name: str = _column("A table, or empty for the whole file.", primary_key=True)
    column_name: str = _column("One of its columns, or empty for the table itself.", primary_key=True)
    meaning: str = _column("What it holds.")


class Characters(_Table, table=True):
    """The characters, as they stand."""

    name: str = _column("Their name.", primary_key=True)
    npc: bool = _column("1 if the GM plays them.")
    retired: bool = _column("1 if they have left play.")
    secret: bool = _column("1 if players do not know of them.")
    sheet: str | None = _column("The JSON of show NAME, or null where it is not for this export's readers.")


class Sessions(_Table, table=True):
    """The sessions of play."""

    session: int = _column("Its number.", primary_key=True)
    played: str | None = _column("The real date, as YYYY-MM-DD.")
    start_date: str = _column("The in-world date on which it began.")
    end_date: str = _column("The in-world date of its last entry.")
    present: str = _column("The characters who played or were met, with commas between them.")
    absent: str = _column("Those whose players were away.")
    title: str | None = _column("What it is called.")


class Entries(_Table, table=True):
    """The story, with corrections applied."""

    entry: int = _column("Its number, as log gives it.", primary_key=True)
    position: int = _column("Sort by this for story order.", unique=True)
    session: int | None = _column("Null between sessions.", foreign_key="sessions.session")
    date: str = _column("The in-world date.")
    time: str = _column("The in-world time of day.")
    day: int = _column("A count of in-world days, for sorting and subtracting.")
    kind: str = _column("The command, such as harn astromancy.")
    title: str = _column("Its heading.")
    outcome: str | None = _column("What came of its roll.")
    working: str | None = _column("How it was decided, a step to a line. Null for players.")
    note: str | None = _column("Its --note.")
    overruled: str | None = _column("The reason given with --force. Null for players.")
    gm_note: str | None = _column("Its --gm-note. Null for players.")
    secret: bool = _column("1 if some players do not know of it.")
    known_to: str | None = _column("The characters who do, with commas between them.")
    party: str = _column("Its group: main, unless the party has split.")
    recorded: str = _column("The real time, in UTC.")


class Appearances(_Table, table=True):
    """Whom each entry names, rolls for or changes."""

    entry: int = _column("The entry's number.", foreign_key="entries.entry", primary_key=True)
    character: str = _column("Their name.", foreign_key="characters.name", primary_key=True)


class Dice(_Table, table=True):
    """One row for each die, card, choice or result."""

    id: int = _column("Sort by this for the order in which they were asked for.", primary_key=True)
    entry: int = _column("The entry's number.", foreign_key="entries.entry", index=True)
    label: str = _column("As --dice takes it.")
    kind: str = _column("roll, draw, choice or result.")
    source: str = _column("typed, ledger or result.")
    sides: int | None = _column("Of a die.")
    face: int | None = _column("What a die showed.")
    value: str | None = _column("The card, choice or result.")


class Changes(_Table, table=True):
    """One row for each value that an entry changed."""

    id: int = _column("Sort by this for story order.", primary_key=True)
    entry: int = _column("The entry's number.", foreign_key="entries.entry", index=True)
    character: str | None = _column("Null for what the whole table keeps.", foreign_key="characters.name")
    path: str = _column("As why takes it, such as harn.fp.")
    old: str | None = _column("The value before, in words.")
    new: str | None = _column("The value after, in words.")
    amount: int | None = _column("By how much a number moved.")
    total: int | None = _column("What that number then was.")
    lapsed: bool = _column("1 if the passing of time did it, and not the entry.")
    text: str = _column("The change as log prints it.")


class _Known(_Table):
    secret: bool = _column("1 if some players do not know of it.")
    known_to: str | None = _column("The characters who do, with commas between them.")


class Subjects(_Known, table=True):
    """Everything with a name: characters, places, factions, items and the rest."""

    id: int = _column("Positive for a character.", primary_key=True)
    name: str = _column("Its name.", index=True)
    kind: str = _column("character, place, faction, item, or the GM's own word.")
    aliases: str | None = _column("Its other and former names, with commas between them.")
    place: str | None = _column("The place that it is in.")


class Mentions(_Table, table=True):
    """The entries of each subject's story."""

    subject: int = _column("Its id.", foreign_key="subjects.id", primary_key=True)
    entry: int = _column("The entry's number.", foreign_key="entries.entry", primary_key=True)


class Ties(_Known, table=True):
    """Each reads as a sentence: a, verb, b. Where the party has been is here, and who has held each item."""

    id: int = _column("Sort by this for the order in which they were made.", primary_key=True)
    a: str = _column("A subject's name, or party.")
    verb: str = _column("in, member of, held by, or the GM's own words.")
    b: str = _column("A subject's name, or party.")
    count: int | None = _column("Of an item that is held.")
    since: str = _column("The in-world date on which it began.")
    until: str | None = _column("That on which it ended, or will end.")
    current: bool = _column("1 if it holds now.")
    entry: int = _column("The entry that made it, or last changed its count.")


class Items(_Known, table=True):
    """Who holds what now, the games' own gear included."""

    id: int = _column("Sort by this for the order of item list.", primary_key=True)
    name: str = _column("The item.")
    holder: str = _column("A subject's name, or party.")
    count: int = _column("How many.")
    since: str = _column("The in-world date on which the holder got it.")
    game: str | None = _column("The game whose rules it has.")


class Threads(_Known, table=True):
    """The loose ends."""

    name: str = _column("What it is called.", primary_key=True)
    about: str | None = _column("Whom and what it concerns, with commas between them.")
    opened: str = _column("The in-world date on which it was opened.")
    closed: str | None = _column("Null while it is open.")


TABLES: tuple[Any, ...] = (About, Characters, Sessions, Entries, Appearances, Dice, Changes)
TABLES += (Subjects, Mentions, Ties, Items, Threads)


def _about(chronicle: Chronicle) -> Iterator[Row]:
    yield About, {"table_name": "", "column_name": "", "meaning": f"This is the {chronicle.whose_copy}."}
    for table in TABLES:
        meanings = {name: field.description for name, field in table.model_fields.items()}
        for column, meaning in ({"": table.__doc__} | meanings).items():
            yield About, {"table_name": table.__tablename__, "column_name": column, "meaning": meaning}


def _cast(chronicle: Chronicle) -> Iterator[Row]:
    state = chronicle.state
    sheets = {who.id: json.dumps(own_view(state, who), ensure_ascii=False) for who in chronicle.cast}
    for who in state.characters.values():
        marks = {"npc": who.npc, "retired": who.retired, "secret": who.secret}
        yield Characters, {"name": who.name, **marks, "sheet": sheets.get(who.id)}
    for recap in chronicle.sessions:
        dates = {"played": recap.played, "start_date": recap.start, "end_date": recap.end}
        company = {"present": ", ".join(recap.present), "absent": ", ".join(recap.absent)}
        yield Sessions, {"session": recap.session, "title": recap.title, **dates, **company}


def _story(chronicle: Chronicle) -> Iterator[Row]:
    for position, view in enumerate(chronicle.tell(), 1):
        entry, working = {"entry": view.number}, "\n".join(view.working.lines)
        place = {"position": position, "kind": view.entry.kind, "party": view.placed.group}
        decision = {"outcome": view.outcome or None, "working": working or None, "overruled": view.force}
        yield Entries, entry_cells(view) | place | decision
        for name in view.characters:
            yield Appearances, entry | {"character": name}
        for answer in view.dice:
            asked = {"label": answer.label, "kind": answer.kind, "source": answer.source}
            for value in answer.values:
                face, other = (value, None) if answer.sides else (None, value)
                yield Dice, entry | asked | {"sides": answer.sides, "face": face, "value": other}
        for change in view.changes:
            old, new = (None if value is None else shown(value) for value in (change.before, change.after))
            numbers = {"amount": change.amount, "total": None if change.amount is None else change.after}
            told = {"old": old, "new": new, **numbers, "lapsed": change.lapsed, "text": change.text}
            yield Changes, entry | {"character": change.character, "path": change.path} | told


def _row(table: type[SQLModel], view: Any, **more: Any) -> Row:
    """From a view whose fields have the names of the columns."""
    cells = vars(view) | {"secret": view.known_to is not None} | more
    wanted = ((name, cell) for name, cell in cells.items() if name in table.model_fields)
    return table, {name: ", ".join(cell) or None if type(cell) is list else cell for name, cell in wanted}


def _world(chronicle: Chronicle) -> Iterator[Row]:
    told = {placed.number for placed in chronicle.placed}
    for each in chronicle.dossiers:
        yield _row(Subjects, each.subject, id=each.id, place=each.subject.where[:1])
        yield from (
            (Mentions, {"subject": each.id, "entry": entry}) for entry in each.entries if entry in told
        )
    yield from (_row(Ties, each) for each in chronicle.ties)
    yield from (_row(Items, each) for each in chronicle.items(everything=True))
    yield from (_row(Threads, each) for each in chronicle.threads)


def export_sqlite(chronicle: Chronicle, path: Path) -> None:
    """Fill an empty file."""
    pragmas = f"PRAGMA journal_mode=MEMORY; PRAGMA application_id={EXPORT_ID}; PRAGMA user_version={VERSION}"
    rows = chain(_about(chronicle), _cast(chronicle), _story(chronicle), _world(chronicle))
    try:
        with closing(connected(path, 0, pragmas)) as file, modelled(file) as connection:
            _Table.metadata.create_all(connection)
            while page := list(islice(rows, 10_000)):
                for table in TABLES:
                    if values := [row for kind, row in page if kind is table]:
                        connection.execute(insert(table), values)
    except sqlite3.Error as error:
        raise BadInput(f"The export cannot be written: {error}. Choose another place.") from None
