"""A purse, counters, clocks and timers, which a character or the campaign itself may have in any game."""

from ledger.base.calendars.calendar import Calendar
from ledger.base.calendars.spans import long_span
from ledger.base.wording import counted
from ledger.model.money import Sum
from ledger.model.records import Origin, Thing, ThingOwner


class Counter(Thing):
    name: str
    value: int


class Clock(Thing):
    name: str
    segments: int
    filled: int = 0


class Timer(Thing):
    name: str
    at: int
    every: int | None = None
    months: int = 0  # between its dates, which are counted from the first so that the 31st stays the 31st
    first: int = 0
    rounds: int = 0
    occasion: str = ""  # the phase, season or holiday at which it comes round
    waits_for_festival: bool = False  # it passes over the years that lack its day

    def repeats(self, calendar: Calendar) -> str:
        if self.occasion:
            return self.occasion
        if self.waits_for_festival:
            festival = calendar.periods[calendar.date_of(self.first).period]
            return f"{counted(self.months, 'month')}, in the years that have {festival.name}"
        if self.months:
            return counted(self.months, "month")
        return long_span(self.every, calendar.hours) if self.every else ""


class Thread(Thing):
    name: str
    about: list[int] = []
    closed: Origin | None = None


class Holdings(ThingOwner):
    purse: Sum | None = None
    threads: dict[str, Thread] = {}  # only the campaign has any
    counters: dict[str, Counter] = {}
    clocks: dict[str, Clock] = {}
    timers: dict[str, Timer] = {}
