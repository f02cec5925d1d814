"""Keeping a block up to date in each subject's note of the GM's own vault."""

import os
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from ledger.app.exports.blocks import Block, find_block
from ledger.app.exports.chronicle import Chronicle, copy_for
from ledger.app.exports.note_parts import Parts, escaped, section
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
from ledger.story.order import StoryOrder

_EDITED = "it is being edited. Export again when it is saved and closed."
_PARTY = "party"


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
        texts = (
            {}
            if chronicle.only
            else {PARTY: [f"It is {escaped(state.calendar.when(state.now))}.", *parts.of_party()]}
        )
        for dossier in chronicle.dossiers:
            own = (each for each in dossier.story() if each.entry not in self._imported and each.text)
            told = (parts.note(each, escaped(each.date)) for each in dossier.in_brief(own))
            texts[dossier.id or 0] = [*parts.of_subject(dossier), section("In the ledger", told)]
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

    def renewed(self, place: str, was: bytes, block: Block | None) -> bytes | None:
        """With every byte outside the block as it was."""
        try:
            note = was.decode()
        except UnicodeError:
            return self.filed.leave(place, "it is not UTF-8 text. Save it as UTF-8.")
        title, end = self.state.title, (re.findall(r"\r\n|\r|\n", note) or ["\n"])[0]
        marked = block.marked(title).replace("\n", end) if block else ""
        if not (found := find_block(note)):
            gap = end * (2 - note.endswith(end) - note.endswith(end * 2)) if note else ""
            return (note + gap + marked + end).encode()
        if found.stamp != found.block.stamp(title):
            why = "its block was changed, or is another campaign's. Delete the block to have it renewed."
            return self.filed.leave(place, why)
        reader = self.chronicle.reader
        if found.block.copy not in (
            self.chronicle.whose_copy,
            *(copy_for(name) for name, _ in (reader.names if reader else ())),
        ):
            raise BadInput(
                f"{place} has a block of the {found.block.copy}, and this export is the {self.chronicle.whose_copy}. "
                "Nothing was written. Give each viewer a vault of their own."
            )
        return (
            was
            if block and found.stamp == block.stamp(title)
            else (found.before + marked + found.after).encode()
        )

    def write(self) -> Filed:
        filed, paths, top = self.filed, self.vault.files.paths, self.vault.files.top
        changes: dict[str, tuple[Path, bytes | None, bytes]] = {}
        for place, block in self.blocks().items():
            path = paths.get(place) or top / place
            if place in filed.why:
                continue
            if place not in paths and (os.path.lexists(path) or not path.resolve().is_relative_to(top)):
                filed.leave(place, "something else has its place, or its folder is a link out of the vault.")
                continue
            was = read_bytes(path) if place in paths else None
            if (now := self.renewed(place, was or b"", block)) == was:
                filed.unchanged += [place] * (now is not None)
            elif now is not None and _is_open(path):
                filed.leave(place, _EDITED)
            elif now is not None and was is not None and not path.stat().st_mode & 0o200:
                filed.leave(place, "it is read-only.")
            elif now is not None:
                changes[place] = path, was, now
        self._replace(changes)
        return filed

    def _replace(self, changes: dict[str, tuple[Path, bytes | None, bytes]]) -> None:
        """Every note is drafted before any takes its place, so a full disk leaves the vault as it was."""
        with ExitStack() as drafts:
            for place, (path, was, now) in changes.items():

                def is_as_read(place: str = place, path: Path = path, was: bytes | None = was) -> bool:
                    if same := (path.read_bytes() if path.exists() else None) == was:
                        self.filed.written.insert(0, place)
                    else:
                        self.filed.leave(place, _EDITED)
                    return same

                drafts.enter_context(replaced_file(path, is_as_read)).write_bytes(now)


def export_into(chronicle: Chronicle, order: StoryOrder, folder: Path) -> Filed:
    if only_within.get():
        raise BadInput("The screen cannot write into a vault. Run export --into at a terminal.")
    if not folder.is_dir():
        raise BadInput(f"{folder} is no folder. Name the vault's, or make a new folder of notes with --out.")
    return _Keeping(chronicle, order, folder).write()
