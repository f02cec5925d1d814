"""What is known of a block of the story, and how it is projected from the block's entries."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from pydantic_core import from_json, to_json

from ledger.base.calendars.calendar import Calendar
from ledger.core.checks import Check
from ledger.core.party import SwitchParty
from ledger.core.sessions import GroupEntered
from ledger.model import registry
from ledger.model.audience import Secret
from ledger.model.commands import Typed
from ledger.model.params import params_taking
from ledger.model.state import State
from ledger.model.timeline import MAIN, Timeline
from ledger.story.entry import Entry
from ledger.story.replay import apply
from ledger.story.secrecy import NamedSecrets
from ledger.story.titles import marked_title


class Block(NamedTuple):
    """The entries told at a run of journal rows, and how the story stands after them."""

    key: str  # random, so that pieces of an earlier telling are never taken for its own
    row: int  # its last
    stop: int  # how many entries the story has had by then
    earliest: int  # of the groups' clocks
    latest: int
    session: int
    in_span: bool
    is_open: bool  # every viewer's books are the GM's, up to its end
    confidants: Sequence[int] = ()  # the characters whom its secret entries name as knowing


class PlacedEntry(NamedTuple):
    """An entry's place in the story, and all that a filter asks of it."""

    position: int
    number: int
    moment: int
    session: int | None
    kind: str
    recorded: str
    involved: Sequence[int]
    text: str | None = None  # of a `note`
    note: str | None = None
    gm_note: str | None = None
    secret: Secret | None = None  # from JSON it is a plain list, so it is only ever unpacked
    backstage: bool = False  # it tells only of NPCs' sheets, or is a check
    group: str = MAIN
    chapter: int = 0
    thread: str | None = None
    note_refs: Sequence[int] = ()  # the secret names in its note or caption
    veils: Sequence[tuple[int, Sequence[int]]] = ()  # its events that name secrets, by index, with their refs
    parts: Sequence["Part"] = ()  # of an entry that several groups share
    caption: str | None = None  # a session's title

    @property
    def notes(self) -> list[str]:
        return [words for words in (self.text, self.note) if words]


class Part(NamedTuple):
    """One group's share of an entry. From JSON it is a plain list."""

    chapter: int
    group: str
    moment: int
    members: Sequence[int]


class Heading(NamedTuple):
    title: str  # with marks for characters
    gm_words: str  # what else was typed with it, which players do not see


class Checkpoint(NamedTuple):
    state: State
    named: NamedSecrets

    @classmethod
    def read(cls, data: bytes) -> "Checkpoint":
        named, _, state = data.partition(b"\n")
        things, words = from_json(named)
        return cls(
            State.restore(state, registry.part_class),
            NamedSecrets(((tuple(thing), refs) for thing, refs in things), words),
        )

    def data(self) -> bytes:
        named = list(self.named.things.items()), list(self.named.words.items())
        return to_json(named) + b"\n" + to_json(self.state)

    def follow(self, entries: Iterable[Entry], start: int) -> list[PlacedEntry]:
        """Apply entries, and say where each one fell."""
        (state, named), placed = self, []
        timeline = state.timeline
        for position, entry in enumerate(entries, start):
            involved, under_way = entry.involved, timeline.under_way
            text, note, gm_note, thread = _remarks(entry)
            secret = named.secret_of(entry, involved, thread, state)
            veils = list(named.veils(entry, involved, state)) if named.words else ()
            backstage = _is_backstage(entry, involved, state)
            chapter = (
                timeline.others[entry.group].chapter if entry.group in timeline.others else timeline.chapter
            )
            apply(state, entry)
            if secret:
                named.note(entry, involved, state)
            if chapter and entry.kind == SwitchParty.stored_name:
                chapter = timeline.chapter  # it is told by the clock of the group that it turns to
            placed.append(
                PlacedEntry(
                    position,
                    entry.number,
                    timeline.now,
                    timeline.session_of_entry(under_way),
                    entry.kind,
                    entry.recorded,
                    involved,
                    text,
                    note,
                    gm_note,
                    secret,
                    backstage,
                    timeline.group,
                    chapter,
                    thread,
                    entry.note_refs,
                    veils,
                    _parts(entry, timeline) if chapter else (),
                    entry.caption if under_way != timeline.under_way else None,
                )
            )
        state.clamped.clear()
        return placed


@cache
def _narrative_field(kind: str) -> str:
    return "" if registry.game_of(kind) else registry.command_class(kind).narrative_field


def _is_backstage(entry: Entry, involved: Sequence[int], state: State) -> bool:
    if entry.kind == Check.stored_name:
        return True  # it quotes the GM's books
    if not (entry.cast and state.characters[entry.cast[0]].npc):
        return False
    present = (state.characters[who] for who in involved if who in state.characters)
    return all(each.npc for each in present) and not entry.traits.reveals_no_sheet


def _parts(entry: Entry, timeline: Timeline) -> list[Part]:
    groups = [fields["group"] for name, _, fields in entry.events if name == GroupEntered.stored_name]
    return [
        Part(clock.chapter, group, clock.now, [who for who, own in timeline.members.items() if own == group])
        for group, clock in (timeline.clocks.items() if groups else ())
        if group in groups
    ]


def _remarks(entry: Entry) -> tuple[str | None, str | None, str | None, str | None]:
    field = _narrative_field(entry.kind)
    if not field and 'note":' not in entry.request_text and '"thread":' not in entry.request_text:
        return None, None, None, None  # most entries have none, and need not be parsed
    _, fields, remarks = entry.request
    return fields.get(field), remarks.note, remarks.gm_note, remarks.thread


def heading_of(entry: Entry, session: int, calendar: Calendar) -> Heading:
    title, (_, fields, remarks) = marked_title(entry, session, calendar), entry.request
    prose = (fields.get(each.name) for each in params_taking(entry.traits, Typed.TEXT))
    typed = [remarks.force, remarks.gm_note, *prose]
    return Heading(title, "\n".join(text for text in typed if type(text) is str and text not in title))
