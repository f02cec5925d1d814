"""Folding entries into state. Nothing here rolls or decides, so mending a rule cannot rewrite what was played."""

from collections.abc import Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from ledger.model.events import ANSWERS, Event
from ledger.model.registry import event_class
from ledger.model.state import State
from ledger.model.versioned import Fields
from ledger.story.entry import Entry

_new, _fill = object.__new__, object.__setattr__


def begin(state: State, entry: Entry) -> None:
    """Take the state to an entry's moment."""
    state.entry = entry.number
    secret, characters = entry.secret, state.characters
    for who in entry.cast:
        secret = (characters[who] if who in characters else state.character(who)).secret or secret
    state.secret = secret
    if entry.pin is not None or entry.span is not None:
        state.pass_time(entry.pin, entry.span, entry.inside)


def _is_scalar(annotation: Any) -> bool:
    shape, inner = get_origin(annotation), get_args(annotation)
    if shape in (Union, UnionType):
        return all(map(_is_scalar, inner))
    return shape is Literal or annotation in (int, str, bool, NoneType)


@cache
def _recipe(name: str) -> tuple[type[Event], Fields | None]:
    """An event's class, with its defaults if all its fields are scalars."""
    fields = (kind := event_class(name)).model_fields
    if not all(_is_scalar(field.annotation) for field in fields.values()):
        return kind, None
    return kind, {key: field.default for key, field in fields.items() if not field.is_required()}


def apply(state: State, entry: Entry) -> None:
    begin(state, entry)
    for name, version, fields in entry.events:
        if name in ANSWERS:
            continue
        kind, defaults = _recipe(name)
        if defaults is None or version != kind.stored_version:
            kind.restore(version, fields).apply(state)
        else:
            # Scalars were validated when stored, and come out of JSON the same. Doing it again costs a sixth more.
            event = _new(kind)
            _fill(event, "__dict__", defaults | fields if defaults else fields)
            event.apply(state)


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    state = state or State()
    for entry in entries:
        apply(state, entry)
    state.clamped.clear()
    return state
