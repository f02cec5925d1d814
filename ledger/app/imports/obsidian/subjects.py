"""The subjects that notes stand for, with their aliases and ties."""

from collections.abc import Iterator
from textwrap import shorten

from ledger.app.imports.obsidian.notes import NPC, PC, TEXT, Note
from ledger.app.imports.obsidian.recorded import ALIAS, NAME, RETIRED, TIE, Part, Record
from ledger.app.imports.obsidian.text import names_in
from ledger.app.imports.obsidian.vault import stem
from ledger.app.imports.obsidian.writing import Writer, told
from ledger.base import limits
from ledger.base.names import fold
from ledger.base.wording import article
from ledger.model.audience import EVERYONE
from ledger.model.loot import all_gear
from ledger.model.state import State
from ledger.model.subjects import CHARACTER, answering_to, kind_of
from ledger.model.world import FACTION, IN, ITEM, MEMBER, PLACE
from ledger.syntax.line import Line

_KINDS = {PC: CHARACTER, NPC: CHARACTER, PLACE: PLACE, FACTION: FACTION, ITEM: ITEM}
_WHERE = ("location", "parent", "place", "in", "region")
_BELONGING = ("faction", "factions", "organization", "organisation", "affiliation", "member of")


def may_be(note: Note, subject: int, state: State) -> bool:
    """A note on a place is not about the person of that name."""
    kind = kind_of(subject, state)
    return kind not in _KINDS.values() or _KINDS.get(note.kind, kind) == kind


def _adding(note: Note, name: str, public: bool) -> Line:
    if note.kind in (PC, NPC):
        return told("character add", public, name=name, npc=note.kind == NPC)
    if note.kind in (PLACE, FACTION):
        return told(f"{note.kind} add", public, name=name)
    return told("lore add", public, name=name, kind=note.kind)  # `item add` would hand it to the party


class Subjects:
    def __init__(self, writer: Writer, records: dict[Note, Record]) -> None:
        self._writer, self._work, self._records, self._public = writer, writer.work, records, writer.public
        self.ids: dict[Note, int] = {}
        self.twins: list[Note] = []  # those that could not have their own names
        self.renamed: list[str] = []
        self._note_of: dict[int, Note] = {}
        self._gear = {fold(each.name) for each in all_gear(self.state)}

    @property
    def state(self) -> State:
        return self._work.state

    def find(self, note: Note, was_at: str) -> None:
        """Of a note that was imported before."""
        record = self._records[note]
        if (subject := record.subject_in(self.state)) is None:
            return
        self.ids[note], self._note_of[subject] = subject, note
        old = self.state.name(subject)
        if stem(was_at) != stem(note.place) and old != note.name:
            command = "character rename" if subject > 0 else "lore rename"
            line = told(command, note in self._public, old=old, new=note.name)
            source = record.source(Part(NAME, note.name), public=note in self._public)
            if self._writer.append(record, line, source, "its new name"):
                self.renamed.append(f"{old} is now {note.name}.")
        for part in record.of_role(NAME):
            self._writer.show_or_hide(record, part, self._writer.said_of(note))
        if fold(old) != fold(note.name) and old.startswith(f"{note.name} ("):
            self.twins.append(note)

    def add(self, note: Note) -> None:
        """Or join it to the one that the ledger has already."""
        record, state, name = self._records[note], self.state, note.name
        if record.of_role(NAME):
            return
        found = answering_to(note.block_of, state) if note.block_of else []
        found = found or answering_to(name, state)
        free = (each for each in found if each not in self._note_of)
        fitting = [each for each in free if note.block_of or may_be(note, each, state)]
        if len(fitting) == 1:
            subject = fitting[0]
        elif note.block_of and not note.passages:
            return
        elif fold(name) in self._gear or len(name) > limits.NAME - 30:
            note.kind = TEXT
            vars(note).pop("passages", None)
            return
        else:
            name = self._free_name(note, [each for each in found if fold(state.name(each)) == fold(name)])
            record.subject, public = name, note in self._public
            source = record.source(Part(NAME, name), public=public)
            if not (entry := self._writer.append(record, _adding(note, name, public), source, "its name")):
                return
            subject = entry if note.kind in (PC, NPC) else -entry
        record.subject = self.state.name(subject)
        self.ids[note], self._note_of[subject] = subject, note

    def _free_name(self, note: Note, holders: list[int]) -> str:
        if not holders:
            return note.name
        folders = (shorten(folder, 24, placeholder="") for folder in note.folders[:1])
        marks = [*filter(None, folders), *range(2, len(self._records) + 3)]
        name = next(name for mark in marks if not answering_to(name := f"{note.name} ({mark})", self.state))
        other = self._note_of.get(holders[0])
        whose = other.place if other else f"{article(kind_of(holders[0], self.state))} in the ledger"
        self._work.warnings.append(f"{note.place} has the same name as {whose}, so it is called {name}.")
        self.twins.append(note)
        return name

    def describe(self, note: Note) -> None:
        """Bring its aliases and ties into line with the note."""
        record, subject = self._records[note], self.ids[note]
        if note in self._public and not (
            record.of_role(NAME) or self._is_known(subject) or self._made(subject)
        ):
            self._public.remove(note)
            self._work.left_out.append(
                f"{note.place} stays secret, since {self.state.name(subject)} is. See #{abs(subject)}."
            )
        public = note in self._public
        wanted = dict(self._facts(note, subject, None if public else False))
        for part in [part for part in record.parts if part.role in (ALIAS, TIE, RETIRED)]:
            if part not in wanted:
                self.take_back(record, part)
            elif not public or all(map(self._is_public, wanted[part].texts.get("b", ()))):
                self._writer.show_or_hide(record, part, self._writer.said_of(note))
        for part, line in wanted.items():
            if part not in record.parts and not self._is_so(part, subject):
                self._writer.append(record, line, record.source(part, public=public), f"its {part.role}")

    def _is_known(self, subject: int) -> bool:
        return self.state.knowledge.knows_of(EVERYONE, abs(subject))

    def _made(self, subject: int) -> bool:
        return abs(subject) >= self._work.transaction.first

    def _is_public(self, name: str) -> bool:
        subject = answering_to(name, self.state)[0]
        return self._note_of.get(subject) in self._public or self._is_known(subject)

    def _is_so(self, part: Part, subject: int) -> bool:
        state = self.state
        if part.role == ALIAS:
            return fold(part.key) in {fold(name) for name, _ in state.world.names(subject)}
        if part.role == RETIRED:
            return state.characters[subject].retired
        verb, _, other = part.key.partition(":")
        return any(
            state.world.current(state.now, verb, a=subject, b=each) for each in answering_to(other, state)
        )

    def _facts(self, note: Note, subject: int, public: bool | None) -> Iterator[tuple[Part, Line]]:
        name = self.state.name(subject)
        for alias in note.aliases:
            yield Part(ALIAS, alias), told("lore alias", public, subject=name, aliases=[alias])
        if note.is_retired and subject > 0:
            yield Part(RETIRED, ""), told("character retire", public, name=name)
        if kind_of(subject, self.state) == ITEM:
            return
        places = self._others(subject, PLACE, names_in(note.values(*_WHERE)) + note.folders)
        factions = self._others(subject, FACTION, names_in(note.values(*_BELONGING)) + note.folders)
        for verb, others in ((IN, places[:1]), (MEMBER, factions)):
            for other in others:
                # Its first name, so that renaming it changes no tie.
                part = Part(TIE, f"{verb}:{self.state.world.names(other)[0][0]}")
                yield part, told("tie", public, a=name, b=self.state.name(other), verb=verb)

    def _others(self, subject: int, kind: str, names: list[str]) -> list[int]:
        found = (each for name in names for each in self.state.world.answering_to(name))
        return [each for each in found if each != subject and kind_of(each, self.state) == kind]

    def take_back(self, record: Record, part: Part) -> None:
        """A tie ends, and stays in the history of both."""
        state, subject = self.state, record.subject_in(self.state)
        if part.role != TIE:
            self._writer.void(record, part)
        for tie in state.world.around(subject) if subject and part.role == TIE else ():
            if tie.entry == record.parts[part].entry and tie.holds(state.now):
                line = told("untie", None, a=state.name(tie.a), b=state.name(tie.b), verb=tie.verb)
                self._writer.append(record, line, record.source(None, part), "its old tie")
