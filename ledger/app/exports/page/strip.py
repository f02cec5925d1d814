"""The calendar strip: limits, effects and timers as bars along the coming days. Places are percentages."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.base.calendars import DAY, HOUR, MINUTE
from ledger.base.calendars.calendar import Calendar
from ledger.model.game import Due
from ledger.model.state import State
from ledger.read.due import DueView, due_view

_STEPS = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 5 * DAY)
_MOST_TICKS = 7
_ROOM_FOR_NOW = 9


class Bar(NamedTuple):
    due: DueView
    start: float
    end: float


class Tick(NamedTuple):
    x: float
    text: str


class Strip(NamedTuple):
    waiting: list[DueView]  # due already, or with no date
    bars: list[Bar]
    ticks: list[Tick]
    now: float


def _step(length: int) -> int:
    step = next((each for each in _STEPS if length <= each * _MOST_TICKS), None)
    return step or 10 * DAY * -(-length // (10 * DAY * _MOST_TICKS))


def _tick_text(moment: int, length: int, calendar: Calendar) -> str:
    if moment % DAY:
        return calendar.time(moment)
    if not calendar.periods or length > 300 * DAY:
        return calendar.date(moment)
    return calendar.date(moment).removesuffix(f" {calendar.year_name(calendar.date_of(moment).year)}")


def strip(found: Sequence[Due], state: State) -> Strip:
    now = min([state.now, *(state.by_clock_of(each.who).now for each in found)])
    waiting = [view for each in found if (view := due_view(each, state)).now]
    coming = [
        (each, now if each.since is None else min(each.since, now), each.at)
        for each in found
        if each.at is not None and each.at > state.by_clock_of(each.who).now
    ]
    if not coming:
        return Strip(waiting, [], [], 0)
    ahead = max(end for _, _, end in coming) - now
    # What is still to come keeps at least half of the strip, however long ago something began.
    first = max(min(start for _, start, _ in coming), now - ahead)
    length = now + ahead - first

    def x(moment: int) -> float:
        return round(3 + 94 * (max(moment, first) - first) / length, 2)

    step = _step(length)
    ticks = [
        Tick(x(moment), _tick_text(moment, length, state.calendar))
        for moment in range(-(-first // step) * step, first + length + 1, step)
        if abs(x(moment) - x(now)) > _ROOM_FOR_NOW
    ]
    bars = [
        Bar(due_view(each, state), x(start) if start >= first else 0, x(end)) for each, start, end in coming
    ]
    return Strip(waiting, bars, ticks, x(now))
