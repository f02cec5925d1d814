"""A point from which to read the campaign: now or earlier, as the GM, the players or one character."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import ClassVar, NamedTuple

from ledger.base.errors import BadInput, Missing
from ledger.base.names import find
from ledger.base.results import Result
from ledger.calendars.dates import Stated
from ledger.index.blocks import PlacedEntry
from ledger.index.history import History
from ledger.index.open_campaign import Snapshot
from ledger.journal.chain import Head
from ledger.journal.store import row_at
from ledger.model.commands import CommandModel
from ledger.model.dates import read_date
from ledger.model.state import Character, State
from ledger.model.visibility import GM, Viewer, visible_to
from ledger.story.entry import Entry
from ledger.story.replay import apply


class StoryPoint(NamedTuple):
    """A `DATE`, `session:N` or `entry:N`."""

    date: Stated | None = None
    session: int | None = None
    entry: int | None = None

    @classmethod
    def read(cls, text: str, present: State) -> "StoryPoint":
        found = re.fullmatch(r"(session|entry)\s*[: ]\s*#?(\d{1,12})|#(\d{1,12})", text.strip(), re.I)
        if found is None:
            return cls(date=read_date(text, present))
        number = int(found[2] or found[3])
        return cls(session=number) if (found[1] or "").lower() == "session" else cls(entry=number)


class Viewpoint:
    def __init__(
        self,
        latest: Snapshot,
        as_of: str | None = None,
        as_recorded: int | None = None,
        viewer: Viewer = GM,
    ) -> None:
        self.latest, self.viewer, self.player = latest, viewer, viewer != GM
        self._as_recorded = as_recorded
        self.as_of = None if as_of is None else StoryPoint.read(as_of, latest.state)

    @cached_property
    def history(self) -> History:
        history, number = self.latest.history, self._as_recorded
        if number is None:
            return history
        row = row_at(history.store, number) if 1 <= number <= self.latest.head.number else None
        if row is None:
            raise BadInput(f"There is no entry #{number}. The latest is #{self.latest.head.number}.")
        # The rows of a rewriting make a story only together.
        while (
            row.source.startswith("rewrite")
            and number < self.latest.head.number
            and (later := row_at(history.store, number + 1))
            and later.batch == row.batch
        ):
            row, number = later, number + 1
        # What the GM has since made secret stays hidden.
        veiled = history.order.made_secret_after(number) if self.player else frozenset()
        return history.at(history.store, Head(number, row.hash), veiled)

    @cached_property
    def positions(self) -> range:
        """Those of the story up to this point."""
        if self.as_of is None:
            return range(len(self.history))
        stop = self.span_of(self.as_of).stop
        if not stop:
            began = self.latest.state.calendar.when(self.history.placed_at(0).moment)
            raise BadInput(f"The campaign began later, on {began}.")
        return range(stop)

    def span_of(self, point: StoryPoint) -> range:
        """The positions of the entries at a point. For a date there may be none, or other groups' among them."""
        history = self.history
        if point.date:
            return range(self._first_from(point.date.moment), self._stop_after(point.date.last))
        if point.entry is not None:
            if absence := history.order.absence(point.entry):
                raise BadInput(f"{absence} To see the journal as it was then, use --as-recorded.")
            index = history.block_of_row(history.order.row_of(point.entry))
            position = next(each.position for each in history.placed(index) if each.number == point.entry)
            return range(position, position + 1)
        if not (found := self.session_span(point.session or 0)):
            raise BadInput(f"There is no session {point.session}. session list shows them.")
        return found

    def session_span(self, session: int) -> range:
        history = self.history
        first = history.first_block(lambda block: block.session >= session)
        last = history.first_block(lambda block: block.session > session)
        within = [
            each.position
            for index in range(first, last + 1)
            for each in history.placed(index)
            if each.session == session
        ]
        return range(within[0], within[-1] + 1) if within else range(0)

    def _first_from(self, moment: int) -> int:
        history = self.history
        rest = range(
            history.start_of(history.first_block(lambda block: block.latest >= moment)), len(history)
        )
        return next(
            (each.position for each in history.placed_over(rest) if each.moment >= moment), len(history)
        )

    def _stop_after(self, moment: int) -> int:
        history = self.history
        so_far = range(history.blocks[history.first_block(lambda block: block.earliest > moment)].stop)
        return next(
            (
                each.position + 1
                for each in history.placed_over(so_far, backward=True)
                if each.moment <= moment
            ),
            0,
        )

    @cached_property
    def _unheard(self) -> Sequence[int]:
        return self.viewer.unheard(self.true_state)

    def reached(self, placed: PlacedEntry) -> bool:
        """A date cuts each group's story by its own clock."""
        return self.as_of is None or self.as_of.date is None or placed.moment <= self.as_of.date.last

    def sees(self, placed: PlacedEntry) -> bool:
        if not self.reached(placed):
            return False
        who = self.viewer.who
        if who is None or not (placed.secret or placed.backstage or placed.chapter):
            return True
        return knows_entry(who, placed, self.true_state, self._unheard)

    def seen(self, positions: range | None = None, *, backward: bool = False) -> Iterator[PlacedEntry]:
        """The entries that the viewer may see, up to this point."""
        positions = (
            self.positions
            if positions is None
            else range(positions.start, min(positions.stop, self.positions.stop))
        )
        return filter(self.sees, self.history.placed_over(positions, backward=backward))

    @cached_property
    def last_state(self) -> State:
        """Just after the last entry."""
        if (self.as_of, self._as_recorded) == (None, None):
            return self.latest.state
        return self.history.state_at(self.positions.stop)

    @cached_property
    def true_state(self) -> State:
        """With the clock of the group in play, or of the viewer's own."""
        state = self.last_state
        if self.as_of is not None and self.as_of.date is not None:
            state = self._cut_at(self.as_of.date)
        return state.entered(self.viewer.group(state))

    def _cut_at(self, date: Stated) -> State:
        history, first = self.history, self._first_from(date.last + 1)
        if first >= self.positions.stop:
            state = self.last_state.clone()
        else:
            state, rest = history.state_at(first), range(first, self.positions.stop)
            for placed in history.placed_over(rest):
                _follow_in_part(
                    state, history.order.numbered([placed.number])[0], placed, self.reached(placed)
                )
        # Nothing happened since the last entry, but what has run out by that date is gone.
        for group in state.timeline.clocks:
            state.enter(group)
            state.pass_time(date.moment, None, False)
        return state

    @cached_property
    def state(self) -> State:
        """What the viewer may see."""
        return visible_to(self.viewer, self.true_state)

    def character(self, name: str) -> Character:
        """Found by the name that they had then or have now."""
        known = {
            each.name: each.id
            for state in (visible_to(self.viewer, self.latest.state), self.state)
            for each in state.characters.values()
            if not (self.player and each.secret)
        }
        who = find(known, name, "character", "" if known else "Add one with: character add NAME")
        if who not in self.state.characters:
            raise Missing(f"{name} had not joined the campaign by then. They were added by #{who}.")
        return self.state.characters[who]


def knows_entry(who: int, placed: PlacedEntry, state: State, unheard: Sequence[int] = ()) -> bool:
    knowledge, secret = state.knowledge, placed.secret
    if (placed.backstage or placed.chapter in unheard) and not knowledge.is_confided(
        who, placed.number, secret
    ):
        return False
    return knowledge.knows(who, placed.number, secret)


def _follow_in_part(state: State, entry: Entry, placed: PlacedEntry, reached: bool) -> None:
    """An NPC whom one group met after the date may have been met by another before it."""
    traits = entry.traits
    introduces = (traits.claims_name or traits.opens_sheet) and not any(
        map(state.timeline.members.get, entry.cast)
    )
    if reached or (introduces and (entry.cast or getattr(entry.command, "npc", False))):
        with suppress(Missing):
            apply(state, entry if reached else entry.pinned(None, False))
    if reached and placed.session is not None:
        state.timeline.session = placed.session


class Reading(CommandModel):
    """A command that reads the campaign from a viewpoint."""

    takes = "reading"
    in_scripts = True
    # A person at a terminal gets only the latest entries, unless one of these fields is given.
    brief_unless: ClassVar[tuple[str, ...]] = ()

    def read(self, viewpoint: Viewpoint) -> Result:
        raise NotImplementedError
