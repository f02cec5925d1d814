"""Story order, derived from the corrections in the journal.

Every entry has a slot, named after the journal row that made the slot. A plain entry's slot is its own row.
A backdated or moved entry has a slot just before another's. Rows are streamed; only corrections are held.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.base.progress import tracked
from ledger.story.chain import JournalRow
from ledger.story.entry import Entry, Json, Said
from ledger.story.revision import Revision
from ledger.story.rows import Store, checked_rows, row_at


class StoryOrder:
    """The story as the journal told it at one row. Entries that are `veiled` are told as secret."""

    def __init__(
        self, store: Store, upto: int, corrections: Sequence[int], veiled: frozenset[int] = frozenset()
    ) -> None:
        self.store, self.upto, self._veiled = store, upto, veiled
        self.undone: dict[int, int] = {}  # batch → the undo that took it back
        self.voided: dict[int, int] = {}  # entry → the correction that voided it
        self.accepted: dict[int, int] = {}  # entry → the correction under which it stands as played
        self.redoable: list[int] = []
        self._replaced: dict[int, list[tuple[int, Json]]] = {}  # entry → each correction and its new version
        self._holds: dict[int, int | None] = {}  # slot → entry, where that is not the slot's own row
        self._slot_of: dict[int, int] = {}
        self._runs: dict[int, list[int]] = {}  # a slot in journal order → the slots told there, itself last
        self._run_of: dict[int, int] = {}
        self._elsewhere: dict[int, JournalRow] = {}  # backdated entries, which are told before their row
        self._retracings: set[int] = set()
        revisions = [(row, Revision.read(row.revises)) for row in store.picked(corrections)]
        self.merges = [row for row, revision in revisions if revision.merges]
        for row, revision in revisions:
            if revision.retraces:
                self._retrace(row.number, revision)
        for row, revision in revisions:
            if row.batch not in self.undone:
                self._revise(row, revision)
        if upto not in self._retracings:
            self.redoable = []
        self._special = {*self.voided, *self._replaced, *self._holds, *self._runs, *veiled}

    @classmethod
    def of(cls, store: Store) -> "StoryOrder":
        """The whole journal, with no help from the index."""
        upto = store.head().number
        return cls(store, upto, store.corrections(0, upto))

    def _retrace(self, number: int, revision: Revision) -> None:
        if revision.undo is None:
            del self.undone[self.redoable.pop()]
        else:
            self.redoable = (
                [*self.redoable, revision.undo] if number - 1 in self._retracings else [revision.undo]
            )
            self.undone[revision.undo] = number
        self._retracings.add(number)

    def _revise(self, row: JournalRow, revision: Revision) -> None:
        self._holds[row.number] = None
        if revision.void is not None:
            self.voided[revision.void] = row.number
        for stored in revision.replace:
            self._replaced.setdefault(stored["number"], []).append((row.number, stored))
        for number in revision.mended:
            self.accepted.pop(number, None)
        self.accepted |= dict.fromkeys(revision.accepted, row.number)
        if (placed := revision.place) is not None:
            if placed == row.number:
                self._elsewhere[placed] = row
            self._holds[self._slot_of.get(placed, placed)] = None
            self._holds[row.number] = placed
            if revision.before is not None:
                slot = self._slot_of.get(revision.before, revision.before)
                self._run_of[row.number] = root = self._run_of.get(slot, slot)
                run = self._runs.setdefault(root, [root])
                run.insert(run.index(slot), row.number)
            self._slot_of[placed] = row.number

    def rows(self) -> Iterator[JournalRow]:
        return checked_rows(self.store, 0, self.upto)

    def __iter__(self) -> Iterator[Entry]:
        return self._told(iter(tracked(self.rows(), "Reading the journal", self.upto)))

    def between(self, after: int, upto: int) -> Iterator[Entry]:
        """The entries that are told at these rows."""
        return self._told(checked_rows(self.store, after, upto))

    def _told(self, rows: Iterator[JournalRow]) -> Iterator[Entry]:
        special, undone, entry_of = self._special, self.undone, Entry.of
        for row in rows:
            number = row[0]
            if row[1] in undone:
                continue
            if number not in special:
                yield entry_of(row)
            elif number not in self._run_of:
                for slot in self._runs.get(number, (number,)):
                    held = self._holds.get(slot, slot)
                    if held is not None and held not in self.voided:
                        yield self._latest(held, self._elsewhere.get(held, row))

    def _latest(self, number: int, row: JournalRow) -> Entry:
        entry = Entry.revised(self._replaced[number][-1][1]) if number in self._replaced else Entry.of(row)
        return replace(entry, said=Said(True)) if number in self._veiled else entry

    def numbered(self, numbers: Sequence[int]) -> list[Entry]:
        """The latest versions of these entries."""
        rows = {row.number: row for row in self.store.picked(sorted(numbers))}
        return [self._latest(number, rows[number]) for number in numbers]

    def later_versions(self, number: int) -> list[tuple[int, Entry]]:
        """Each correction that replaced an entry, with what it put there."""
        return [(by, Entry.revised(stored)) for by, stored in self._replaced.get(number, ())]

    def made_secret_after(self, row: int) -> frozenset[int]:
        """The entries up to a row that a later correction has left secret."""
        latest = ((number, *versions[-1]) for number, versions in self._replaced.items())
        return frozenset(
            number for number, by, now in latest if number <= row < by and "secret" in now["effects"]
        )

    def placed_by(self, number: int) -> int:
        """The row that gave an entry its place."""
        return self._slot_of.get(number, number)

    def row_of(self, number: int) -> int:
        """The row at which an entry is told."""
        slot = self._slot_of.get(number, number)
        return self._run_of.get(slot, slot)

    def parts_from(self, other: "StoryOrder") -> int:
        """The first row at which another order of the same journal may tell something else."""
        ours, theirs = self._revised(), other._revised()
        entries = [number for number in ours | theirs if ours.get(number) != theirs.get(number)]
        rows = [order.row_of(number) for number in entries for order in (self, other)]
        return min([self.upto + 1, other.upto + 1, *(self.undone.keys() ^ other.undone.keys()), *rows])

    def _revised(self) -> dict[int, object]:
        return {
            number: (
                number in self.voided,
                number in self._veiled,
                self._slot_of.get(number),
                number in self._replaced and self._replaced[number][-1][0],
            )
            for number in (*self.voided, *self._veiled, *self._slot_of, *self._replaced)
        }

    def is_correction(self, row: JournalRow) -> bool:
        """Whether a row only revises the story, and holds no entry of it."""
        return bool(row.revises) and Revision.read(row.revises).place != row.number

    def latest_batch(self) -> range | None:
        """The rows that `undo` would take back."""
        number = self.upto
        while number > 0 and (row := row_at(self.store, number)):
            if row.batch not in self.undone and number not in self._retracings:
                return range(row.batch, number + 1)
            number = row.batch - 1
        return None

    def absence(self, number: int) -> str | None:
        """Why an entry number is not in the story, and what to do instead."""
        row = row_at(self.store, number) if 0 < number <= self.upto else None
        if row is None:
            return f"There is no entry #{number}. The latest is #{self.upto}; log lists them."
        if row.batch in self.undone:
            return f"#{number} was undone by #{self.undone[row.batch]}."
        if number in self.voided:
            return f"#{number} was voided by #{self.voided[number]}. Undo that, or record it again."
        if self.is_correction(row):
            return f"#{number} is a correction, not part of the story. Take it back with undo, or correct the entry itself."
        return None
