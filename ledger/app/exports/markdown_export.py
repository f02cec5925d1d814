"""Notes for Obsidian: one for the campaign, one for each character and one for each session."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from ledger.app.exports.chronicle import Chronicle, dice, grouped
from ledger.app.exports.copies import GMS_COPY, copy_for, whose_copy
from ledger.app.exports.vault import CHARACTERS, SESSIONS, Filed, NoteNames, file_notes, stamped_notes
from ledger.base.calendars import DAY
from ledger.base.errors import BadInput
from ledger.model.sheets import SheetLine
from ledger.model.state import Character
from ledger.model.views import own_view, roles, sections
from ledger.read.changes import Change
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


def _section(heading: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return body and f"## {escaped(heading)}\n\n{body}"


def _value(row: SheetLine) -> str:
    parts = [escaped(row.text)]
    if row.track:
        marked, empty, over = row.boxes
        parts[:0] = ["●" * marked + "○" * empty + "◆" * over, row.tally]
    return " ".join(filter(None, parts))


class _Notes:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle, self.state, self.copy = chronicle, chronicle.state, whose_copy(chronicle)
        names = NoteNames()
        self.sessions: dict[int | None, str] = {
            each.session: f"{SESSIONS}/{names.new('Session ' + str(each.session))}"
            for each in chronicle.sessions
        }
        self.characters = {each.name: f"{CHARACTERS}/{names.new(each.name)}" for each in chronicle.cast}
        self.home = names.new(self.state.title)
        # An entry between sessions is filed under the session before it.
        self.entries: dict[str, list[EntryView]] = defaultdict(list)
        self.filed_in: dict[int, str] = {}
        self.days: dict[int, int] = {}
        place = self.home
        self.log = list(chronicle.tell())
        for view in self.log:
            place = self.filed_in[view.number] = self.sessions.get(view.session, place)
            self.entries[place].append(view)
            self.days[view.number] = view.moment // DAY

    def all(self) -> dict[str, str]:
        # Links are relative, or Obsidian might follow one into another export's note of the same name.
        self._root = "./"
        notes = {self.home: self._campaign()}
        self._root = "../"
        notes |= {self.characters[each.name]: self._character(each) for each in self.chronicle.cast}
        notes |= {self.sessions[each.session]: self._session(each) for each in self.chronicle.sessions}
        return {f"{place}.md": text for place, text in notes.items()}

    def _link(self, place: str) -> str:
        return f"[[{self._root}{place}|{place.rpartition('/')[2]}]]"

    def _who(self, name: str | None) -> str:
        return self._link(self.characters[name]) if name in self.characters else escaped(name or "Campaign")

    def _cite(self, number: int) -> str:
        return f"[[{self._root}{self.filed_in[number]}#^e{number}|entry {number}]]"

    def _properties(self, kind: str) -> dict[str, Any]:
        return {"tags": [f"ledger/{kind}"], "campaign": self._link(self.home), "ledger-copy": self.copy}

    def _sheets(self, character: Character | None) -> Iterator[str]:
        for title, rows in sections(self.state, character):
            yield _section(title, (f"- **{escaped(row.label)}** {_value(row)}".rstrip() for row in rows))

    def _due(self, heading: str, found: Iterable[DueView]) -> str:
        return _section(
            heading,
            (
                f"- **{escaped(each.dated) if each.date else 'Now'}** "
                + (f"{self._who(each.character)}: " if each.character else "")
                + escaped(each.marked)
                for each in found
            ),
        )

    def _changes(self, changes: Iterable[Change]) -> Iterator[str]:
        for name, texts in grouped(changes).items():
            yield f"{self._who(name)}: {escaped('; '.join(texts))}"

    def _entries(self, views: Iterable[EntryView]) -> Iterator[str]:
        for view in views:
            title = ": ".join(filter(None, (view.title, view.outcome))) + "".join(
                f" ({each})" for each in (view.group, view.mark) if each
            )
            yield f"- **{view.number}** · {escaped(view.dated)} · {escaped(title)} ^e{view.number}"
            rolled = "; ".join(f"{label} {values}" for label, values in dice(view).items())
            lines = [*view.working.lines, rolled and f"Dice: {rolled}", *view.working.warnings]
            lines += [f"Overruled ({view.force}): {each}" for each in view.working.overruled.values()]
            yield from (f"    - {escaped(line)}" for line in lines if line)
            yield from (f"    - {line}" for line in self._changes(view.changes))
            if view.note:
                yield f"    - *{escaped(view.marked_note)}*"
            if view.gm_note:
                yield f"    - *For the GM: {escaped(view.gm_note)}*"

    def _campaign(self) -> str:
        state, chronicle = self.state, self.chronicle
        today = state.calendar.when(state.now)
        return _note(
            {
                "tags": ["ledger/campaign"],
                "ledger-copy": self.copy,
                "world-date": today,
                "world-day": state.now // DAY,
            },
            state.title,
            f"It is {escaped(today)}." + _WITH_SECRETS * (not chronicle.player),
            _section(
                "Characters",
                (f"- {' · '.join([self._who(each.name), *roles(each)])}" for each in chronicle.cast),
            ),
            *self._sheets(None),
            self._due("Due and running", (due_view(each, state) for each in chronicle.due)),
            _section(
                "Sessions",
                (
                    f"- {self._link(self.sessions[each.session])} · {escaped(each.start)}"
                    for each in chronicle.sessions
                ),
            ),
            _section(
                "Before the first session" if self.sessions else "Log", self._entries(self.entries[self.home])
            ),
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
            own = "; ".join(each.text for each in entry.changes if each.character == name)
            if own or name in entry.characters:
                text = " · ".join(filter(None, (entry.dated, entry.title, entry.outcome, own)))
                history.append(f"- {escaped(text)} ({self._cite(entry.number)})")
        due = [due_view(each, self.state) for each in self.chronicle.due if each.who == character.id]
        return _note(
            properties,
            name,
            *self._sheets(character),
            self._due("Due and running", (replace(each, character=None) for each in due)),
            _section("History", history),
        )

    def _session(self, recap: Recap) -> str:
        number = recap.session
        filed = self.entries[self.sessions[number]]
        during = [view for view in filed if view.session == number]
        present = {name.removesuffix(" (secret)") for name in recap.present}
        properties = self._properties("session") | {
            "session": number,
            "played": date.fromisoformat(recap.played) if recap.played else None,
            "world-date": recap.start,
            "world-end": recap.end,
            "world-day": self.days[during[0].number] if during else None,
            "characters": [self._link(place) for name, place in self.characters.items() if name in present],
        }
        neighbours = [self.sessions.get(number - 1), self.home, self.sessions.get(number + 1)]
        return _note(
            properties,
            f"Session {number}",
            " · ".join(self._link(place) for place in neighbours if place),
            escaped(recap.company),
            _section(
                "Notes",
                (f"- {escaped(each.marked)} ({self._cite(each.entry)})" for each in recap.notes),
            ),
            _section("What changed", (f"- {line}" for line in self._changes(recap.changes))),
            self._due("Due and running" if recap.open else "Running at the end", recap.due),
            _section("Log", self._entries(during)),
            _section("Afterwards", self._entries(view for view in filed if view.session != number)),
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
    own = {whose_copy(chronicle), *[_SOME_PLAYERS] * chronicle.player}
    own |= {copy_for(name) for name, _ in chronicle.reader.names} if chronicle.reader else set()
    around = folder.glob("*/") if chronicle.player else folder.resolve().parents
    for place in (folder, *around):
        for path, note in stamped_notes(place):
            copy = _copy_of(note)
            if copy and copy not in own and (place == folder or (copy == GMS_COPY) == chronicle.player):
                raise BadInput(
                    f"{path} is part of the {copy}, and this export is the {whose_copy(chronicle)}. "
                    "Nothing was written. Give each viewer a folder of their own."
                )


def export_markdown(chronicle: Chronicle, folder: Path) -> Filed:
    _require_own_folder(chronicle, folder)
    return file_notes(folder, chronicle.state.title, _Notes(chronicle).all())
