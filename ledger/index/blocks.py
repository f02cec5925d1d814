"""What is known of a block of the story, and how it is projected from the block's entries."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from pydantic_core import from_json, to_json

from ledger.calendars.calendar import Calendar
from ledger.model import registry
from ledger.model.commands import Typed
from ledger.model.params import params_of
from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.story.replay import apply
from ledger.story.secrecy import Secrecy
from ledger.syntax.titles import marked_title


class Block(NamedTuple):
    """The entries told at a run of journal rows, and how the story stands after them."""

    key: str  # random, so that pieces of an earlier telling are never taken for its own
    row: int  # its last
    stop: int  # how many entries the story has had by then
    moment: int
    session: int
    in_span: bool
    secrets: int


class PlacedEntry(NamedTuple):
    """An entry's place in the story, and all that a filter asks of it."""

    position: int
    number: int
    moment: int
    session: int | None
    kind: str
    recorded: str
    involved: Sequence[int]
    secret: bool  # marked so, or naming a secret character or thing
    hidden: bool  # from players: secret, or only of NPCs' sheets
    notes: Sequence[str]


class Heading(NamedTuple):
    title: str  # with marks for characters
    gm_words: str  # what else was typed with it, which players do not see


class Checkpoint(NamedTuple):
    state: State
    secrecy: Secrecy

    @classmethod
    def read(cls, data: bytes) -> "Checkpoint":
        things, _, state = data.partition(b"\n")
        return cls(State.restore(state, registry.part_class), Secrecy(map(tuple, from_json(things))))

    def data(self) -> bytes:
        return to_json(self.secrecy.things) + b"\n" + to_json(self.state)

    def follow(self, entries: Iterable[Entry], position: int) -> list[PlacedEntry]:
        """Apply entries, and say where each one fell."""
        state, judge, placed = self.state, self.secrecy.judge, []
        timeline = state.timeline
        for entry in entries:
            involved = entry.involved
            secret, hidden = judge(entry, involved, state)
            under_way = timeline.under_way
            apply(state, entry)
            session = timeline.session_of_entry(under_way)
            facts = entry.kind, entry.recorded, involved, secret, hidden, _notes(entry)
            placed.append(PlacedEntry(position, entry.number, timeline.now, session, *facts))
            position += 1
        state.clamped.clear()
        return placed


@cache
def _narrative_field(kind: str) -> str:
    return "" if registry.game_of(kind) else registry.command_class(kind).narrative_field


def _notes(entry: Entry) -> Sequence[str]:
    field = _narrative_field(entry.kind)
    if not field and '"note":' not in entry.request_text:
        return ()
    request = entry.request
    return [text for text in (request.fields.get(field), request.note) if text]


@cache
def _prose_fields(kind: str) -> list[str]:
    return [param.name for param in params_of(registry.command_class(kind)) if param.kind is Typed.TEXT]


def heading_of(entry: Entry, session: int, calendar: Calendar) -> Heading:
    title, request = marked_title(entry, session, calendar), entry.request
    typed = [request.force, *map(request.fields.get, _prose_fields(entry.kind))]
    return Heading(title, "\n".join(text for text in typed if type(text) is str and text not in title))
