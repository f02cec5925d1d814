"""Folding entries into state. Nothing here rolls or decides, so mending a rule cannot rewrite what was played."""

from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from ledger.kernel.events import ANSWERS, Event, event_class
from ledger.kernel.state import State
from ledger.story.entry import Entry, Json


class _Plain(NamedTuple):
    """An event whose fields are all scalars. They were validated when stored and come out of JSON the same."""

    version: int
    kind: type[Event]
    defaults: Json


_kinds: dict[str, type[Event]] = {}
_plain: dict[str, _Plain] = {}
_new, _fill = object.__new__, object.__setattr__


def begin(state: State, number: int, effects: Json) -> None:
    """Take the state to an entry's moment."""
    state.entry = number
    secret = "secret" in effects
    for who in effects.get("cast", ()):
        secret = (state.characters.get(who) or state.character(who)).secret or secret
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
        _plain[name] = _Plain(kind.stored_version, kind, defaults)
    return kind


def apply(state: State, entry: Entry) -> None:
    effects = entry.effects
    begin(state, entry.number, effects)
    for name, version, fields in effects["events"]:
        plain = _plain.get(name)
        if plain and plain[0] == version:
            # Building it without pydantic is what makes a full replay quick.
            event = _new(plain[1])
            _fill(event, "__dict__", plain[2] | fields)
            event.apply(state)
        elif name not in ANSWERS:
            (_kinds.get(name) or _learn(name)).restore(version, fields).apply(state)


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
