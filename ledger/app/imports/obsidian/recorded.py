"""What earlier imports made of each note, and which of today's notes is which."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from pydantic_core import from_json

from ledger.app.imports.obsidian.notes import Note
from ledger.app.imports.obsidian.vault import Vault, is_under, stem
from ledger.base.files import fingerprint
from ledger.base.names import fold
from ledger.model.state import State
from ledger.model.subjects import answering_to
from ledger.story.order import StoryOrder

KIND = "vault"
_MOST_TRIED = 50  # of the lost notes, for each new one
NAME, ALIAS, TIE, RETIRED = "name", "alias", "tie", "retired"  # the roles of a subject's parts
PROSE, TITLE, COMPANY = "prose", "title", "company"  # and of any note's or a session's


def digest(*parts: object) -> str:
    return fingerprint("", "\0".join(map(str, parts)))[1:13]


class Part(NamedTuple):
    """One entry's worth of a note."""

    role: str
    key: str  # changes whenever the entry should


class Held(NamedTuple):
    entry: int
    public: bool  # as the import made it, whatever the GM has done since


@dataclass(eq=False)
class Record:
    """It is kept in the sources of the journal's rows, which hold no entry numbers since a merge changes those."""

    vault: str
    id: str
    place: str
    subject: str = ""  # the name that it had in the ledger, or # and its session
    parts: dict[Part, Held] = field(default_factory=dict)

    def source(self, new: Part | None, old: Part | None = None, public: bool = False) -> str:
        told = [self.vault, self.id, self.place, self.subject, new, old, public]
        return f"{KIND}:{json.dumps(told, ensure_ascii=False, separators=(',', ':'))}"

    def of_role(self, role: str) -> list[Part]:
        return [part for part in self.parts if part.role == role]

    def subject_in(self, state: State) -> int | None:
        made = (held.entry for part, held in self.parts.items() if part.role == NAME)
        found = [each for entry in made for each in (entry, -entry) if state.has(each)]
        return next(iter(found or (answering_to(self.subject, state) if self.subject else ())), None)


def records_in(order: StoryOrder) -> list[Record]:
    records: dict[str, Record] = {}
    latest: dict[tuple[str, str], Record] = {}
    for number, batch, source in sorted(order.store.sources()):
        if source.startswith(f"{KIND}:") and batch not in order.undone:
            vault, id, place, subject, new, old, public = from_json(source[len(KIND) + 1 :])
            # Two copies that have been merged may each have imported one note.
            record = records.setdefault(id, latest.get((place, subject)) or Record(vault, id, place))
            latest.pop((record.place, record.subject), None)
            record.place, record.subject, latest[place, subject] = place, subject, record
            was = record.parts.pop(Part(*old), None) if old else None
            if new:
                record.parts[Part(*new)] = Held(was.entry if was else number, public)
    return list(dict.fromkeys(records.values()))


def prose_parts(note: Note) -> dict[Part, tuple[str, bool]]:
    parts, seen = {}, Counter[str]()
    for text, secret in note.passages:
        seen[text] += 1
        parts[Part(PROSE, digest(text, secret, seen[text]))] = text, secret
    return parts


class Matching:
    """A note is known by its place, or else by its name, or else by its words or an alias."""

    def __init__(self, vault: Vault, records: list[Record]) -> None:
        self._vault = vault
        by_place = {record.place: record for record in records}
        self.records = {note: by_place[note.place] for note in vault.notes if note.place in by_place}
        taken = set(self.records.values())
        unread = [*vault.unread, *vault.exported]
        out_of_sight = {fold(stem(place)) for place in (*vault.unpicked, *unread) if place not in by_place}
        lost = [
            record
            for record in records
            if record not in taken
            and re.sub(r"#\d+$", "", record.place) not in vault.unpicked
            and not is_under(record.place, unread)
        ]
        new = [note for note in vault.notes if note not in self.records]
        if lost and new:
            self._pair(new, lost)
        taken = set(self.records.values())
        # Another vault's notes have not been deleted.
        found = Counter(record.vault for record in taken)
        gone = [each for each in lost if each not in taken and is_under(each.place, vault.only)]
        gone = [each for each in gone if each.parts and fold(stem(each.place)) not in out_of_sight]
        missing = Counter(record.vault for record in gone if record.of_role(PROSE))
        self.gone = [record for record in gone if found[record.vault] >= max(1, missing[record.vault])]
        self.elsewhere = sum(count for each, count in missing.items() if 0 < found[each] < count)
        for note, record in list(self.records.items()):
            if note.told_in != record.subject and "#" in (note.told_in[:1], record.subject[:1]):
                self.gone.append(self.records.pop(note))  # its text belongs to another session now
        self.vault = max(found, key=found.__getitem__, default="")

    def _pair(self, new: list[Note], lost: list[Record]) -> None:
        free, having = set(lost), defaultdict[object, list[Record]](list)
        for record in lost:
            for mark in (fold(stem(record.place)), fold(record.subject) or None, *record.of_role(PROSE)):
                having[mark].append(record)

        def by_name(note: Note) -> Iterable[Record]:
            return having[fold(stem(note.place))]

        def by_words(note: Note) -> Iterable[Record]:
            parts = prose_parts(note)
            shared = Counter(each for part in parts for each in having[part][:_MOST_TRIED] if each in free)
            for record, count in shared.most_common(1):
                if 2 * count >= max(len(parts), len(record.of_role(PROSE))):
                    yield record

        def by_alias(note: Note) -> Iterable[Record]:
            names = (*note.aliases, note.block_of, note.told_in)
            return (record for name in names for record in having[fold(name)])

        def by_links(note: Note) -> Iterable[Record]:
            """Obsidian mends the links to a note that it renames, which is all that tells of an empty one."""
            _, place = self._vault.links.get(fold(note.name), ("", ""))
            if (linking := notes.get(place)) and linking in self.records and len(free) <= _MOST_TRIED:
                texts = [(text, secret) for text, secret in linking.passages if note.name in text]
                for record, (text, secret) in product(lost, texts):
                    was = text.replace(note.name, stem(record.place))
                    if Part(PROSE, digest(was, secret, 1)) in self.records[linking].parts:
                        yield record

        notes = {note.place: note for note in self._vault.notes}
        for likely in (by_name, by_words, by_alias, by_links):
            for note in (each for each in new if each not in self.records):
                if same := next((each for each in likely(note) if each in free), None):
                    self.records[note] = same
                    free.remove(same)
