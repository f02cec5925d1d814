"""Folding entries into state. Nothing here rolls or decides, so mending a rule cannot rewrite what was played."""

from collections.abc import Callable, Iterable
from typing import Any

from ledger.kernel.events import ANSWERS, Event, event_class
from ledger.kernel.state import State
from ledger.story.entry import Entry, Json

# By event name and version: the quickest way from stored fields to the event.
_readers: dict[tuple[str, int], Callable[[Any], Event]] = {}


def begin(state: State, number: int, effects: Json) -> None:
    """Take the state to an entry's moment."""
    state.entry = number
    secret = "secret" in effects
    if not secret and "cast" in effects:
        for who in effects["cast"]:
            secret = state.character(who).secret or secret
    state.secret = secret
    if "pin" in effects or "span" in effects:
        before = state.time.now
        state.time.move(effects.get("pin"), effects.get("span"), "inside" in effects)
        if state.time.now != before:
            state.drop_lapsed()


def _reader(name: str, version: int) -> Callable[[Any], Event]:
    kind = event_class(name)
    kind.model_rebuild()
    current = version == kind.stored_version
    read = (
        kind.__pydantic_validator__.validate_python
        if current
        else lambda fields: kind.restore(version, fields)
    )
    _readers[name, version] = read
    return read


def apply(state: State, entry: Entry) -> None:
    effects = entry.effects
    begin(state, entry.number, effects)
    for name, version, fields in effects["events"]:
        if name not in ANSWERS:
            (_readers.get((name, version)) or _reader(name, version))(fields).apply(state)


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    state = state or State()
    for entry in entries:
        apply(state, entry)
    state.clamped.clear()
    return state


class Desk:
    """A state on which an entry can be tried and taken back.

    Copying the state for every entry would be slow, so a second state trails behind and catches up
    only when something has to be taken back.
    """

    def __init__(self, state: State) -> None:
        self._settled = state.clone()
        self._since: list[Entry] = []
        self._state: State | None = None

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = self.settled()
        return self._state

    def settled(self) -> State:
        """A copy of the state without the entry that is being tried."""
        replay(self._since, self._settled)
        self._since.clear()
        return self._settled.clone()

    def accept(self, entry: Entry) -> None:
        """Keep the entry that was just decided on `state`."""
        self._since.append(entry)

    def trim(self) -> None:
        """Let the trailing state catch up now and then, so that a long walk does not hold every entry."""
        if len(self._since) >= 5_000:
            self.discard()

    def discard(self) -> None:
        self._state = None

    def follow(self, entry: Entry) -> None:
        """Apply an entry as it was played."""
        apply(self.state, entry)
        self.accept(entry)

    def follow_later(self, entry: Entry) -> None:
        """As `follow`, for a state that may never be looked at."""
        self.discard()
        self.accept(entry)
