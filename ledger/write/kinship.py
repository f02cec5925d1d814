"""Where two copies of a journal parted, and what each has had of the other since."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise

from ledger.core.corrections import Rename
from ledger.story.chain import JournalRow
from ledger.story.entry import Entry
from ledger.story.order import StoryOrder
from ledger.story.origins import Held, Origins
from ledger.story.rows import Store, checked_rows, row_at

UNKNOWN = 10**12  # is added to the number there of an entry that has none here yet


class Kinship:
    def __init__(self, ours: StoryOrder, copy: Store) -> None:
        self.ours, self.theirs = ours, StoryOrder.of(copy)
        self.here, self.there = Origins(ours), Origins(self.theirs)

        def differ(number: int) -> bool:
            return row_at(ours.store, number) != row_at(copy, number)

        # Each hash covers all the rows before it, so the last that they share is found by halving.
        self.fork = bisect_left(range(1, min(ours.upto, self.theirs.upto) + 1), True, key=differ)
        self.number_of = cache(self._number_of)

    def since_fork(self, order: StoryOrder) -> list[JournalRow]:
        return list(checked_rows(order.store, self.fork, order.upto))

    def _seen(self, order: StoryOrder, by: Origins) -> int:
        """The last of a copy's rows that the other has."""
        return max((row.number for row in self.since_fork(order) if row.hash in by.held), default=self.fork)

    @cached_property
    def had_of_theirs(self) -> int:
        return self._seen(self.theirs, self.here)

    @cached_property
    def had_of_ours(self) -> int:
        return self._seen(self.ours, self.there)

    @cached_property
    def at_fork(self) -> StoryOrder:
        return _at(self.theirs, self.fork)

    @cached_property
    def bases(self) -> list[StoryOrder]:
        """The latest stories that both have seen: one, or two if each has merged the other unawares."""
        theirs, ours = self.had_of_theirs, self.had_of_ours
        one = self.at_fork if theirs == self.fork else _at(self.theirs, theirs)
        if ours == self.fork or _holds(one, self.ours, ours):
            return [one]
        other = _at(self.ours, ours)
        return [other] if _holds(other, self.theirs, theirs) else [one, other]

    @property
    def first_difference(self) -> int:
        """The first row at which any of those stories may tell something else."""
        return min(order.parts_from(self.at_fork) for order in (self.ours, self.theirs, *self.bases))

    def _number_of(self, theirs: int) -> int:
        """The number here of an entry of theirs."""
        if theirs <= self.fork and not any(row.number > self.fork for row in self.ours.merges):
            return theirs
        return max(filter(None, map(self.here.number_of, self.there.of(theirs))), default=UNKNOWN + theirs)

    def number_there(self, ours: int) -> int | None:
        return max(filter(None, map(self.there.number_of, self.here.of(ours))), default=None)

    @cached_property
    def our_renames(self) -> list[Rename]:
        """That they have not had."""
        return _renames(self.ours, self.had_of_ours)

    @cached_property
    def their_renames(self) -> list[Rename]:
        return _renames(self.theirs, self.had_of_theirs)

    def unheld(self) -> Iterator[Held]:
        """Their rows that are not here, with those that they have merged."""
        rows = list(checked_rows(self.theirs.store, self.fork - 1, self.theirs.upto))
        for held in (*(Held(last.hash, row) for last, row in pairwise(rows)), *self.there.held.values()):
            if not self.here.has(held.row.number, held.row.hash):
                yield held


def _at(order: StoryOrder, upto: int) -> StoryOrder:
    return order if upto == order.upto else StoryOrder(order.store, upto, order.store.corrections(0, upto))


def _holds(order: StoryOrder, other: StoryOrder, number: int) -> bool:
    row = row_at(other.store, number)
    return row is not None and Origins(order).has(number, row.hash)


def _renames(order: StoryOrder, after: int) -> list[Rename]:
    rows = order.store.picked(order.store.corrections(after, order.upto))
    live = (row for row in rows if row.batch not in order.undone)
    commands = (Entry.of(row).command for row in live if row.kind == Rename.stored_name)
    return [command for command in commands if isinstance(command, Rename)]
