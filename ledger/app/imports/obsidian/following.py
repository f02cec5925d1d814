"""Bringing the ledger into line with a vault: first its subjects, then its prose, session by session."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from ledger.app.imports.importing import Importing
from ledger.app.imports.obsidian.notes import NPC, PC, SESSION, TEXT, Note
from ledger.app.imports.obsidian.recorded import (
    ALIAS,
    PROSE,
    TIE,
    TITLE,
    Matching,
    Part,
    Record,
    digest,
    prose_parts,
    records_in,
)
from ledger.app.imports.obsidian.sessions import MOST_MISSING, Sessions
from ledger.app.imports.obsidian.subjects import Subjects
from ledger.app.imports.obsidian.vault import Vault, is_under, stem
from ledger.app.imports.obsidian.writing import Writer, told
from ledger.base.errors import BadInput
from ledger.base.names import fold
from ledger.base.prose import LINK, Link, split_secrets
from ledger.base.wording import counted, listed
from ledger.model.subjects import answering_to

_MOST_NAMED = 8


class Following:
    def __init__(self, work: Importing, vault: Vault, public: list[str]) -> None:
        self._work, self._vault = work, vault
        self._history = work.transaction.snapshot.history
        self._public = {note for note in vault.notes if is_under(note.place, public) and not note.is_secret}
        self._writer = Writer(work, self._public)
        self._matching = Matching(vault, records_in(work.earlier.order))
        self._was_at = {note: record.place for note, record in self._matching.records.items()}
        batch = work.transaction.pending.head().hash
        own = self._matching.vault or digest(batch)
        self._records = {
            note: self._matching.records.get(note) or Record(own, digest(batch, note.place), note.place)
            for note in vault.notes
        }
        for note, record in self._records.items():
            record.place, record.subject = note.place, note.told_in or record.subject
        self._subjects = Subjects(self._writer, self._records)
        self._sessions = Sessions(self._writer, self._history)
        self._hidden_again: list[str] = []
        self._names = Counter(note.name for note in vault.notes)

    def run(self) -> None:
        subjects, notes = self._subjects, self._vault.notes
        for note in (note for note in notes if note.is_subject and note in self._was_at):
            subjects.find(note, self._was_at[note])
        # Of two notes with one name, a person has the first claim to it.
        for note in sorted(notes, key=lambda note: (not note.block_of, note.kind != PC, note.kind != NPC)):
            if note.is_subject and note not in subjects.ids:
                subjects.add(note)
        for record in self._matching.gone:
            for part in record.parts:
                if part.role in (PROSE, ALIAS, TIE):
                    subjects.take_back(record, part)
        for note in subjects.ids:
            subjects.describe(note)
        for note in notes:
            if note in subjects.ids or note.kind == TEXT or (note.kind == SESSION and not note.session):
                self._tell(note)
        # Of several notes on one session, the one that gave its title goes on doing so.
        played = [note for note in notes if note.session]
        played.sort(key=lambda note: (note.session, not self._records[note].of_role(TITLE)))
        for number, telling in groupby(played, lambda note: note.session or 0):
            self._session(number, list(telling))
        self._writer.settle()

    def _session(self, number: int, notes: list[Note]) -> None:
        first, state = notes[0], self._work.state
        if number <= state.session:
            self._sessions.renew(first, self._records[first])
            for note in notes:
                self._tell(note, number)
            return
        far = number > state.session + MOST_MISSING
        try:
            if not far:
                self._sessions.start(first, self._records[first])
        except BadInput as error:
            self._work.left_out += [f"{note.place}: {error.message}" for note in notes]
            return
        for note in notes:
            self._tell(note)
        if not far:
            self._sessions.end(first, self._records[first])

    def _tell(self, note: Note, session: int | None = None) -> None:
        """A changed section takes the place of its old entry."""
        record, writer, wanted = self._records[note], self._writer, prose_parts(note)
        old = [part for part in record.of_role(PROSE) if part not in wanted and writer.stands(record, part)]
        replacing = self._paired(
            record, old, {part: each[0] for part, each in wanted.items() if part not in record.parts}
        )
        subject, state = self._subjects.ids.get(note), self._work.state
        for part, (text, secret) in wanted.items():
            public = note in self._public and not secret and bool(split_secrets(text)[0])
            if part in record.parts:
                writer.show_or_hide(record, part, writer.said_of(note) and public)
                continue
            was = replacing.get(part)
            source = record.source(part, was, public)
            line = told("note", public, text=self._relinked(text), about=subject and state.name(subject))
            if was:
                held = record.parts[was]
                if not public and (held.public or held.entry in state.knowledge.told):
                    self._hidden_again.append(f"#{held.entry} ({note.name})")
                amending = told("amend", public, number=held.entry, clear="gm-note")
                amending.becomes = line
                writer.correct(record, amending, source)
            elif session and session != state.timeline.under_way:
                line.texts["session"] = [str(session)]
                writer.correct(record, line, source)
            else:
                writer.append(record, line, source)
        for part in old:
            if part not in replacing.values():
                writer.void(record, part)

    def _paired(self, record: Record, old: list[Part], new: dict[Part, str]) -> dict[Part, Part]:
        """Each old section goes with the new one that begins most like it."""
        pairs: dict[Part, Part] = {}
        entries = (
            self._history.order.numbered([record.parts[part].entry for part in old]) if old and new else []
        )
        for part, entry in zip(old, entries, strict=False):
            like = SequenceMatcher(b=str(entry.request.fields.get("text")).split()[:50], autojunk=False)

            def likeness(other: Part, like: SequenceMatcher[str] = like) -> float:
                like.set_seq1(new[other].split()[:50])
                return like.quick_ratio()

            if free := [each for each in new if each not in pairs]:
                pairs[max(free, key=likeness)] = part
        return pairs

    def _relinked(self, text: str) -> str:
        """A link by path to the second note of a name leads to that one."""

        def relink(found: re.Match[str]) -> str:
            path = f"/{found[2].strip().removesuffix('.md')}.md"
            for twin in self._subjects.twins:
                if f"/{twin.place}".endswith(path) and ("/" in found[2] or self._names[path[1:-3]] == 1):
                    return f"[[{self._work.state.name(self._subjects.ids[twin])}|{Link.of(found).words}]]"
            return found[0]

        return LINK.sub(relink, text) if self._subjects.twins else text

    def account(self) -> Iterator[str]:
        """What was taken. Its warnings go to the import's."""
        work, vault, touched = self._work, self._vault, self._writer.touched
        changed = [note for note, record in self._records.items() if record in touched]
        new = Counter(note.kind for note in changed if note not in self._was_at)
        work.imported, work.skipped = len(changed), len(vault.notes) - len(changed)
        if new:
            yield f"New: {listed(counted(count, kind) for kind, count in new.most_common())}."
        if self._sessions.blank:
            yield f"To keep their numbers, also {counted(self._sessions.blank, 'empty session')} with no note."
        yield from self._subjects.renamed
        if again := [note.name for note in changed if note in self._was_at]:
            yield f"Changed: {listed(again, most=_MOST_NAMED)}."
        if gone := [stem(record.place) for record in self._matching.gone if record in touched]:
            yield f"Gone from the vault: {listed(gone, most=_MOST_NAMED)}. Their text is taken out, and their names stay."
        if work.skipped:
            yield f"Nothing new in {counted(work.skipped, 'note')}."
        if changed:
            shown = sum(note in self._public for note in changed)
            none = "All of it is secret. --public opens a folder to the players."
            yield f"Players can read {shown:,} of these notes." if shown else none
            self._warn()

    def _warn(self) -> None:
        work, vault = self._work, self._vault
        if self._hidden_again:
            work.warnings.append(
                f"Changed since players could read them, and now secret: {listed(self._hidden_again, most=_MOST_NAMED)}."
            )
        if self._matching.elsewhere:
            missing = counted(self._matching.elsewhere, "note")
            work.warnings.append(
                f"{missing} imported before are not here. That is most of them, so they were kept."
            )
        files, places = (
            {fold(stem(place)) for place in vault.files.readers},
            {each.place for each in self._writer.touched},
        )
        stubs = [
            f"{name} (in {stem(place)})"
            for key, (name, place) in vault.links.items()
            if key not in files and place in places and not answering_to(name, work.state)
        ]
        if stubs:
            work.warnings.append(
                f"Links to no note, which are stubs for now: {listed(stubs, most=_MOST_NAMED)}."
            )
