"""Why a value is what it is: the entries across which it changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from ledger.base.errors import Missing
from ledger.base.names import dotted
from ledger.base.progress import tracked
from ledger.base.results import Listing, Result
from ledger.model.coins import coins_of
from ledger.model.commands import CAMPAIGN, CharacterName, Text, argument, option
from ledger.model.money import Coins
from ledger.model.paths import Keys, completed, follow, value_at
from ledger.model.state import State
from ledger.model.views import own_view
from ledger.model.visibility import screened
from ledger.read.entries import EntryView, entry_views
from ledger.read.viewpoint import Reading, Viewpoint
from ledger.store.index.blocks import PlacedEntry
from ledger.story.deltas import ABSENT, NO_LOOT, TABLE
from ledger.syntax.values import read_owner


@dataclass(frozen=True)
class Reason(Result):
    view: EntryView
    before: Any
    after: Any
    lapsed: bool  # time had done it by then, and the entry is not the cause

    def data(self) -> object:
        return {**self.view.data(), "before": self.before, "after": self.after, "lapsed": self.lapsed}


@dataclass(frozen=True)
class Reasons(Listing):
    owner: str
    path: str
    value: Any
    coins: Coins | None  # for a purse
    reasons: list[Reason]


class _Step(NamedTuple):
    placed: PlacedEntry
    before: Any
    after: Any
    lapsed: bool


class Why(Reading, name="why"):
    """Show the entries that made a value what it is."""

    example = "why Bran harn.fp"
    name: CharacterName = argument(f'A character, or "{CAMPAIGN}".')
    path: Text = argument("A dotted path into the JSON of show.")
    last: int | None = option("Only the last N.", None, ge=1)

    def read(self, viewpoint: Viewpoint) -> Result:
        owner, state = _owner(viewpoint, self.name), viewpoint.state
        path = completed(_view(state, owner), self.path)
        trail = _Trail(viewpoint, owner, path)
        steps = list(islice(trail.backward(), self.last))[::-1]
        if not trail.existed:
            value_at(state, owner, path)  # refuses the path, with a suggestion
        views = entry_views(viewpoint, (step.placed for step in steps), lambda _: (), scattered=True)
        reasons = [Reason(view, *step[1:]) for view, step in zip(views, steps, strict=True)]
        _, left, value = follow(_view(state, owner), path)
        name = state.name(owner) if owner else state.title
        coins = coins_of(state) if path == "purse" else None
        return Reasons(name, path, None if left else value, coins, reasons)


def _owner(viewpoint: Viewpoint, name: str) -> int:
    with suppress(Missing):
        if read_owner(name, viewpoint.state) is None:
            return TABLE
    return viewpoint.character(name).require_seen().id


def _view(state: State, owner: int) -> Any:
    return NO_LOOT | own_view(state, state.character(owner) if owner else None)


def _with(view: Any, keys: Keys, value: Any) -> Any:
    """A copy with another value at one place."""
    if not keys:
        return value
    changed = {**view, keys[0]: _with(view.get(keys[0]), keys[1:], value)}
    return {key: each for key, each in changed.items() if each != ABSENT}


class _Trail:
    """Starts from the value as it stands and takes back each delta, so that the last few cost only the last few."""

    def __init__(self, viewpoint: Viewpoint, owner: int, path: str) -> None:
        self._viewpoint, self._owner, self._path = viewpoint, owner, path
        seen = screened(viewpoint.viewer, viewpoint.last_state(viewpoint.viewer))
        self._view = ABSENT if owner and seen.characters[owner].unseen else _view(seen, owner)
        self.existed = False

    def _value(self) -> Any:
        _, left, value = follow(self._view, self._path)
        self.existed |= not left
        return None if left else value

    def backward(self) -> Iterator[_Step]:
        viewpoint, history, wanted = self._viewpoint, self._viewpoint.history, dotted(self._path)

        @cache
        def bears_on_it(keys: Keys) -> bool:
            return not keys or wanted.startswith(path := dotted(".".join(keys))) or path.startswith(wanted)

        after, added = self._value(), history.block_of_row(history.order.row_of(self._owner))
        for index in tracked(history.blocks_over(viewpoint.positions, backward=True), "Comparing sheets"):
            for position, deltas in reversed(viewpoint.books.deltas(index, self._owner).items()):
                relevant = [delta for delta in deltas if bears_on_it(delta.keys)]
                if not relevant or position not in viewpoint.positions:
                    continue
                for delta in reversed(relevant):
                    self._view = _with(self._view, delta.keys, delta.before)
                before = self._value()
                blank = before is None and after in (0, {}, [])
                if before != after and not blank and viewpoint.sees(placed := history.placed_at(position)):
                    yield _Step(placed, before, after, all(delta.lapsed for delta in relevant))
                after = before
            if self._owner and index <= added:
                return
