"""Notes for Obsidian: one for the campaign, one for each subject and one for each session."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from ledger.app.exports.chronicle import (
    GMS_COPY,
    Chronicle,
    dice,
    grouped,
)
from ledger.app.exports.note_parts import Parts, escaped, in_brief, item, own_copies, section
from ledger.app.exports.vault import SESSIONS, Filed, NoteNames, file_notes, folder_for, stamped_notes
from ledger.base.calendars import DAY
from ledger.base.errors import BadInput
from ledger.base.markdown import BRIEF, opening
from ledger.model.state import Character
from ledger.model.views import own_view, roles, with_mark
from ledger.read.changes import ValueChange
from ledger.read.dossier import Dossier
from ledger.read.entries import EntryView
from ledger.read.sessions import NoteView, Recap

_WITH_SECRETS = " This is the GM's copy, with secrets."
_SOME_PLAYERS = "copy for a player"


def _note(properties: dict[str, Any], title: str, *blocks: str) -> str:
    import yaml

    known = {key: value for key, value in properties.items() if value is not None}
    front = yaml.safe_dump(known, allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{front}---\n" + "\n\n".join(filter(None, [f"# {escaped(title)}", *blocks])) + "\n"


class _Notes:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle, self.state = chronicle, chronicle.state
        names = NoteNames()
        numbers: list[int | None] = [recap.session for recap in chronicle.sessions]
        self.sessions = {number: f"{SESSIONS}/{names.new(f'Session {number}')}" for number in numbers}
        self.subjects = {
            each.id: f"{folder_for(each.subject.kind)}/{names.new(each.subject.name)}"
            for each in chronicle.dossiers
        }
        self.parts = Parts(
            chronicle, lambda each: self._root + self.subjects[each] if each in self.subjects else None
        )
        self.home = names.new(self.state.title)
        # An entry between sessions is filed under the session before it.
        self.entries: dict[str, list[EntryView]] = defaultdict(list)
        self.filed_in: dict[int, str] = {}
        place = self.home
        self.histories: dict[str | None, list[EntryView]] = defaultdict(list)
        for view in chronicle.tell():
            for name in {*view.characters, *(change.character for change in view.changes)}:
                self.histories[name].append(view)
            place = self.filed_in[view.number] = self.sessions.get(view.session, place)
            self.entries[place].append(view)

    def all(self) -> dict[str, str]:
        # Links are relative, or Obsidian might follow one into another export's note of the same name.
        self._root = "./"
        notes = {self.home: self._campaign()}
        self._root = "../"
        notes |= {self.subjects[each.id]: self._subject(each) for each in self.chronicle.dossiers}
        notes |= {self.sessions[recap.session]: self._session(recap) for recap in self.chronicle.sessions}
        return {f"{place}.md": text for place, text in notes.items()}

    def _link(self, place: str) -> str:
        return f"[[{self._root}{place}|{place.rpartition('/')[2]}]]"

    def _cite(self, number: int) -> str:
        place = self.filed_in.get(number)
        return f"[[{self._root}{place}#^e{number}|entry {number}]]" if place else f"entry {number}"

    def _told(self, notes: Iterable[NoteView]) -> str:
        return section("Notes", (self.parts.note(note, self._cite(note.entry)) for note in notes))

    def _properties(self, kind: str) -> dict[str, Any]:
        home = None if kind == "campaign" else self._link(self.home)
        return {"tags": [f"ledger/{kind}"], "campaign": home, "ledger-copy": self.chronicle.whose_copy}

    def _changes(self, changes: Iterable[ValueChange]) -> Iterator[str]:
        for name, texts in grouped(changes).items():
            yield f"{self.parts.link(name)}: {escaped('; '.join(texts))}"

    def _entry(self, view: EntryView) -> str:
        lead, words = view.parted
        notes = [view.marked_note, view.gm_note and f"For the GM: {view.gm_note}"]
        if "\n" in words or len(words) > BRIEF:
            # A session's note has them whole already.
            notes.insert(0, words if view.session is None else None)
            title = escaped(lead + opening(words, 80))
        else:
            title = f"{escaped(lead)} {self.parts.prose(words)}".rstrip()
        title = ": ".join(filter(None, (title, escaped(view.outcome))))
        title += "".join(f" ({escaped(mark)})" for mark in (view.group, view.mark) if mark)
        rolled = "; ".join(f"{label} {values}" for label, values in dice(view).items())
        working = [*view.working.lines, rolled and f"Dice: {rolled}", *view.working.warnings]
        working += [f"Overruled ({view.force}): {rule}" for rule in view.working.overruled.values()]
        lines = [*map(escaped, filter(None, working)), *self._changes(view.changes)]
        lines += map(self.parts.prose, filter(None, notes))
        return "\n".join(
            [f"**{view.number}** · {escaped(view.dated)} · {title} ^e{view.number}", *map(item, lines)]
        )

    def _campaign(self) -> str:
        state, chronicle = self.state, self.chronicle
        today, log = state.calendar.when(state.now), map(self._entry, self.entries[self.home])
        sessions = []
        for recap in chronicle.sessions:
            facts = map(escaped, filter(None, (recap.marked_title, recap.start)))
            sessions.append(" · ".join([self._link(self.sessions[recap.session]), *facts]))
        cast = (" · ".join([self.parts.link(who.name), *roles(who)]) for who in chronicle.cast)
        return _note(
            self._properties("campaign") | {"world-date": today, "world-day": state.now // DAY},
            state.title,
            f"It is {escaped(today)}." + _WITH_SECRETS * (not chronicle.player),
            section("Characters", cast),
            *self.parts.of_party(),
            section("Sessions", sessions),
            section("Before the first session" if sessions else "Log", log),
        )

    def _subject(self, dossier: Dossier) -> str:
        subject, character = dossier.subject, self.state.characters.get(dossier.id or 0)
        properties = self._properties(re.sub(r"\W+", "-", subject.kind))
        properties |= {"aliases": [subject.name, *subject.aliases]}
        if character:
            properties |= {"npc": character.npc, "retired": character.retired}
        seen = character is not None and not character.unseen
        return _note(
            properties | (self._numbers(character) if character and seen else {}),
            with_mark(subject.name, subject.known_to),
            *self.parts.of_subject(dossier),
            self._told(in_brief(dossier, dossier.story())),
            section("History", self._history(subject.name) if seen else ()),
        )

    def _numbers(self, character: Character) -> dict[str, int]:
        view = own_view(self.state, character)
        return {
            re.sub(r"[\W_]+", "-", f"{game} {key}".lower()): value
            for game in (*character.sheets, "counters")
            for key, value in view[game].items()
            if type(value) is int
        }

    def _history(self, name: str) -> Iterator[str]:
        for entry in (each for each in self.histories[name] if not each.placed.text):
            own = "; ".join(change.text for change in entry.changes if change.character == name)
            text = " · ".join(filter(None, (entry.dated, entry.title, entry.outcome, own)))
            yield f"{escaped(text)} ({self._cite(entry.number)})"

    def _session(self, recap: Recap) -> str:
        number = recap.session
        filed = self.entries[self.sessions[number]]
        during = [view for view in filed if view.session == number]
        present = (self.parts.link(name.removesuffix(" (secret)")) for name in recap.present)
        properties = self._properties("session") | {
            "session": number,
            "title": recap.title,
            "played": date.fromisoformat(recap.played) if recap.played else None,
            "world-date": recap.start,
            "world-end": recap.end,
            "world-day": during[0].moment // DAY if during else None,
            "characters": [link for link in present if link.startswith("[[")],
            "absent": recap.absent or None,
        }
        neighbours = [self.sessions.get(number - 1), self.home, self.sessions.get(number + 1)]
        return _note(
            properties,
            with_mark(recap.heading, recap.title_known_to),
            " · ".join(self._link(place) for place in neighbours if place),
            escaped(recap.company),
            self._told(recap.notes),
            section("What changed", self._changes(recap.changes)),
            section("Due and running" if recap.open else "Running at the end", self.parts.due(recap.due)),
            section("Log", map(self._entry, during)),
            section("Afterwards", (self._entry(view) for view in filed if view.session != number)),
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
    own = {*own_copies(chronicle), *[_SOME_PLAYERS] * chronicle.player}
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
