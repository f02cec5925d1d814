"""Where in the story a backdated or moved entry goes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.calendars import DAY
from ledger.calendars.calendar import Calendar
from ledger.calendars.dates import Stated
from ledger.errors import BadInput
from ledger.kernel.state import State
from ledger.story.entry import Entry


class Place(NamedTuple):
    index: int  # type: ignore[assignment]
    pin: int | None
    inside: bool


def clock_readings(entries: Sequence[Entry]) -> Iterator[tuple[int, bool]]:
    """Each entry's moment, and whether it asked for an earlier one than the clock had reached."""
    time = State().time
    for entry in entries:
        backward = False
        if "pin" in entry.effects or "span" in entry.effects:
            # A pinned `time advance` may start before the entries inside it, but not before any other.
            reached = time.now if entry.span is None or time.span_start is None else time.span_start
            backward = time.after(entry.pin, entry.span) < time.now or (
                entry.pin is not None and entry.pin < reached
            )
            time.move(entry.pin, entry.span, entry.inside)
        yield time.now, backward


class Outline:
    """A story's dates and sessions, without its state."""

    def __init__(self, entries: Sequence[Entry], calendar: Calendar) -> None:
        self.entries, self.calendar = entries, calendar
        self.moments = [moment for moment, _ in clock_readings(entries)]
        self.sessions: dict[int, range] = {}  # the places at which an entry would be in each session
        number = entries[0].order["fields"].get("first_session", 1) - 1
        for index, entry in enumerate(entries):
            open_ = number in self.sessions and self.sessions[number].stop > len(entries)
            if entry.kind in ("session start", "session end") and open_:
                self.sessions[number] = range(self.sessions[number].start, index + 1)
            if entry.kind == "session start":
                number += 1
                self.sessions[number] = range(index + 1, len(entries) + 1)

    def index_of(self, number: int) -> int | None:
        return next((index for index, entry in enumerate(self.entries) if entry.number == number), None)

    def place(self, on: Stated | None, before: int | None, session: int | None) -> Place:
        """`before` is an index here."""
        if before is not None:
            if before == 0:
                raise BadInput("Nothing can come before #1, which starts the campaign.")
            index = before
        elif session is not None:
            index = self._in_session(session, on)
        else:
            assert on is not None
            index = self._on_date(on)
        return self.at(index, on)

    def at(self, index: int, on: Stated | None) -> Place:
        if on is None:
            return Place(index, None, False)
        clock = self.moments[index - 1]
        if on.last < clock:
            raise BadInput(
                f"At that place the clock already stands at {self.calendar.when(clock)}, so it cannot be "
                f"{self.calendar.when(on.moment)}. Give an earlier place or a later date."
            )
        pin = max(on.moment, clock)
        return Place(index, pin, self._within_span(index, pin))

    def _within_span(self, index: int, pin: int) -> bool:
        """Whether a `time advance` comes next that covers the date."""
        marks = (
            each for each in reversed(self.entries[:index]) if each.pin is not None or each.span is not None
        )
        in_span = next(marks, self.entries[0]).inside
        for later in range(index, len(self.entries)):
            entry = self.entries[later]
            if entry.span is not None:
                return pin <= self.moments[later]
            in_span |= entry.inside
            if not entry.inside and (entry.pin is not None or not in_span):
                break
        return False

    def _after(self, on: Stated, places: range) -> int:
        return max((index for index in places if self.moments[index - 1] <= on.last), default=0)

    def _on_date(self, on: Stated) -> int:
        index = self._after(on, range(1, len(self.entries) + 1))
        if not index:
            start = self.calendar.when(self.moments[0])
            raise BadInput(
                f"{self.calendar.when(on.moment)} is before the campaign began, on {start}. "
                "Check the date, or move the start with: amend 1 --on DATE"
            )
        for number, places in self.sessions.items():
            for edge, word in ((places.start - 1, "began"), (places.stop - 1, "ended")):
                if edge < len(self.entries) and self.moments[edge] // DAY == on.moment // DAY:
                    raise BadInput(
                        f"Session {number} {word} on {self.calendar.date(on.moment)} (#{self.entries[edge].number}), "
                        f"so the date does not say where this belongs. Add --session N or --before N."
                    )
        return index

    def _in_session(self, session: int, on: Stated | None) -> int:
        if session not in self.sessions:
            known = (
                f"Sessions run from {min(self.sessions)} to {max(self.sessions)}."
                if self.sessions
                else "None has started."
            )
            raise BadInput(f"There is no session {session}. {known}")
        places = self.sessions[session]
        if on is None:
            return places[-1]
        index = self._after(on, places)
        ended = places[-1] < len(self.entries)
        if not index or (ended and on.moment // DAY > self.moments[places[-1]] // DAY):
            first, last = (
                self.calendar.date(self.moments[min(each, len(self.entries) - 1)])
                for each in (places[0] - 1, places[-1])
            )
            raise BadInput(
                f"Session {session} ran from {first} to {last}, so {self.calendar.date(on.moment)} is not in it. "
                "Check the date, or place the entry with --before N."
            )
        return index
