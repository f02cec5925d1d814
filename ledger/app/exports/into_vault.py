"""Keeping a block up to date in each subject's note of the GM's own vault."""

import os
import posixpath
import re
import stat
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ledger.app.exports.blocks import Block, find_block
from ledger.app.exports.chronicle import Chronicle
from ledger.app.exports.note_parts import Parts, escaped, in_brief, own_copies, section
from ledger.app.exports.vault import Filed, NoteNames, folder_for
from ledger.app.imports.obsidian.notes import NPC, PC, Note
from ledger.app.imports.obsidian.recorded import Matching, records_in
from ledger.app.imports.obsidian.subjects import may_be
from ledger.app.imports.obsidian.vault import Vault, stem
from ledger.base.errors import BadInput
from ledger.base.files import only_within, read_bytes
from ledger.base.names import fold
from ledger.base.output import replaced_file
from ledger.model.subjects import answering_to, kind_of
from ledger.model.world import PARTY
from ledger.read.entries import Teller
from ledger.read.sessions import notes_of
from ledger.story.order import StoryOrder

_EDITED = "it is being edited. Export again when it is saved and closed."
_PARTY = "party"


class _LeftAlone(Exception):
    """It says why."""


class _Change(NamedTuple):
    path: Path
    was: bytes | None
    now: bytes


def _is_open(path: Path) -> bool:
    """Obsidian leaves no sign, but these editors do."""
    signs = (f".{path.name}.swp", f".#{path.name}", f".~lock.{path.name}#", f".{path.name}.kate-swp")
    return any(os.path.lexists(path.with_name(sign)) for sign in signs)


class _Keeping:
    def __init__(self, chronicle: Chronicle, order: StoryOrder, folder: Path) -> None:
        self.chronicle, self.state, self.folder = chronicle, chronicle.state, folder
        self.vault, records = Vault(folder), records_in(order)
        self.filed = Filed()
        self._records = Matching(self.vault, records).records
        self._imported = {held.entry for record in records for held in record.parts.values()}
        self._notes = [note for note in self.vault.notes if note.place in self.vault.files.paths]
        self.places = self._own_notes()
        self._parts = Parts(chronicle, self._target)

    def _target(self, subject: int) -> str | None:
        place = self.places.get(subject, "")[:-3]
        return None if not place or re.search(r"[\[\]|#^<%`]", place) else place

    def _claims(self, note: Note) -> Iterator[tuple[int, int]]:
        """The subjects that a note may be about, each after how weak the sign is."""
        state = self.state
        if fold(note.block_of or note.name) == _PARTY:
            yield 2 * (not note.block_of), PARTY
        elif note.block_of:
            yield from ((0, each) for each in answering_to(note.block_of, state)[:1])
        elif note in self._records and self._records[note].subject:
            if subject := self._records[note].subject_in(state):
                yield 1, subject
        elif note.session is None:
            for weak, name in enumerate((note.name, *note.aliases), 2):
                fitting = [each for each in answering_to(name, state) if may_be(note, each, state)]
                if fitting:
                    yield min(weak, 3), fitting[0]
                    return

    def _own_notes(self) -> dict[int, str]:
        claims = defaultdict(list)
        for note in self._notes:
            for weak, subject in self._claims(note):
                claims[subject].append((weak, note.place))
        # A note that cannot be read may be anyone's of that name.
        for place, why in self.vault.unread.items():
            for subject in answering_to(stem(place), self.state) or [PARTY] * (fold(stem(place)) == _PARTY):
                if subject not in claims:
                    claims[subject].append((0, place))
                    self.filed.leave(place, why[0].lower() + why[1:])
        for found in claims.values():
            (weak, place), *others = sorted(found)
            if others and others[0][0] == weak:
                self.filed.leave(place, f"{others[0][1]} is about the same subject. Rename one.")
        return {subject: min(found)[1] for subject, found in claims.items()}

    def _add_places(self, subjects: list[int]) -> None:
        """A new note goes where the vault has most of its kind."""
        vault, state, names = self.vault, self.state, NoteNames()
        homes = defaultdict[str, Counter[str]](Counter)
        for note in self._notes:
            homes[note.kind][posixpath.dirname(note.place)] += 1
        for place in (*vault.files.readers, *vault.files.passed_over):
            if place not in vault.exported:
                names.new(stem(place))
        for subject in subjects:
            kind = own = kind_of(subject, state)
            if subject > 0:
                own = NPC if state.characters[subject].npc else PC
            usual = posixpath.join(vault.files.within, folder_for(kind) if subject else "")
            home = max(homes[own], key=homes[own].__getitem__, default=usual)
            self.places[subject] = posixpath.join(
                home, names.new(state.name(subject) if subject else "The party") + ".md"
            )

    def blocks(self) -> dict[str, Block | None]:
        """By place. None is for one that has nothing left to say."""
        chronicle, parts, state = self.chronicle, self._parts, self.state
        subjects = [*[PARTY] * (not chronicle.only), *(each.id or 0 for each in chronicle.dossiers)]
        # The GM has deleted the note of one that came from the vault.
        new = [each for each in subjects if each not in self.places and abs(each) not in self._imported]
        self._add_places(new)
        teller = Teller(state, chronicle.player)
        today = f"It is {escaped(state.calendar.when(state.now))}."
        texts = {} if chronicle.only else {PARTY: [today, *parts.of_party()]}
        for dossier in chronicle.dossiers:
            typed = (each for each in dossier.known_mentions or () if each.number not in self._imported)
            own = (note for each in typed for note in notes_of(each, teller))
            told = (parts.note(each, escaped(each.date)) for each in in_brief(dossier, own))
            texts[dossier.id or 0] = [
                *parts.of_subject(dossier, self._imported),
                section("In the ledger", told),
            ]
        found: dict[str, Block | None] = {
            note.place: None for note in self._notes if note.block_of and not chronicle.only
        }
        for subject, place in self.places.items():
            if subject in texts:
                text = "\n\n".join(filter(None, texts[subject]))
                block = Block(state.name(subject) if subject else _PARTY, chronicle.whose_copy, text)
                if text or subject in new or place in found:
                    found[place] = block
        return found

    def _renewed(self, place: str, was: bytes, block: Block | None) -> bytes:
        """With every byte outside the block as it was."""
        try:
            note = was.decode()
        except UnicodeError:
            raise _LeftAlone("it is not UTF-8 text. Save it as UTF-8.") from None
        title, end = self.state.title, str(next(iter(re.findall(r"\r\n|\r|\n", note)), "\n"))
        marked = block.marked(title).replace("\n", end) if block else ""
        if not (found := find_block(note)):
            gap = end * (2 - note.endswith(end) - note.endswith(end * 2)) if note else ""
            return (note + gap + marked + end).encode()
        if found.stamp != found.block.stamp(title):
            raise _LeftAlone(
                "its block was changed, or is another campaign's. Delete the block to have it renewed."
            )
        if found.block.copy not in own_copies(self.chronicle):
            raise BadInput(
                f"{place} has a block of the {found.block.copy}, and this export is the {self.chronicle.whose_copy}. "
                "Nothing was written. Give each viewer a vault of their own."
            )
        same = block and found.stamp == block.stamp(title)
        return was if same else (found.before + marked + found.after).encode()

    def _change(self, place: str, block: Block | None) -> _Change:
        files = self.vault.files
        if path := files.paths.get(place):
            change = _Change(path, was := read_bytes(path), self._renewed(place, was, block))
            if change.now != was and _is_open(path):
                raise _LeftAlone(_EDITED)
            if change.now != was and not path.stat().st_mode & stat.S_IWUSR:
                raise _LeftAlone("it is read-only.")
            return change
        if os.path.lexists(path := files.top / place) or not path.resolve().is_relative_to(files.top):
            raise _LeftAlone("something else has its place, or its folder is a link out of the vault.")
        return _Change(path, None, self._renewed(place, b"", block))

    def _is_as_read(self, place: str, change: _Change) -> bool:
        if same := (change.path.read_bytes() if change.path.exists() else None) == change.was:
            self.filed.written.append(place)
        else:
            self.filed.leave(place, _EDITED)
        return same

    def write(self) -> Filed:
        filed, blocks = self.filed, self.blocks()
        changes = {}
        for place in sorted(blocks.keys() - filed.why.keys()):
            try:
                changes[place] = self._change(place, blocks[place])
            except _LeftAlone as why:
                filed.leave(place, str(why))
        # Every note is drafted before any takes its place, so a full disk leaves the vault as it was.
        with ExitStack() as drafts:
            for place, change in changes.items():
                if change.now == change.was:
                    filed.unchanged.append(place)
                else:
                    draft = replaced_file(change.path, partial(self._is_as_read, place, change))
                    drafts.enter_context(draft).write_bytes(change.now)
        filed.written.sort()
        return filed


def export_into(chronicle: Chronicle, order: StoryOrder, folder: Path) -> Filed:
    if only_within.get():
        raise BadInput("The screen cannot write into a vault. Run export --into at a terminal.")
    if not folder.is_dir():
        raise BadInput(f"{folder} is no folder. Name the vault's, or make a new folder of notes with --out.")
    return _Keeping(chronicle, order, folder).write()
