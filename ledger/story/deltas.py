"""What changed, found by comparing views, so that no game has to describe its own events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ledger.model import registry
from ledger.model.events import ANSWERS
from ledger.model.paths import Keys
from ledger.model.state import State
from ledger.model.views import HOLDINGS, LOOT, View, own_view
from ledger.model.visibility import GM, Viewer, screened
from ledger.story.entry import Entry
from ledger.story.replay import apply

TABLE = 0  # the owner of what is no character's
ABSENT = "\0"  # in place of a value that is not there. No user's text can hold it
_MAY_GO = ("dead",)
NO_LOOT: View = {LOOT: {}}  # so that the last thing to go is told by name
_HOLDINGS_FIRST = dict.fromkeys(HOLDINGS)


class Delta(NamedTuple):
    owner: int
    keys: Keys  # empty where a character first appears
    before: Any
    after: Any
    lapsed: bool = False  # the passing of time did it, before the entry itself

    @classmethod
    def read(cls, row: Sequence[Any]) -> "Delta":
        """From JSON, which has no tuples."""
        return cls(row[0], tuple(row[1]), *row[2:])


def _compare(owner: int, keys: Keys, before: Any, after: Any, lapsed: bool) -> Iterator[Delta]:
    if type(before) is dict and type(after) is dict:
        for key in before | after if keys else _HOLDINGS_FIRST | before | after:
            old, new = before.get(key, ABSENT), after.get(key, ABSENT)
            if old != new:
                yield from _compare(owner, (*keys, key), old, new, lapsed)
    else:
        yield Delta(owner, keys, before, after, lapsed)


def _view(state: State, owner: int, games: set[str] | None = None) -> View | str:
    if owner == TABLE:
        return NO_LOOT | own_view(state, None, games)
    if owner not in state.characters or (character := state.characters[owner]).unseen:
        return ABSENT
    return NO_LOOT | own_view(state, character, games)


def net_deltas(before: State, after: State) -> list[Delta]:
    """Between two states, for those who are in the second."""
    views = ((owner, _view(before, owner), _view(after, owner)) for owner in (TABLE, *after.characters))
    return [
        delta for owner, old, new in views if old != new for delta in _compare(owner, (), old, new, False)
    ]


class DeltaTracker:
    """Applies entries to a state, and tells what each one changes for a viewer, of all or of `only` one owner."""

    def __init__(
        self,
        state: State,
        viewer: Viewer = GM,
        only: int | None = None,
        step: Callable[[State, Entry], None] = apply,
    ) -> None:
        self.state, self._viewer, self._only, self._step = state, viewer, only, step
        self._views: dict[int, Any] = {}

    def follow(self, entry: Entry) -> list[Delta]:
        state, found = self.state, []
        if entry.group in state.timeline.others:
            # What runs at another group's date only goes out of sight, which is no change.
            state.enter(entry.group)
            self._views.clear()
        waits = entry.pin is not None and entry.span is None and not entry.traits.pins_date
        if waits and state.timeline.asked(entry.pin, None) > state.now:
            self._remember(owners := self._owners(None))
            state.pass_time(entry.pin, None, entry.inside)
            found = self._changed(state, owners, None, lapsed=True)
        moves = state.timeline.asked(entry.pin, entry.span) > state.now
        reached, games = (None, None) if moves else _reach(entry)
        self._remember(owners := self._owners(reached))
        self._step(state, entry)
        if entry.number in state.characters and self._only in (None, entry.number):
            self._views[entry.number] = ABSENT
            owners.append(entry.number)
        found += self._changed(after := state.entered(entry.group), owners, games, lapsed=False)
        if after is not state:
            self._views.clear()
        return found

    def _owners(self, reached: Iterable[int] | None) -> list[int]:
        if self._only is not None:
            return [self._only] if reached is None or self._only in reached else []
        return [TABLE, *self.state.characters] if reached is None else list(reached)

    def _remember(self, owners: list[int]) -> None:
        if unknown := [owner for owner in owners if owner not in self._views]:
            seen = screened(self._viewer, self.state)
            self._views |= {owner: _view(seen, owner) for owner in unknown}

    def _changed(self, state: State, owners: list[int], games: set[str] | None, lapsed: bool) -> list[Delta]:
        found: list[Delta] = []
        seen = screened(self._viewer, state) if owners else state
        for owner in dict.fromkeys(owners):
            old = self._views[owner]
            new = _view(seen, owner, games if type(old) is dict else None)
            if type(old) is dict and type(new) is dict:
                new = {key: each for key, each in old.items() if key in new or key not in _MAY_GO} | new
            if old != new:
                found += _compare(owner, (), old, new, lapsed)
                self._views[owner] = new
        return found


def _reach(entry: Entry) -> tuple[list[int] | None, set[str] | None]:
    """The owners and the games whose views an entry's events can change. None is all."""
    everyone, games = False, set()
    for name, _, _ in entry.events:
        if name not in ANSWERS and (kind := registry.event_class(name)).on_sheets:
            everyone |= kind.reaches_others or kind.subject_field not in kind.__pydantic_fields__
            games.add(registry.game_of(name) or "")
    if not games:
        return [], games
    return None if everyone else [TABLE, *entry.involved], None if "" in games else games
