"""Timers: a date to be reminded of. One stays in `due` until the GM has dealt with it."""

from collections.abc import Iterator

from ledger.base import limits
from ledger.base.calendars import DAY
from ledger.base.calendars.calendar import Calendar
from ledger.base.calendars.occasions import MOST_DAYS, next_occasion, occasion_called
from ledger.base.errors import BadInput
from ledger.base.names import quoted, unused
from ledger.model.commands import Command, Span, Text, When, Who, argument, option
from ledger.model.events import Creation, Event
from ledger.model.game import Due, lists_due
from ledger.model.holdings import Timer
from ledger.model.state import State
from ledger.model.table import Table


class TimerSet(Creation, name="core.timer-set"):
    who: int | None = None
    at: int | None = None
    after: int = 0
    every: int | None = None

    def apply(self, state: State) -> None:
        at = state.now + self.after if self.at is None else self.at
        timer = Timer(origin=state.origin, name=self.name, at=at, every=self.every)
        state.holdings(self.who).timers[self.name] = timer


class MonthlyTimerSet(Creation, name="core.monthly-timer-set"):
    who: int | None = None
    at: int | None = None
    after: int | None = None
    months: int

    def apply(self, state: State) -> None:
        at = state.now + (self.after or 0) if self.at is None else self.at
        if self.at is None and self.after is None:
            at = state.calendar.months_after(state.now, self.months)
        timer = Timer(origin=state.origin, name=self.name, at=at, months=self.months, first=at)
        state.holdings(self.who).timers[self.name] = timer


class OccasionTimerSet(Creation, name="core.occasion-timer-set"):
    """One that waits for a named occasion, or every so many `months` for a festival that only some years have."""

    who: int | None = None
    at: int | None = None
    after: int | None = None
    occasion: str = ""
    months: int = 0

    def apply(self, state: State) -> None:
        at = state.now + (self.after or 0) if self.at is None else self.at
        timer = Timer(origin=state.origin, name=self.name, at=at, first=at, months=self.months)
        timer.occasion, timer.waits_for_festival = self.occasion, not self.occasion
        if self.at is None and self.after is None:
            _move_on(timer, state.calendar)
        state.holdings(self.who).timers[self.name] = timer


def _move_on(timer: Timer, calendar: Calendar) -> None:
    timer.rounds += 1
    if timer.occasion:
        coming = next_occasion(timer.occasion, calendar, timer.at)
        timer.at = timer.at + MOST_DAYS * DAY if coming is None else coming
    elif timer.months:
        timer.at = calendar.months_after(timer.first, timer.months * timer.rounds)
        festival = calendar.date_of(timer.first).period
        while timer.waits_for_festival and calendar.date_of(timer.at).period != festival:
            timer.rounds += 1
            timer.at = calendar.months_after(timer.first, timer.months * timer.rounds)
    else:
        timer.at += timer.every or 0


class TimerRepeated(Event, name="core.timer-repeated"):
    who: int | None = None
    name: str

    def apply(self, state: State) -> None:
        if timer := state.holdings(self.who).timers.get(self.name):
            _move_on(timer, state.calendar)


class TimerRemoved(Event, name="core.timer-removed"):
    who: int | None = None
    name: str

    def apply(self, state: State) -> None:
        state.holdings(self.who).timers.pop(self.name, None)


class _OnTimer(Command):
    holdings = ("timers",)
    name: str = argument("What it is for.")
    of: Who | None = option("Whose it is; otherwise the campaign's.", None)


class AddTimer(_OnTimer, name="timer add"):
    """Set a reminder for a date, or for after a span."""

    example = 'timer add "The ship sails" --at "3 Azura"'
    title = "New timer: {name}[ ({of})]"
    looks_ahead = True
    at: When | None = option("The date on which it is due.", None)
    after: Span | None = option("How long from now it is due.", None, flag="in")
    every: Span | None = option(
        'It comes round again after this long, such as 30d, 1month or 1y, or at each "full moon".', None, ge=1
    )
    every_months: int | None = option("The same, as a number of months.", None, ge=1, le=limits.COUNT * 12)
    every_occasion: Text | None = option("The same, as a moon's phase, a season or a holiday.", None)

    def decide(self, t: Table) -> None:
        calendar = t.state.calendar
        after = self.every if self.after is None and self.at is None else self.after
        if self.every_months and (self.every or not calendar.periods):
            raise BadInput(
                "A timer repeats by the months of a calendar that has them, or by a span, and not by both."
            )
        finds_its_day = self.at is None and (self.every_months or self.every_occasion)
        if (self.at is None) == (after is None) and not finds_its_day:
            raise BadInput("Say when the timer is due with one of --at DATE and --in SPAN.")
        if self.at is not None and self.at < t.state.now:
            t.warn(f"{calendar.when(self.at)} has passed, so it is due at once.")
        name = unused(t.state.holdings(self.of).timers, self.name, "timer")
        first = t.state.now + (after or 0) if self.at is None else self.at
        if self.every_occasion:
            occasion = self._occasion(t.state)
            t.emit(OccasionTimerSet(who=self.of, name=name, at=self.at, after=after, occasion=occasion))
        elif months := self.every_months:
            event = OccasionTimerSet if _skips_years(first, months, calendar) else MonthlyTimerSet
            t.emit(event(who=self.of, name=name, at=self.at, after=after, months=months))
        else:
            t.emit(TimerSet(who=self.of, name=name, at=self.at, after=after or 0, every=self.every))
        if again := t.state.holdings(self.of).timers[name].repeats(calendar):
            t.say(f"It comes round every {again}.")

    def _occasion(self, state: State) -> str:
        if self.every or self.every_months:
            raise BadInput("A timer repeats in one way. Give --every once.")
        name = occasion_called(typed := self.every_occasion or "", state.calendar)
        if name is None or next_occasion(name, state.calendar, state.now) is None:
            raise BadInput(
                f"{quoted(typed)} never comes round in {state.calendar.name}. Give a span, such as 30d."
            )
        return name


def _skips_years(moment: int, months: int, calendar: Calendar) -> bool:
    period = calendar.periods[calendar.date_of(moment).period]
    in_year = sum(not each.festival for each in calendar.periods)
    return not (period.days and period.leap_days) and in_year > 0 and months % in_year == 0


class FinishTimer(_OnTimer, name="timer done"):
    """Mark a timer as dealt with. One that repeats moves on to its next date."""

    example = 'timer done "The ship sails"'
    title = "Timer done: {name}[ ({of})]"

    def decide(self, t: Table) -> None:
        timer = t.state.thing("timer", self.name, self.of)
        event = TimerRepeated if timer.repeats(t.state.calendar) else TimerRemoved
        t.emit(event(who=self.of, name=timer.name))


class RemoveTimer(_OnTimer, name="timer remove"):
    """Drop a timer, even one that repeats."""

    example = "timer remove Rent --of Bran"
    title = "Timer removed: {name}[ ({of})]"

    def decide(self, t: Table) -> None:
        t.emit(TimerRemoved(who=self.of, name=t.state.thing("timer", self.name, self.of).name))


@lists_due
def timers(state: State) -> Iterator[Due]:
    for who in (None, *state.characters):
        for timer in state.holdings(who).timers.values():
            done = FinishTimer(name=timer.name, of=who)
            yield Due(timer.at, timer.name, who, secret=timer.origin.secret, since=timer.origin.at, done=done)
