"""What a journal holds of other copies.

An entry's number is its journal's own. Its origin, the number and hash of the row that first recorded it, is the
same in every copy. A merge's last row has the other copy's rows, and the number here of each of their origins.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from pydantic_core import from_json

from ledger.story.chain import JournalRow, link
from ledger.story.order import StoryOrder
from ledger.story.rows import row_at


class Held(NamedTuple):
    """A row of another copy."""

    previous: str  # the hash that it follows
    row: JournalRow

    @property
    def is_sound(self) -> bool:
        """A merge's own row comes without the rows in it, or each merge would hold all the earlier ones."""
        return not self.row.effects or link(self.previous, self.row) == self.row.hash


def held_in(merge: JournalRow) -> list[Held]:
    return [Held(previous, JournalRow(*row)) for previous, row in from_json(merge.effects).get("rows", ())]


def merged(rows: Iterable[Held], numbers: dict[str, int], merges: Iterable[JournalRow]) -> dict[str, object]:
    """What a merge's last row has among its effects."""
    hollow = {row.hash for row in merges}
    held = [(previous, row._replace(effects="") if row.hash in hollow else row) for previous, row in rows]
    return {"numbers": numbers, "rows": held}


class Origins:
    def __init__(self, order: StoryOrder) -> None:
        self._order = order
        self._live = [row for row in order.merges if row.batch not in order.undone]
        self._numbers: dict[str, int] = {}
        self._origins: dict[int, list[str]] = {}
        for row in order.merges:
            numbers = from_json(row.effects)["numbers"]
            self._numbers |= numbers if row.batch not in order.undone else {}
            for origin, number in numbers.items():
                self._origins.setdefault(number, []).append(origin)

    @cached_property
    def held(self) -> dict[str, Held]:
        """By hash. Those of a merge that was undone do not count."""
        return {each.row.hash: each for merge in self._live for each in held_in(merge)}

    def _is_own(self, number: int, digest: str) -> bool:
        row = row_at(self._order.store, number) if 0 < number <= self._order.upto else None
        return row is not None and row.hash == digest

    def has(self, number: int, digest: str) -> bool:
        """Whether a row of some copy is here, in the journal's own chain or in a merge."""
        return self._is_own(number, digest) or digest in self.held

    def of(self, number: int) -> list[str]:
        """An entry's origins. It has several if two copies added one person."""
        row = row_at(self._order.store, number)
        return [*self._origins.get(number, ()), *([f"{number}:{row.hash}"] if row else ())]

    def number_of(self, origin: str) -> int | None:
        number, _, digest = origin.partition(":")
        return self._numbers.get(origin) or (
            int(number) if number.isdecimal() and self._is_own(int(number), digest) else None
        )


def brought_in(merge: JournalRow, seal: str) -> bool:
    """Whether a merge holds a row with this seal, and can show its rows to be what they were."""
    rows = held_in(merge)
    return any(each.row.hash.startswith(seal) for each in rows) and all(each.is_sound for each in rows)
