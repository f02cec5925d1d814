"""Story order, derived from the corrections in the journal.

Every entry has a slot, named after the journal row that made the slot. A plain entry's slot is its own row.
A backdated or moved entry has a slot just before another's. Rows are streamed; only corrections are held.
"""

from collections.abc import Iterable, Iterator

from pydantic_core import from_json

from ledger.journal.chain import Head, Row, checked
from ledger.journal.store import Store, row_at
from ledger.progress import tracked
from ledger.story.entry import Entry, Json


class Story:
    """The story as the journal told it at one row."""

    def __init__(self, store: Store, upto: int) -> None:
        self.store, self.upto = store, upto
        self.undone: dict[int, int] = {}  # batch → the undo that took it back
        self.voided: dict[int, int] = {}  # entry → the correction that voided it
        self.replaced: dict[int, list[tuple[int, Entry]]] = {}  # entry → each correction and its new version
        self.accepted: dict[int, int] = {}  # entry → the correction under which it stands as played
        self.redoable: list[int] = []
        self._holds: dict[int, int | None] = {}  # slot → entry, where that is not the slot's own row
        self._slot_of: dict[int, int] = {}
        self._runs: dict[int, list[int]] = {}  # a slot in journal order → the slots told there, itself last
        self._run_of: dict[int, int] = {}
        self._elsewhere: dict[int, Entry] = {}  # backdated entries, which are told before their row is read
        rows = list(store.corrections(upto))
        for row in rows:
            self._note_undo(row)
        for row in rows:
            if row.batch not in self.undone:
                self._revise(row, from_json(row.revises))
        if not rows or rows[-1].number != upto or rows[-1].kind not in ("undo", "redo"):
            self.redoable = []

    def _note_undo(self, row: Row) -> None:
        if row.kind == "undo":
            batch = from_json(row.revises)["undo"]
            unbroken = self.redoable and self._last_undo == row.number - 1
            self.redoable = [*self.redoable, batch] if unbroken else [batch]
            self.undone[batch] = row.number
        elif row.kind == "redo":
            del self.undone[self.redoable.pop()]
        else:
            return
        self._last_undo: int = row.number

    def _revise(self, row: Row, revision: Json) -> None:
        self._holds[row.number] = None
        if "void" in revision:
            self.voided[revision["void"]] = row.number
        for stored in revision.get("replace", ()):
            self.replaced.setdefault(stored["number"], []).append((row.number, Entry.revised(stored)))
        for number in revision.get("mended", ()):
            self.accepted.pop(number, None)
        self.accepted |= dict.fromkeys(revision.get("accepted", ()), row.number)
        if "place" in revision:
            number, before = revision["place"], revision.get("before")
            if number == row.number:
                self._elsewhere[number] = Entry.of(row)
            self._holds[self._slot_of.get(number, number)] = None
            self._holds[row.number] = number
            if before is not None:
                slot = self._slot_of.get(int(before), int(before))
                self._run_of[row.number] = root = self._run_of.get(slot, slot)
                run = self._runs.setdefault(root, [root])
                run.insert(run.index(slot), row.number)
            self._slot_of[number] = row.number

    def rows(self) -> Iterable[Row]:
        return checked(self.store.rows(0, self.upto), Head())

    def __iter__(self) -> Iterator[Entry]:
        return self.told(tracked(self.rows(), "Reading the journal", self.upto))

    def told(self, rows: Iterable[Row]) -> Iterator[Entry]:
        special = {*self.voided, *self.replaced, *self._holds, *self._runs}
        undone = self.undone
        for row in rows:
            number, batch, recorded, _, kind, _, command, working, effects, _, _ = row
            if batch in undone:
                continue
            if number not in special:
                yield Entry(number, recorded, kind, command, working, from_json(effects))
            elif number not in self._run_of:
                for slot in self._runs.get(number, (number,)):
                    held = self._holds.get(slot, slot)
                    if held in self.voided or held is None:
                        continue
                    if held in self.replaced:
                        yield self.replaced[held][-1][1]
                    else:
                        yield self._elsewhere.get(held) or Entry.of(row)

    def latest_batch(self) -> range | None:
        """The rows that `undo` would take back."""
        number = self.upto
        while number > 0 and (row := row_at(self.store, number)):
            if row.batch not in self.undone and row.kind not in ("undo", "redo"):
                return range(row.batch, number + 1)
            number = row.batch - 1
        return None

    def why_absent(self, number: int) -> str:
        """Why an entry number is not in the story, and what to do instead."""
        row = row_at(self.store, number) if 0 < number <= self.upto else None
        if row is None:
            return f"There is no entry #{number}. The latest is #{self.upto}; log lists them."
        if row.batch in self.undone:
            return f"#{number} was undone by #{self.undone[row.batch]}."
        if number in self.voided:
            return f"#{number} was voided by #{self.voided[number]}. Undo that, or record it again."
        return f"#{number} is a correction, not part of the story. Take it back with undo, or correct the entry itself."
