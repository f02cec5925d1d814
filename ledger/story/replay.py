"""Folding entries into state. Nothing here rolls or decides, so mending a rule cannot rewrite what was played."""

from collections.abc import Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from ledger.model.audience import EVERYONE, Secret
from ledger.model.events import ANSWERS, Event
from ledger.model.registry import event_class
from ledger.model.state import State
from ledger.model.versioned import Fields
from ledger.story.entry import Entry
from ledger.story.secrecy import secret_of

_new, _fill = object.__new__, object.__setattr__


def begin(state: State, entry: Entry) -> None:
    """Take the state to an entry's group and moment."""
    state.entry, timeline = entry.number, state.timeline
    if timeline.others:
        state.enter(entry.group)
    if entry.pin is not None or entry.span is not None:
        state.pass_time(entry.pin, entry.span, entry.inside)


def stamp(state: State, entry: Entry) -> Secret | None:
    """Settle whether what the entry makes is secret."""
    secret = secret_of(entry, state)
    state.secret = secret is not None and not state.knowledge.knows(EVERYONE, entry.number, secret)
    return secret


def finish(state: State, entry: Entry, secret: Secret | None) -> None:
    """Note what later entries need to know of this one."""
    if secret is not None and entry.consequences:
        state.knowledge.secrets[entry.number] = secret
    if (timeline := state.timeline).others:
        if timeline.in_session and entry.consequences and timeline.group not in timeline.took_part:
            timeline.took_part += (timeline.group,)
        for character in map(state.character, entry.cast):
            if character.npc:
                character.met_at = max(
                    timeline.now, timeline.now if character.met_at is None else character.met_at
                )
                if not state.secret and timeline.chapter not in character.met_in:
                    character.met_in.append(timeline.chapter)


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
    secret = stamp(state, entry)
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
    if secret is not None or state.timeline.others:
        finish(state, entry, secret)


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    state = state or State()
    for entry in entries:
        apply(state, entry)
    state.clamped.clear()
    return state
