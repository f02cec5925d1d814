"""A calendar's pages: the days of a month, with their moons."""

from typing import NamedTuple

from ledger.base.calendars import DAY
from ledger.base.calendars.calendar import Calendar

PLAIN_DAYS = 30  # on a page of a calendar that has no months
MOST_DAYS = 42  # a longer month takes several pages


class Phase(NamedTuple):
    words: str
    age: float  # 0 when it is new, and 0.5 when it is full


class Month(NamedTuple):
    title: str
    days: range  # counted from the calendar's first


def month_of(calendar: Calendar, moment: int) -> Month:
    today = moment // DAY
    if not calendar.periods:
        first = today - (today - 1) % PLAIN_DAYS
        return Month(f"Days {first} to {first + PLAIN_DAYS - 1}", range(first, first + PLAIN_DAYS))
    year, index, day = calendar.date_of(moment)
    period = calendar.periods[index]
    first, end = today - (day - 1) % MOST_DAYS, today - day + 1 + period.length(calendar.is_leap(year))
    return Month(f"{period.name} {calendar.year_name(year)}", range(first, min(end, first + MOST_DAYS)))


def day_number(calendar: Calendar, moment: int) -> int:
    return calendar.date_of(moment).day if calendar.periods else moment // DAY


def phases(calendar: Calendar, moment: int) -> list[Phase]:
    """One for each moon."""
    day = calendar.moon_day(moment)
    if calendar.moon_cycle:
        return [
            Phase(calendar.moon_in_words(moment) or "", (day + 1) % calendar.moon_cycle / calendar.moon_cycle)
        ]
    return [
        Phase(f"{each.name}: {each.phase(day)}", (day - each.new_day) % each.cycle / each.cycle)
        for each in calendar.moons
    ]
