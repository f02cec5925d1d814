"""A stretch of the story with its dates and sessions, and where in it a backdated or moved entry goes."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, cast

from ledger.base.actions import Action
from ledger.base.calendars import DAY, day_start
from ledger.base.calendars.calendar import Calendar
from ledger.base.calendars.dates import Stated
from ledger.base.errors import BadInput, Refused
from ledger.base.names import match
from ledger.model import registry
from ledger.model.events import TimelineEvent
from ledger.model.timeline import Timeline
from ledger.story.entry import Entry

_SESSION = attrgetter("session")


class Place(NamedTuple):
    index: int  # type: ignore[assignment]
    pin: int | None
    inside: bool
    group: str


class Whose(NamedTuple):
    """What says which group an entry belongs to."""

    cast: Sequence[int] = ()
    group: str | None = None  # as the GM gave it

    def pc(self, timeline: Timeline) -> int | None:
        """The PC whose clock it goes by."""
        if named := [who for who in self.cast if who in timeline.members]:
            return named[0]
        if self.group is None:
            return timeline.member_of(timeline.in_play)
        return timeline.member_of(
            match(self.group, timeline.last_members) or timeline.group_called(self.group)
        )

    def group_at(self, timeline: Timeline, pc: int | None = None) -> str:
        group = timeline.group_of(self.cast)
        asked = self.group and match(self.group, timeline.clocks)
        if group and self.group and asked != group:
            timeline.group_called(self.group)
            raise Refused(
                f"This names a character of {group}, not of {asked}. Leave out --group.", "core.two-groups"
            )
        if group is None and self.group and pc is None:
            return timeline.group_called(self.group)
        return group or asked or timeline.members.get(pc or 0, timeline.in_play)


def after(timeline: Timeline, entry: Entry) -> Timeline:
    """Most entries leave the timeline as it was, and share its reading."""
    core = () if registry.game_of(entry.kind) else entry.events
    moves = [each for each in core if issubclass(registry.event_class(each[0]), TimelineEvent)]
    if entry.pin is None and entry.span is None and entry.group not in timeline.others and not moves:
        return timeline
    timeline = timeline.entered(entry.group)
    timeline.move(entry.pin, entry.span, entry.inside)
    for event in moves:
        cast(TimelineEvent, registry.restore_event(*event)).move(timeline, entry.number)
    return timeline


@dataclass(frozen=True)
class Stretch:
    """The story from some entry to its end. `readings[i]` is the timeline before `entries[i]`, or at the end."""

    calendar: Calendar
    entries: list[Entry]
    readings: list[Timeline]
    backward: frozenset[int] = frozenset()  # the entries that would turn the clock back

    @classmethod
    def of(cls, calendar: Calendar, start: Timeline, entries: Sequence[Entry]) -> "Stretch":
        return cls(calendar, [], [start]).spliced(0, 0, entries)

    def spliced(self, start: int, stop: int, new: Sequence[Entry]) -> "Stretch":
        """With other entries in place of some. The clock is worked out again only until it agrees once more."""
        entries = self.entries[:start] + list(new) + self.entries[stop:]
        readings = self.readings[: start + 1]
        backward = set(self.backward).difference(each.number for each in self.entries[start:stop])
        for index in range(start, len(entries)):
            old = index - start - len(new) + stop
            if old >= stop and readings[index] == self.readings[old]:
                readings += self.readings[old + 1 :]
                break
            entry = entries[index]
            backward.discard(entry.number)
            if entry.pin is not None or entry.span is not None:
                runs_backward = readings[index].entered(entry.group).would_run_backward(entry.pin, entry.span)
                backward.update([entry.number] * runs_backward)
            readings.append(after(readings[index], entry))
        return Stretch(self.calendar, entries, readings, frozenset(backward))

    @property
    def first_place(self) -> int:
        """Nothing goes before the entry that starts the campaign."""
        return 1 if self.entries and self.entries[0].number == 1 else 0

    def clock(self, index: int, pc: int | None) -> int:
        """The moment that a PC has reached before the entry at an index."""
        return self.readings[index].clock_of(pc)

    def index_of(self, number: int) -> int:
        return next(index for index, entry in enumerate(self.entries) if entry.number == number)

    def place(self, on: Stated | None, before: int | None, session: int | None, whose: Whose) -> Place:
        if before == 1:
            raise BadInput("Nothing can come before #1, which starts the campaign.")
        places = range(0) if session is None else self._session(session)
        anchor = self.index_of(before) if before is not None else places[-1] if places else len(self.entries)
        # Without a name to go by, it is the entry of whoever was in play there.
        pc = whose.pc(
            self.readings[-1 if whose.group or set(whose.cast) & self.readings[-1].members.keys() else anchor]
        )
        if on is not None and before is None:
            anchor = (
                self._in_session(session, places, on, pc) if session is not None else self._on_date(on, pc)
            )
        return self.at(anchor, on, whose, pc)

    def at(self, index: int, on: Stated | None, whose: Whose, pc: int | None) -> Place:
        group = whose.group_at(self.readings[index], pc)
        if on is None:
            return Place(index, None, False, group)
        clock = self.readings[index].clocks[group].now
        if on.last < clock:
            raise BadInput(
                f"At that place the clock already stands at {self.calendar.when(clock)}, so it cannot be "
                f"{self.calendar.when(on.moment)}. Give an earlier place or a later date."
            )
        pin = max(on.moment, clock)
        return Place(index, pin, self._within_span(index, pin, group), group)

    def _within_span(self, index: int, pin: int, group: str) -> bool:
        """Whether a `time advance` of the group's comes next that covers the date."""
        in_span = self.readings[index].clocks[group].span_start is not None
        for later in range(index, len(self.entries)):
            entry = self.entries[later]
            if entry.group != group:
                continue
            if entry.span is not None:
                return pin <= self.readings[later + 1].now
            in_span |= entry.inside
            if not entry.inside and (entry.pin is not None or not in_span):
                break
        return False

    def _last_place_by(self, moment: int, pc: int | None) -> int:
        return bisect_right(self.readings, moment, key=lambda reading: reading.clock_of(pc)) - 1

    def _on_date(self, on: Stated, pc: int | None) -> int:
        index = self._last_place_by(on.last, pc)
        if index < self.first_place:
            began = self.calendar.when(self.readings[1].now)
            raise BadInput(
                f"{self.calendar.when(on.moment)} is before the campaign began, on {began}. Check the date."
            ).offering(
                Action("Or move the start", "amend", {"number": 1, "on": self.calendar.when(on.moment)})
            )
        first, last = (self._last_place_by(day_start(on.moment, later) - 1, pc) for later in (0, 1))
        for edge in range(max(first, 0), last):
            was, now = self.readings[edge], self.readings[edge + 1]
            if was.under_way != now.under_way and now.members.get(pc or 0, now.group) == now.group:
                what = f"{now.under_way} began" if was.under_way is None else f"{was.under_way} ended"
                raise BadInput(
                    f"Session {what} on {self.calendar.date(on.moment)} (#{self.entries[edge].number}), "
                    f"so the date does not say where this belongs. Add --session N or --before N."
                )
        return index

    def _session(self, session: int) -> range:
        """The places at which an entry would be in it."""
        first = last = bisect_left(self.readings, session, lo=self.first_place, key=_SESSION)
        if first == len(self.readings) or self.readings[first].under_way != session:
            raise BadInput(f"There is no session {session}.").offering(
                Action("See the sessions", "session list")
            )
        while last < len(self.entries) and self.readings[last + 1].under_way == session:
            last += 1
        return range(first, last + 1)

    def _in_session(self, session: int, places: range, on: Stated, pc: int | None) -> int:
        index, ended = min(places[-1], self._last_place_by(on.last, pc)), places[-1] < len(self.entries)
        start, end = self.clock(places[0], pc), self.clock(places[-1] + ended, pc)
        if index < places[0] or (ended and on.moment // DAY > end // DAY):
            raise BadInput(
                f"Session {session} ran from {self.calendar.date(start)} to {self.calendar.date(end)}, so "
                f"{self.calendar.date(on.moment)} is not in it. Check the date, or place the entry with --before N."
            )
        return index
