"""A stretch of the story with its dates and sessions, and where in it a backdated or moved entry goes."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from ledger.base.errors import BadInput
from ledger.calendars import DAY, day_start
from ledger.calendars.calendar import Calendar
from ledger.calendars.dates import Stated
from ledger.model.timeline import Timeline
from ledger.story.entry import Entry
from ledger.story.replay import replay

_NOW, _SESSION = attrgetter("now"), attrgetter("session")


class Place(NamedTuple):
    index: int  # type: ignore[assignment]
    pin: int | None
    inside: bool


def _after(timeline: Timeline, entry: Entry) -> Timeline:
    """Most entries leave the timeline as it was, and share its reading."""
    if entry.number == 1:
        return replay([entry]).timeline if entry.events else timeline.model_copy(update={"now": entry.pin})
    edge = entry.session_edge
    if entry.pin is None and entry.span is None and edge is None:
        return timeline
    timeline = timeline.model_copy()
    timeline.move(entry.pin, entry.span, entry.inside)
    if edge == "start":
        timeline.start_session()
    elif edge == "end":
        timeline.end_session()
    return timeline


@dataclass(frozen=True)
class Stretch:
    """The story from some entry to its end. `readings[i]` is the timeline before `entries[i]`, or at the end."""

    calendar: Calendar
    entries: list[Entry]
    readings: list[Timeline]
    backward: frozenset[int] = (
        frozenset()
    )  # the entries that ask for an earlier moment than the clock has reached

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
                backward.update([entry.number] * readings[index].would_run_backward(entry.pin, entry.span))
            readings.append(_after(readings[index], entry))
        return Stretch(self.calendar, entries, readings, frozenset(backward))

    @property
    def first_place(self) -> int:
        """Nothing goes before the entry that starts the campaign."""
        return 1 if self.entries and self.entries[0].number == 1 else 0

    def clock(self, index: int) -> int:
        """The moment that the story has reached before the entry at an index."""
        return self.readings[index].now

    def index_of(self, number: int) -> int:
        return next(index for index, entry in enumerate(self.entries) if entry.number == number)

    def place(self, on: Stated | None, before: int | None, session: int | None) -> Place:
        if before == 1:
            raise BadInput("Nothing can come before #1, which starts the campaign.")
        if before is not None:
            return self.at(self.index_of(before), on)
        if session is not None:
            return self.at(self._in_session(session, on), on)
        assert on is not None
        return self.at(self._on_date(on), on)

    def at(self, index: int, on: Stated | None) -> Place:
        if on is None:
            return Place(index, None, False)
        clock = self.clock(index)
        if on.last < clock:
            raise BadInput(
                f"At that place the clock already stands at {self.calendar.when(clock)}, so it cannot be "
                f"{self.calendar.when(on.moment)}. Give an earlier place or a later date."
            )
        pin = max(on.moment, clock)
        return Place(index, pin, self._within_span(index, pin))

    def _within_span(self, index: int, pin: int) -> bool:
        """Whether a `time advance` comes next that covers the date."""
        in_span = self.readings[index].span_start is not None
        for later in range(index, len(self.entries)):
            entry = self.entries[later]
            if entry.span is not None:
                return pin <= self.clock(later + 1)
            in_span |= entry.inside
            if not entry.inside and (entry.pin is not None or not in_span):
                break
        return False

    def _last_place_by(self, moment: int) -> int:
        return bisect_right(self.readings, moment, key=_NOW) - 1

    def _on_date(self, on: Stated) -> int:
        index = self._last_place_by(on.last)
        if index < self.first_place:
            raise BadInput(
                f"{self.calendar.when(on.moment)} is before the campaign began, on {self.calendar.when(self.clock(1))}. "
                "Check the date, or move the start with: amend 1 --on DATE"
            )
        day = (bisect_left(self.readings, day_start(on.moment, later), lo=1, key=_NOW) for later in (0, 1))
        for after in range(*day):
            was, now = self.readings[after - 1].under_way, self.readings[after].under_way
            if was != now:
                edge = f"{now} began" if was is None else f"{was} ended"
                raise BadInput(
                    f"Session {edge} on {self.calendar.date(on.moment)} (#{self.entries[after - 1].number}), "
                    f"so the date does not say where this belongs. Add --session N or --before N."
                )
        return index

    def _in_session(self, session: int, on: Stated | None) -> int:
        first = last = bisect_left(self.readings, session, lo=self.first_place, key=_SESSION)
        if first == len(self.readings) or self.readings[first].under_way != session:
            raise BadInput(f"There is no session {session}. session list shows them.")
        while last < len(self.entries) and self.readings[last + 1].under_way == session:
            last += 1
        if on is None:
            return last
        index, ended = min(last, self._last_place_by(on.last)), last < len(self.entries)
        end = self.clock(last + ended)
        if index < first or (ended and on.moment // DAY > end // DAY):
            raise BadInput(
                f"Session {session} ran from {self.calendar.date(self.clock(first))} to {self.calendar.date(end)}, so "
                f"{self.calendar.date(on.moment)} is not in it. Check the date, or place the entry with --before N."
            )
        return index
