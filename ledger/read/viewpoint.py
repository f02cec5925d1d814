"""A point from which to read the campaign: now or earlier, as the GM, the players or one character."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from ledger.base.actions import Action
from ledger.base.calendars import DAY, day_start
from ledger.base.calendars.dates import Stated
from ledger.base.calendars.spans import months_and_seconds
from ledger.base.errors import BadInput, Missing
from ledger.base.results import Result
from ledger.model.commands import CommandModel
from ledger.model.dates import read_date
from ledger.model.state import Character, State
from ledger.model.visibility import GM, PLAYERS, Viewer, screened
from ledger.store.index.blocks import PlacedEntry
from ledger.store.index.books import Books, Cut
from ledger.store.index.history import History
from ledger.store.index.open_campaign import Snapshot
from ledger.story.chain import Head
from ledger.story.rows import row_at
from ledger.story.secrecy import knows_names


class StoryPoint(NamedTuple):
    """A `DATE`, `SPAN ago`, `session:N` or `entry:N`."""

    date: Stated | None = None
    session: int | None = None
    entry: int | None = None

    @classmethod
    def read(cls, text: str, present: State) -> "StoryPoint":
        found = re.fullmatch(r"(session|entry)\s*[: ]\s*#?(\d{1,12})|#(\d{1,12})", text.strip(), re.I)
        if ago := re.fullmatch(r"(.{1,100}) ago", text.strip(), re.I):
            months, seconds = months_and_seconds(re.sub("^(?i:an?) ", "1 ", ago[1]), present.calendar)
            moment = present.calendar.months_after(present.now, -months) - seconds
            return cls(date=Stated(moment, True) if seconds % DAY else Stated(day_start(moment), False))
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
        self._books: dict[Viewer, Books] = {}
        self._states: dict[Viewer, State] = {}
        self.as_of = None if as_of is None else StoryPoint.read(as_of, latest.state)

    @cached_property
    def history(self) -> History:
        history, number = self.latest.history, self._as_recorded
        if number is None:
            return history
        row = row_at(history.store, number) if 1 <= number <= self.latest.head.number else None
        if row is None:
            raise BadInput(f"There is no entry #{number}. The latest is #{self.latest.head.number}.")
        # The rows of a merge or a rewriting make a story only together.
        row = next((last for last in history.order.merges if last.batch == row.batch), row)
        if row.source.startswith("rewrite"):
            batch, rest = row.batch, history.store.rows(row.number - 1, self.latest.head.number)
            *_, row = takewhile(lambda each: each.batch == batch and each.source.startswith("rewrite"), rest)
        # What the GM has since made secret stays hidden.
        veiled = history.order.made_secret_after(row.number) if self.player else frozenset()
        return history.at(history.store, Head(row.number, row.hash), veiled)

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
            position = history.position_of(point.entry)
            return range(position, position + 1)
        if not (found := history.session_span(point.session or 0)):
            raise BadInput(f"There is no session {point.session}.").offering(
                Action("See the sessions", "session list")
            )
        return found

    def _first_from(self, moment: int) -> int:
        history = self.history
        start = history.start_of(history.first_block(lambda block: block.latest >= moment))
        rest = history.placed_over(range(start, len(history)))
        return next((placed.position for placed in rest if placed.moment >= moment), len(history))

    def _stop_after(self, moment: int) -> int:
        history = self.history
        so_far = range(history.blocks[history.first_block(lambda block: block.earliest > moment)].stop)
        backward = history.placed_over(so_far, backward=True)
        return next((placed.position + 1 for placed in backward if placed.moment <= moment), 0)

    def reached(self, placed: PlacedEntry) -> bool:
        """A date cuts each group's story by its own clock."""
        return self.as_of is None or self.as_of.date is None or placed.moment <= self.as_of.date.last

    def sees(self, placed: PlacedEntry) -> bool:
        return self.reached(placed) and (not self.player or self.books.knows(placed, backstage=False))

    def as_seen(self, placed: PlacedEntry) -> PlacedEntry:
        """An entry that the viewer sees, without the parts of it that they do not."""
        if self.viewer.who is None or not (placed.note_refs or placed.veils or placed.parts):
            return placed
        books = self.books
        placed = placed._replace(veils=[veil for veil in placed.veils if not books.knows_all(veil[1])])
        if not knows_names(self.viewer.who, placed.note_refs, self.true_state):
            placed = placed._replace(note=None, caption=None)
        for chapter, group, moment, members in placed.parts:
            if chapter in books.unheard:
                placed = placed._replace(involved=[who for who in placed.involved if who not in members])
            elif placed.chapter in books.unheard:
                placed = placed._replace(chapter=chapter, group=group, moment=moment)
        return placed

    def seen(self, positions: range | None = None, *, backward: bool = False) -> Iterator[PlacedEntry]:
        """The entries that the viewer may see, up to this point."""
        whole = self.positions
        positions = whole if positions is None else range(positions.start, min(positions.stop, whole.stop))
        return self.among(self.history.placed_over(positions, backward=backward))

    def entry(self, number: int) -> PlacedEntry | None:
        """One that the viewer may not see is as one that is not in the story."""
        if self.history.order.absence(number):
            return None
        return next(self.seen(self.span_of(StoryPoint(entry=number))), None)

    def among(self, placed: Iterable[PlacedEntry]) -> Iterator[PlacedEntry]:
        return map(self.as_seen, filter(self.sees, placed))

    @cached_property
    def _cut(self) -> Cut | None:
        if self.as_of is None or self.as_of.date is None:
            return None
        first = self._first_from(self.as_of.date.last + 1)
        return Cut(self.as_of.date.last, first) if first < self.positions.stop else None

    def books_of(self, viewer: Viewer) -> Books:
        if viewer not in self._books:
            self._books[viewer] = Books(self.history, viewer, self.true_state, self._cut)
        return self._books[viewer]

    @property
    def books(self) -> Books:
        return self.books_of(self.viewer)

    @cached_property
    def _last_true_state(self) -> State:
        if (self.as_of, self._as_recorded) == (None, None):
            return self.latest.state
        return Books(self.history, cut=self._cut).state_at(self.positions.stop)

    def last_state(self, viewer: Viewer) -> State:
        """A viewer's books just after the last entry."""
        if viewer not in self._states:
            stop = self.positions.stop
            shared = viewer == GM or self.books_of(viewer).are_true_through(self.history.block_at(stop - 1))
            self._states[viewer] = self._last_true_state if shared else self.books_of(viewer).state_at(stop)
        return self._states[viewer]

    def _brought_up(self, state: State, viewer: Viewer) -> State:
        """To the date asked for, and to the clock of the group in play or of the viewer's own."""
        if self.as_of is not None and self.as_of.date is not None:
            state = state.clone()
            # Nothing happened since the last entry, but what has run out by that date is gone.
            for group in state.timeline.clocks:
                state.enter(group)
                state.pass_time(self.as_of.date.moment, None, False)
        return state.entered(viewer.group(state))

    @cached_property
    def true_state(self) -> State:
        return self._brought_up(self._last_true_state, GM)

    @cached_property
    def state(self) -> State:
        """What the viewer may see."""
        if self.player:
            return self.state_of(None)

        @cache
        def books_of(who: int) -> State:
            return self._brought_up(self.last_state(Viewer(who)), PLAYERS)

        return self.true_state.model_copy(update={"books_of": books_of})

    def state_of(self, group: str | None) -> State:
        """The same, by a group's clock."""
        if not self.player:
            return self.state.entered(group or "")
        books = self._brought_up(self.last_state(self.viewer), self.viewer)
        state = screened(self.viewer, books.entered(group or ""))
        state.knowledge = self.true_state.knowledge  # so that their own secrets can be marked
        return state

    @property
    def is_past(self) -> bool:
        return bool(self.as_of or self._as_recorded)

    @cached_property
    def present(self) -> "Viewpoint":
        return Viewpoint(self.latest, viewer=self.viewer)

    def character(self, name: str) -> Character:
        """Found by the name that they had then or have now."""
        try:
            return self.state.called(name)
        except Missing:
            if not self.is_past:
                raise
        if (who := self.present.state.called(name).id) not in self.state.characters:
            raise Missing(f"{name} had not joined the campaign by then. They were added by #{who}.")
        return self.state.characters[who]


class Reading(CommandModel):
    """A command that reads the campaign from a viewpoint."""

    takes = "reading"
    in_scripts = True

    def read(self, viewpoint: Viewpoint) -> Result:
        raise NotImplementedError
