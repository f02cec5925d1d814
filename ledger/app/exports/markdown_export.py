"""Notes for Obsidian: one for the campaign, one for each character and one for each session."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from ledger.app.exports.chronicle import (
    GMS_COPY,
    Chronicle,
    copy_for,
    dice,
    grouped,
)
from ledger.app.exports.vault import CHARACTERS, SESSIONS, Filed, NoteNames, file_notes, stamped_notes
from ledger.base.calendars import DAY
from ledger.base.errors import BadInput
from ledger.model.sheets import SheetLine
from ledger.model.state import Character
from ledger.model.views import own_view, roles, sections, with_mark
from ledger.read.changes import ValueChange
from ledger.read.due import DueView, due_view
from ledger.read.entries import EntryView
from ledger.read.sessions import Recap

# Markdown's marks, Obsidian's (tags, maths, comments, highlights, block ids) and Dataview's fields.
_MARKS = re.compile(r"[\\`*_\[\]<>#|~$^&%]|(?<==)=|=(?==)|(?<=:):|^[-+=]")
_WITH_SECRETS = " This is the GM's copy, with secrets."
_SOME_PLAYERS = "copy for a player"
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def escaped(text: object) -> str:
    """Text on one line, with nothing in it that Obsidian would act on."""
    return _NUMBERED.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", " ".join(str(text).split())))


def _note(properties: dict[str, Any], title: str, *blocks: str) -> str:
    import yaml

    known = {key: value for key, value in properties.items() if value is not None}
    front = yaml.safe_dump(known, allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{front}---\n" + "\n\n".join(filter(None, [f"# {escaped(title)}", *blocks])) + "\n"


def _section(heading: str, items: Iterable[str]) -> str:
    body = "\n".join(f"- {item}" for item in items)
    return body and f"## {escaped(heading)}\n\n{body}"


def _value(row: SheetLine) -> str:
    parts = [escaped(row.text)]
    if row.track:
        marked, empty, over = row.boxes
        parts[:0] = ["●" * marked + "○" * empty + "◆" * over, row.tally]
    return " ".join(filter(None, parts))


class _Notes:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle, self.state = chronicle, chronicle.state
        names = NoteNames()
        numbers: list[int | None] = [recap.session for recap in chronicle.sessions]
        self.sessions = {number: f"{SESSIONS}/{names.new(f'Session {number}')}" for number in numbers}
        self.characters = {who.name: f"{CHARACTERS}/{names.new(who.name)}" for who in chronicle.cast}
        self.home = names.new(self.state.title)
        # An entry between sessions is filed under the session before it.
        self.entries: dict[str, list[EntryView]] = defaultdict(list)
        self.filed_in: dict[int, str] = {}
        place = self.home
        self.log = list(chronicle.tell())
        for view in self.log:
            place = self.filed_in[view.number] = self.sessions.get(view.session, place)
            self.entries[place].append(view)

    def all(self) -> dict[str, str]:
        # Links are relative, or Obsidian might follow one into another export's note of the same name.
        self._root = "./"
        notes = {self.home: self._campaign()}
        self._root = "../"
        notes |= {self.characters[who.name]: self._character(who) for who in self.chronicle.cast}
        notes |= {self.sessions[recap.session]: self._session(recap) for recap in self.chronicle.sessions}
        return {f"{place}.md": text for place, text in notes.items()}

    def _link(self, place: str) -> str:
        return f"[[{self._root}{place}|{place.rpartition('/')[2]}]]"

    def _who(self, name: str | None) -> str:
        return self._link(self.characters[name]) if name in self.characters else escaped(name or "Campaign")

    def _cite(self, number: int) -> str:
        return f"[[{self._root}{self.filed_in[number]}#^e{number}|entry {number}]]"

    def _properties(self, kind: str) -> dict[str, Any]:
        home = None if kind == "campaign" else self._link(self.home)
        return {"tags": [f"ledger/{kind}"], "campaign": home, "ledger-copy": self.chronicle.whose_copy}

    def _sheets(self, character: Character | None) -> Iterator[str]:
        for title, rows in sections(self.state, character):
            yield _section(title, (f"**{escaped(row.label)}** {_value(row)}".rstrip() for row in rows))

    def _due(self, found: Iterable[DueView]) -> Iterator[str]:
        for due in found:
            who = f"{self._who(due.character)}: " if due.character else ""
            yield f"**{escaped(due.dated) if due.date else 'Now'}** {who}{escaped(due.marked)}"

    def _changes(self, changes: Iterable[ValueChange]) -> Iterator[str]:
        for name, texts in grouped(changes).items():
            yield f"{self._who(name)}: {escaped('; '.join(texts))}"

    def _entry(self, view: EntryView) -> str:
        title = ": ".join(filter(None, (view.title, view.outcome)))
        title += "".join(f" ({mark})" for mark in (view.group, view.mark) if mark)
        rolled = "; ".join(f"{label} {values}" for label, values in dice(view).items())
        working = [*view.working.lines, rolled and f"Dice: {rolled}", *view.working.warnings]
        working += [f"Overruled ({view.force}): {rule}" for rule in view.working.overruled.values()]
        notes = (view.note and view.marked_note, view.gm_note and f"For the GM: {view.gm_note}")
        lines = [f"**{view.number}** · {escaped(view.dated)} · {escaped(title)} ^e{view.number}"]
        lines += [*map(escaped, filter(None, working)), *self._changes(view.changes)]
        return "\n    - ".join(lines + [f"*{escaped(note)}*" for note in notes if note])

    def _campaign(self) -> str:
        state, chronicle = self.state, self.chronicle
        today, log = state.calendar.when(state.now), map(self._entry, self.entries[self.home])
        sessions = [
            (
                self._link(self.sessions[recap.session]),
                *map(escaped, filter(None, (recap.marked_title, recap.start))),
            )
            for recap in chronicle.sessions
        ]
        return _note(
            self._properties("campaign") | {"world-date": today, "world-day": state.now // DAY},
            state.title,
            f"It is {escaped(today)}." + _WITH_SECRETS * (not chronicle.player),
            _section(
                "Characters", (" · ".join([self._who(who.name), *roles(who)]) for who in chronicle.cast)
            ),
            *self._sheets(None),
            _section("Due and running", self._due(due_view(due, state) for due in chronicle.due)),
            _section("Sessions", map(" · ".join, sessions)),
            _section("Before the first session" if sessions else "Log", log),
        )

    def _character(self, character: Character) -> str:
        view, name = own_view(self.state, character), character.name
        properties = self._properties("character")
        properties |= {"aliases": [name], "npc": character.npc, "retired": character.retired}
        for game in (*character.sheets, "counters"):
            numbers = {key: value for key, value in view[game].items() if type(value) is int}
            properties |= {re.sub(r"[\W_]+", "-", f"{game} {key}".lower()): numbers[key] for key in numbers}
        history = []
        for entry in self.log:
            own = "; ".join(change.text for change in entry.changes if change.character == name)
            if own or name in entry.characters:
                text = " · ".join(filter(None, (entry.dated, entry.title, entry.outcome, own)))
                history.append(f"{escaped(text)} ({self._cite(entry.number)})")
        running = [due_view(due, self.state) for due in self.chronicle.due if due.who == character.id]
        return _note(
            properties,
            name,
            *self._sheets(character),
            _section("Due and running", self._due(replace(due, character=None) for due in running)),
            _section("History", history),
        )

    def _session(self, recap: Recap) -> str:
        number = recap.session
        filed = self.entries[self.sessions[number]]
        during = [view for view in filed if view.session == number]
        present = {name.removesuffix(" (secret)") for name in recap.present}
        properties = self._properties("session") | {
            "session": number,
            "title": recap.title,
            "played": date.fromisoformat(recap.played) if recap.played else None,
            "world-date": recap.start,
            "world-end": recap.end,
            "world-day": during[0].moment // DAY if during else None,
            "characters": [self._link(place) for name, place in self.characters.items() if name in present],
            "absent": recap.absent or None,
        }
        neighbours = [self.sessions.get(number - 1), self.home, self.sessions.get(number + 1)]
        return _note(
            properties,
            with_mark(recap.heading, recap.title_known_to),
            " · ".join(self._link(place) for place in neighbours if place),
            escaped(recap.company),
            _section("Notes", (f"{escaped(note.marked)} ({self._cite(note.entry)})" for note in recap.notes)),
            _section("What changed", self._changes(recap.changes)),
            _section("Due and running" if recap.open else "Running at the end", self._due(recap.due)),
            _section("Log", map(self._entry, during)),
            _section("Afterwards", (self._entry(view) for view in filed if view.session != number)),
        )


def _copy_of(note: str) -> str | None:
    """Whose export a note is part of. Where it lacks the property, only the campaign's note can tell."""
    import yaml

    if found := re.search(r"^ledger-copy: (.+)$", note.partition("\n---\n")[0], re.MULTILINE):
        with suppress(yaml.YAMLError):
            return str(yaml.safe_load(found[1]))
    if "- ledger/campaign\n" not in note:
        return None
    return GMS_COPY if _WITH_SECRETS in note else _SOME_PLAYERS


def _require_own_folder(chronicle: Chronicle, folder: Path) -> None:
    """A folder is shared as a whole, so it is one viewer's, and no folder of the players' has the GM's inside."""
    own = {chronicle.whose_copy, *[_SOME_PLAYERS] * chronicle.player}
    own |= {copy_for(name) for name, _ in chronicle.reader.names} if chronicle.reader else set()
    around = folder.glob("*/") if chronicle.player else folder.resolve().parents
    for place in (folder, *around):
        for path, note in stamped_notes(place):
            copy = _copy_of(note)
            if copy and copy not in own and (place == folder or (copy == GMS_COPY) == chronicle.player):
                raise BadInput(
                    f"{path} is part of the {copy}, and this export is the {chronicle.whose_copy}. "
                    "Nothing was written. Give each viewer a folder of their own."
                )


def export_markdown(chronicle: Chronicle, folder: Path) -> Filed:
    _require_own_folder(chronicle, folder)
    return file_notes(folder, chronicle.state.title, _Notes(chronicle).all())
