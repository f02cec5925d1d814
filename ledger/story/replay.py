"""Folding entries into state. Nothing here rolls or decides, so mending a rule cannot rewrite what was played."""

from collections.abc import Iterable

from ledger.model.events import ANSWERS
from ledger.model.registry import event_class
from ledger.model.state import State
from ledger.story.entry import Entry


def begin(state: State, entry: Entry) -> None:
    """Take the state to an entry's moment."""
    state.entry = entry.number
    secret, characters = entry.secret, state.characters
    for who in entry.cast:
        secret = (characters[who] if who in characters else state.character(who)).secret or secret
    state.secret = secret
    if entry.pin is not None or entry.span is not None:
        state.pass_time(entry.pin, entry.span, entry.inside)


def apply(state: State, entry: Entry) -> None:
    begin(state, entry)
    for name, version, fields in entry.events:
        if name not in ANSWERS:
            event_class(name).restore(version, fields).apply(state)


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    state = state or State()
    for entry in entries:
        apply(state, entry)
    state.clamped.clear()
    return state
