"""A viewer's books: the fold of the entries that they know, each as it was played."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from ledger.base.errors import Missing
from ledger.base.progress import tracked
from ledger.core.characters import SheetOpened
from ledger.core.sessions import SessionEnded, SessionStarted
from ledger.model import registry
from ledger.model.audience import Knowledge
from ledger.model.commands import Adjusting
from ledger.model.events import ANSWERS
from ledger.model.state import State
from ledger.model.visibility import GM, Viewer
from ledger.store.index.blocks import PlacedEntry
from ledger.store.index.history import Folded, History
from ledger.story.decide import decide_again
from ledger.story.deltas import Delta, DeltaTracker
from ledger.story.entry import Entry
from ledger.story.replay import apply, begin, finish, replay, stamp

Deltas = dict[int, list[Delta]]  # by position
_SESSION_EDGES = (SessionStarted.stored_name, SessionEnded.stored_name)


class Cut(NamedTuple):
    """A date cuts each group's story by its own clock, so entries before it may follow some that are after it."""

    moment: int
    start: int  # the position of the first entry after it


class Books:
    """What the viewer knows is judged by `truth`, the GM's state at the point from which they look back."""

    def __init__(
        self, history: History, viewer: Viewer = GM, truth: State | None = None, cut: Cut | None = None
    ) -> None:
        self.history, self.viewer, self._cut = history, viewer, cut
        self._knowledge = truth.knowledge if truth else Knowledge()
        self.unheard = viewer.unheard(truth) if truth else ()

    def knows(self, placed: PlacedEntry, *, backstage: bool = True) -> bool:
        """What is `backstage` is in their books, since it may bear on their sheets, but not in their log."""
        if (who := self.viewer.who) is None or not (placed.secret or placed.chapter or placed.backstage):
            return True
        hidden = self.is_unheard(placed) or (placed.backstage and not backstage)
        if hidden and not self._knowledge.is_confided(who, placed.number, placed.secret):
            return False
        return self._knowledge.knows(who, placed.number, placed.secret)

    def is_unheard(self, placed: PlacedEntry) -> bool:
        return placed.chapter in self.unheard and all(part[0] in self.unheard for part in placed.parts)

    def knows_all(self, refs: Sequence[int]) -> bool:
        return (who := self.viewer.who) is None or all(self._knowledge.knows_of(who, ref) for ref in refs)

    @cached_property
    def _grounds(self) -> list[tuple[int, str]]:
        """All that makes one telling of the viewer's differ from another, each with the first block that it bears on."""
        history, who, told = self.history, self.viewer.who, self._knowledge.told
        facts = [
            (number, f"told {number} {told[number] if who is None else who}")
            for number in sorted(told)
            if who is None or self._knowledge.was_told(who, number)
        ]
        facts += [(abs(chapter), f"unheard {chapter}") for chapter in self.unheard]
        found = [(history.block_of_row(history.order.row_of(number)), fact) for number, fact in facts]
        return found + (
            [(history.block_at(self._cut.start), f"until {self._cut.moment}")] if self._cut else []
        )

    def key(self, index: int) -> str:
        """Names a block's pieces, so that a reveal or a meeting makes those that it outdates be told again."""
        facts = " ".join(fact for block, fact in self._grounds if block <= index)
        return f"{self.viewer.key} {sha256(facts.encode()).hexdigest()[:16] if facts else ''}"

    def are_true_through(self, index: int) -> bool:
        """Whether they are the GM's own, to the end of a block."""
        if index < 0:
            return True
        block = self.history.blocks[index]
        return (self.viewer == GM or block.is_open) and not (self._cut and self._cut.start < block.stop)

    def state_at(self, position: int) -> State:
        """After so many entries. It must not be changed, since the next question may start from it."""
        history = self.history
        index = history.block_at(position)
        true = self.are_true_through(min(index, len(history.blocks) - 1))
        telling = index, "" if true else self.key(index)
        last = history.last_folded.get(self.viewer.key)
        if not last or last.telling != telling or last.position > position:
            last = Folded(telling, history.start_of(index), self._state_before(index))
        state, rest = last.state, range(last.position, position)
        if rest and true:
            state = replay(history.entries_at(rest), state.clone())
        elif rest:
            self._fold(state := state.clone(), history.placed_over(rest), history.entries_at(rest))
        history.last_folded[self.viewer.key] = Folded(telling, position, state)
        return state

    def _state_before(self, index: int) -> State:
        history, start, data = self.history, index, None

        def piece(block: int) -> tuple[str, str]:
            return history.blocks[block].key, f"books {self.key(block)}"

        while not self.are_true_through(start - 1) and not (data := history.pieces.get(piece(start - 1))):
            start -= 1
        state = State.restore(data, registry.part_class) if data else history.state_before(start)
        for block in tracked(range(start, index), "Reading the journal"):
            self._fold(state, history.placed(block), history.entries_of(block))
            history.pieces.put(piece(block), to_json(state))
        return state

    def _fold(self, state: State, places: Iterable[PlacedEntry], entries: Iterable[Entry]) -> None:
        for placed, entry in zip(places, entries, strict=True):
            for known in self._as_known(placed, entry, state):
                self._apply(state, known)
        state.clamped.clear()

    def _as_known(self, placed: PlacedEntry, entry: Entry, state: State) -> Iterator[Entry]:
        """As much of an entry as goes into these books."""
        if self._cut and placed.moment > self._cut.moment:
            return
        if self._cut and placed.session is not None:
            state.timeline.session = placed.session - (entry.session_edge == "start")
        elsewhere = placed.chapter in self.unheard
        if elsewhere:  # they have not followed that group's clock
            pin = placed.moment if entry.group in state.timeline.others and not placed.parts else None
            entry = replace(entry, pin=pin, span=None, inside=False)
        if self.knows(placed):
            for who in entry.cast:
                yield from self._introduction(who, placed) if who not in state.characters else ()
            for subject in entry.about:
                yield from (
                    self._first_heard(-subject, placed) if subject < 0 and not state.has(subject) else ()
                )
            if self.viewer != GM and _adjusts(entry):
                # Its events set the true totals, so the same change is made to the values that they know.
                again = decide_again(state.clone(), entry)
                entry = replace(entry, events=again.events if isinstance(again, Entry) else ())
            if placed.veils:
                veiled = [index for index, refs in placed.veils if not self.knows_all(refs)]
                entry = replace(
                    entry, events=[event for at, event in enumerate(entry.events) if at not in veiled]
                )
            yield entry
        elif elsewhere:
            if edges := [event for event in entry.events if event[0] in _SESSION_EDGES]:
                yield replace(entry, events=edges, pin=None)
        else:
            events = [event for event in entry.events if registry.event_class(event[0]).public]
            if events or entry.pin is not None or entry.span is not None:
                yield replace(entry, events=events)

    def _first_heard(self, number: int, naming: PlacedEntry) -> Iterator[Entry]:
        """A place or thing that another group found first comes in by its name alone."""
        order, viewer = self.history.order, self.viewer.who
        if not order.absence(number) and (viewer is None or self._knowledge.knows_of(viewer, number)):
            (entry,) = order.numbered([number])
            yield replace(entry, events=entry.creations, cast=(), pin=None, inside=False, group=naming.group)

    def _introduction(self, who: int, meeting: PlacedEntry) -> Iterator[Entry]:
        """An NPC whom another group met first comes into the books, with their sheet, when this one meets them."""
        history, viewer = self.history, self.viewer.who
        for placed in history.placed_over(range(history.position_of(who), meeting.position)):
            if who in placed.involved and (
                placed.number == who or registry.command_class(placed.kind).opens_sheet
            ):
                (entry,) = history.order.numbered([placed.number])
                known = viewer is None or self._knowledge.knows(viewer, placed.number, placed.secret)
                if placed.number == who and not (known and entry.request.fields.get("npc")):
                    return
                if known:
                    yield replace(entry, pin=None, inside=False, group=meeting.group)

    def _apply(self, state: State, entry: Entry) -> None:
        """An event may stand on what these books lack. Then it gets a blank sheet, or else does nothing."""
        begin(state, entry)
        if self.viewer == GM and self._cut:
            entry = replace(entry, cast=[who for who in entry.cast if who in state.characters])
        secret = stamp(state, entry) if self.viewer == GM else None
        for name, version, fields in entry.events:
            if name not in ANSWERS:
                event = registry.restore_event(name, version, fields)
                try:
                    event.apply(state)
                except Missing:
                    if (game := registry.game_of(name)) and (who := fields.get(event.subject_field)):
                        with suppress(Missing):
                            SheetOpened(who=who, game=game).apply(state)
                            event.apply(state)
        if self.viewer == GM:
            finish(state, entry, secret)

    def deltas(self, index: int, only: int | None = None) -> Deltas:
        """What each entry of a block changed. One owner's are far quicker to work out, and to read."""
        history, true = self.history, self.are_true_through(index)
        everyones = f"deltas {self.viewer.key if true else self.key(index)}"

        def work_out() -> object:
            if only is not None and (data := history.pieces.get((history.blocks[index].key, everyones))):
                return [row for row in from_json(data) if row[1] == only]
            state = self._state_before(index)
            tracker = DeltaTracker(state, self.viewer, only, apply if true else self._apply)
            return [
                (placed.position, *delta)
                for placed, entry in zip(history.placed(index), history.entries_of(index), strict=True)
                for known in ([entry] if true else self._as_known(placed, entry, state))
                for delta in tracker.follow(known)
            ]

        return history.piece(
            index, everyones if only is None else f"{everyones} {only}", work_out, _by_position
        )

    def deltas_at(self, position: int) -> Sequence[Delta]:
        return self.deltas(self.history.block_at(position)).get(position, ())


def _adjusts(entry: Entry) -> bool:
    # The text comes first, since asking for a command's class imports its topic.
    if '"changes"' not in entry.request_text:
        return False
    return issubclass(entry.traits, Adjusting) and bool(entry.request.fields.get("changes"))


def _by_position(rows: list[Any]) -> Deltas:
    found: Deltas = {}
    for row in rows:
        found.setdefault(row[0], []).append(Delta.read(row[1:]))
    return found
