"""The log: the story's entries, and what corrections have taken out of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.base.texts import read_number
from ledger.model.commands import Text, argument, option
from ledger.read.entries import EntryView, Status, Teller, entry_views
from ledger.read.filters import Filtered, Stretched
from ledger.read.viewpoint import Viewpoint
from ledger.story.chain import JournalRow
from ledger.story.entry import Entry
from ledger.story.order import StoryOrder
from ledger.story.rows import row_at


@dataclass(frozen=True)
class EntryList(Result):
    entries: Iterable[EntryView]  # it may be read only once, since a whole story is never held
    highest: int  # no entry has a higher number

    def data(self) -> object:
        return iter(self.entries)


@dataclass(frozen=True)
class Retelling(EntryList):
    step: bool


@dataclass(frozen=True)
class OneEntry(Result):
    view: EntryView
    earlier_versions: list[EntryView]
    row: JournalRow | None  # players are not shown it

    def data(self) -> object:
        if self.row is None:
            return self.view
        journal = {"earlier_versions": self.earlier_versions, "batch": self.row.batch, "hash": self.row.hash}
        return {**self.view.data(), **journal}


class Log(Filtered, name="log"):
    """List the entries in story order, or show one in full.

    At a terminal, with no filter, it lists the latest 40.
    """

    example = "log --character Bran --kind harn --last 10"
    brief_unless = ("number", *Filtered.model_fields)
    number: Text | None = argument("Show this one entry in full.", None, metavar="N")
    everything: bool = option("Also corrections, and what they voided or replaced.", False, flag="all")

    def read(self, viewpoint: Viewpoint) -> Result:
        if self.number is not None:
            if re.search(r"[^\W\d]", self.number):
                raise BadInput("log takes an entry's number.").offering(
                    Action("Find the words", "search", {"words": self.number})
                )
            return _one_entry(viewpoint, read_number(self.number.removeprefix("#"), "N"))
        views: Iterable[EntryView] = entry_views(viewpoint, self.cut(partial(self.matching, viewpoint)))
        if self.everything:
            if viewpoint.player:
                raise BadInput(
                    "--all shows what was taken out of the story, which is not for players. Leave out one of them."
                )
            views = _merged(list(views), list(self._struck_out(viewpoint)))[-(self.last or 0) :]
        return EntryList(views, viewpoint.latest.head.number)

    def _struck_out(self, viewpoint: Viewpoint) -> Iterator[EntryView]:
        order, teller, tests = viewpoint.history.order, Teller(viewpoint.true_state), self.tests(viewpoint)
        for row in order.rows() if self.session is None else ():
            for view in _struck_versions(order, row, teller):
                if all(test(view.placed) for test in tests):
                    yield view


class Replay(Stretched, name="replay"):
    """Tell the campaign entry by entry, with the working and the changes."""

    example = "replay --from session:2 --to session:3 --step"
    step: bool = option("Wait for Enter after each entry; q stops.", False)

    def read(self, viewpoint: Viewpoint) -> Result:
        views = entry_views(viewpoint, self.matching(viewpoint))
        return Retelling(views, viewpoint.latest.head.number, self.step)


def _struck_versions(order: StoryOrder, row: JournalRow, teller: Teller) -> list[EntryView]:
    """What a row holds that is not in the story: a correction, or versions that were voided, replaced or undone."""
    later = order.later_versions(row.number)
    fates: list[tuple[Status, int | None]] = [("replaced", by) for by, _ in later]
    if row.batch in order.undone:
        fates = [("undone", order.undone[row.batch])]
    elif row.number in order.voided:
        fates.append(("voided", order.voided[row.number]))
    elif order.is_correction(row):
        fates = [("correction", None)]
    versions = [Entry.of(row), *(entry for _, entry in later)] if fates else []
    return [
        replace(teller.view(entry, row.moment, None), status=status, corrected_by=by)
        for entry, (status, by) in zip(versions, fates, strict=False)
    ]


def _merged(told: list[EntryView], struck: list[EntryView]) -> list[EntryView]:
    """The story, with each struck-out entry before the first that the journal has after it."""
    lowest_ahead = list(accumulate((view.number for view in reversed(told)), min))[::-1]
    merged, struck = [], struck[::-1]
    for view, lowest in zip(told, lowest_ahead, strict=True):
        while struck and struck[-1].number <= lowest:
            merged.append(struck.pop())
        merged.append(replace(view, status="standing"))
    return merged + struck[::-1]


def _one_entry(viewpoint: Viewpoint, number: int) -> OneEntry:
    """An entry in full, with the versions that it replaced."""
    order = viewpoint.history.order
    standing = list(entry_views(viewpoint, filter(None, [viewpoint.entry(number)])))
    if viewpoint.player:
        if not standing:
            raise BadInput(f"There is no entry #{number} that players can see.")
        return OneEntry(standing[0], [], None)
    row = row_at(order.store, number) if 0 < number <= order.upto else None
    others = _struck_versions(order, row, Teller(viewpoint.true_state)) if row else []
    if not standing and not others:
        raise BadInput(order.absence(number) or f"#{number} comes later in the story.")
    view = replace(standing[0], status="standing") if standing else others.pop()
    return OneEntry(view, others, row)
