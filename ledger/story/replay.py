"""Folding entries into state. Nothing here rolls or decides, so mending a rule cannot rewrite what was played."""

from collections.abc import Iterable

from ledger.model.audience import EVERYONE, Secret
from ledger.model.events import ANSWERS
from ledger.model.registry import event_class
from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.story.secrecy import secret_of


def begin(state: State, entry: Entry) -> None:
    """Take the state to an entry's group and moment."""
    state.entry, state.secret, timeline = entry.number, False, state.timeline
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
    if secret is not None and entry.events:
        state.knowledge.secrets[entry.number] = secret
        state.knowledge.confide(secret.known_to or ())
    if (timeline := state.timeline).others:
        if timeline.in_session and entry.consequences and timeline.group not in timeline.took_part:
            timeline.took_part += (timeline.group,)
        for character in map(state.character, entry.cast):
            if character.npc and (character.met_at is None or character.met_at < timeline.now):
                character.met_at = timeline.now


def apply(state: State, entry: Entry) -> None:
    begin(state, entry)
    secret = stamp(state, entry)
    for name, version, fields in entry.events:
        if name not in ANSWERS:
            event_class(name).restore(version, fields).apply(state)
    if secret is not None or state.timeline.others:
        finish(state, entry, secret)


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    state = state or State()
    for entry in entries:
        apply(state, entry)
    state.clamped.clear()
    return state
