"""Folding entries into state. Nothing here rolls or decides, so mending a rule cannot rewrite what was played."""

from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from ledger.kernel.events import ANSWERS, Event, event_class
from ledger.kernel.state import State
from ledger.story.entry import Entry, Json

_kinds: dict[str, type[Event]] = {}
# The version, class and defaults of each event whose fields are all scalars.
# Those were validated when they were stored, and come out of JSON the same.
_plain: dict[str, tuple[int, type[Event], Json]] = {}
_UNKNOWN: tuple[int, type[Event], Json] = (0, Event, {})
_new, _fill = object.__new__, object.__setattr__


def begin(state: State, number: int, effects: Json) -> None:
    """Take the state to an entry's moment."""
    state.entry = number
    secret = "secret" in effects
    if "cast" in effects:
        characters = state.characters
        for who in effects["cast"]:
            secret = (characters[who] if who in characters else state.character(who)).secret or secret
    state.secret = secret
    if "pin" in effects or "span" in effects:
        state.pass_time(effects.get("pin"), effects.get("span"), "inside" in effects)


def _is_scalar(annotation: Any) -> bool:
    shape, inner = get_origin(annotation), get_args(annotation)
    if shape in (Union, UnionType):
        return all(map(_is_scalar, inner))
    return shape is Literal or annotation in (int, str, bool, NoneType)


def _learn(name: str) -> type[Event]:
    kind = _kinds[name] = event_class(name)
    fields = kind.model_fields
    if all(_is_scalar(field.annotation) for field in fields.values()):
        defaults = {key: field.default for key, field in fields.items() if not field.is_required()}
        _plain[name] = kind.stored_version, kind, defaults
    return kind


def apply(state: State, entry: Entry) -> None:
    _fold((entry,), state)


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    state = state or State()
    _fold(entries, state)
    state.clamped.clear()
    return state


def _fold(entries: Iterable[Entry], state: State) -> None:
    for entry in entries:
        effects = entry.effects
        begin(state, entry.number, effects)
        for name, version, fields in effects["events"]:
            if name in ANSWERS:
                continue
            plain_version, kind, defaults = _plain.get(name, _UNKNOWN)
            if version == plain_version:
                # Building it without pydantic is what makes a full replay quick.
                event = _new(kind)
                _fill(event, "__dict__", defaults | fields if defaults else fields)
                event.apply(state)
            else:
                (_kinds.get(name) or _learn(name)).restore(version, fields).apply(state)


class Desk:
    """A state on which an entry can be tried and taken back.

    Copying the state for every entry would be slow, so a second state trails behind and catches up
    only when something has to be taken back. The state that it is given is never changed.
    """

    def __init__(self, state: State) -> None:
        self._settled = self._given = state
        self._since: list[Entry] = []
        self._state: State | None = None

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = self.settled()
        return self._state

    def settled(self) -> State:
        """A copy of the state without the entry that is being tried."""
        if self._since:
            own = self._settled.clone() if self._settled is self._given else self._settled
            self._settled = replay(self._since, own)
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
