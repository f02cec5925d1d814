"""Calendars from outside: telling the formats apart, and refusing what cannot be counted."""

from contextlib import suppress
from math import isfinite
from pathlib import Path

from pydantic import ValidationError

from ledger.base import limits
from ledger.base.calendars import DAY
from ledger.base.calendars.calendar import Calendar, Date
from ledger.base.calendars.calendarium import IN_VAULT
from ledger.base.calendars.dates import parse_date
from ledger.base.calendars.formats import read_definition
from ledger.base.documents import parse_json, read_document
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted
from ledger.base.texts import read_name

MOST_PERIODS = 200
MOST_WEEKDAYS = 100
MOST_HOLIDAYS = 1_000
LONGEST_PERIOD = 10_000
LONGEST_LEAP_INTERVAL = 1_000


def read_calendar(name: str, encoding: str | None = None) -> Calendar:
    """From a file's or a vault's name, or from the ledger's own JSON, which is how a `play` export carries one."""
    if name.lstrip().startswith("{"):
        return _inline(name)
    if (path := Path(name)).is_dir() and not (path := path / IN_VAULT).exists():
        raise BadInput(
            f"{name} is a folder, but no Obsidian vault with a Calendarium calendar. Give a calendar's file."
        )
    document = read_document(path, encoding)
    try:
        calendar, today = read_definition(document, Path(name).resolve().stem)
        _check_shape(calendar)
        calendar = calendar.model_copy(update={"opening_day": _day_of(today, calendar)})
        _check_dates(calendar)
    except BadInput as error:
        error.locate(name)
        raise
    return calendar


def _inline(text: str) -> Calendar:
    try:
        calendar = Calendar.model_validate(parse_json(text, "The calendar"))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        part = ".".join(map(str, error["loc"]))[:80] or "definition"
        raise BadInput(
            f"The calendar's {part} is wrong: {error['msg'].lower()}. "
            "Another tool's calendar is given by the name of its file."
        ) from None
    _check_shape(calendar)
    if calendar.periods:
        _within("The opening year", calendar.date_of(calendar.opening_day * DAY).year, limits.YEAR)
        _check_dates(calendar)
    return calendar


def _within(what: str, value: int, high: int, low: int | None = None) -> None:
    low = -high if low is None else low
    if not low <= value <= high:
        raise BadInput(f"{what} must be from {low:,} to {high:,}, not {value:,}.")


def _check_shape(calendar: Calendar) -> None:
    _within("The number of months and festivals", len(calendar.periods), MOST_PERIODS, 0)
    _within("The number of weekdays", len(calendar.weekdays), MOST_WEEKDAYS, 0)
    _within("The number of eras", len(calendar.eras), MOST_WEEKDAYS, 0)
    _within("The years between leap years", calendar.leap_interval, LONGEST_LEAP_INTERVAL, 1)
    _within("The first leap year", calendar.leap_offset, limits.YEAR)
    _within("The epoch year", calendar.epoch_year, limits.YEAR)
    _within("The epoch's weekday", calendar.epoch_weekday, MOST_WEEKDAYS)
    _within("The moon's cycle", calendar.moon_cycle, LONGEST_PERIOD, 0)
    last_day = limits.NUMBER * 1000 if calendar.periods else limits.NUMBER - 1
    _within("The opening day", calendar.opening_day, last_day)
    _within("The hours in a day", calendar.hours, 99, 1)
    _within("The number of moons and seasons", len(calendar.moons) + len(calendar.seasons), MOST_WEEKDAYS, 0)
    for moon in calendar.moons:
        fit = moon.phases and all(0 <= length <= moon.cycle for _, length in moon.phases)
        if not (fit and isfinite(moon.lead) and 1 <= moon.cycle <= limits.SPAN_DAYS):
            raise BadInput(
                f"The moon {quoted(moon.name)} needs a cycle of a day or more, and phases that fit in it."
            )
        for name in (moon.name, *dict(moon.phases)):
            read_name(name, "A moon's or phase's name")
    for season in calendar.seasons:
        read_name(season.name, "A season's name")
    _within("The number of holidays", len(calendar.holidays), MOST_HOLIDAYS, 0)
    for holiday in calendar.holidays:
        read_name(holiday.name, "A holiday's name")
    read_name(calendar.name, "The calendar's name")
    for weekday in calendar.weekdays:
        read_name(weekday, "A weekday's name")
    for word in filter(None, (*calendar.eras, calendar.era_before, *(p.season for p in calendar.periods))):
        read_name(word, "An era's or season's name")
    seen = set()
    for period in calendar.periods:
        name = read_name(period.name, "A month's or festival's name")
        if fold(name) in seen:
            raise BadInput(
                f"Two months or festivals are called {quoted(name)}, so a date could mean either. Rename one."
            )
        seen.add(fold(name))
        for length in (period.days, period.leap_days):
            _within(f"The length of {name}", length, LONGEST_PERIOD, 0)
        if not period.days and not period.leap_days:
            raise BadInput(f"{name} has no days in any year. Give it some, or remove it.")
        _within(f"The first weekday of {name}", period.first_weekday or 0, MOST_WEEKDAYS)
    if (calendar.weekdays or calendar.holidays or calendar.moons_keep_week) and not calendar.periods:
        raise BadInput("The calendar has weeks or holidays but no months. Add its months.")
    for leap, kind in ((False, "An ordinary"), (True, "A leap")):
        if calendar.periods and not any(period.length(leap) for period in calendar.periods):
            raise BadInput(f"{kind} year has no days. Give the months their lengths.")


def _day_of(today: Date, calendar: Calendar) -> int:
    _within("The current year", today.year, limits.YEAR)
    period = calendar.periods[today.period]
    # The first day of a festival that this year lacks is the day that follows it.
    length = max(1, period.length(calendar.is_leap(today.year)))
    _within(f"The current day of {period.name}", today.day, length, 1)
    return calendar.moment_of(today) // DAY


def _check_dates(calendar: Calendar) -> None:
    """A month called `3` or `12:30` would print dates that read back as others."""
    now = calendar.opening_day * DAY
    year = calendar.date_of(now).year
    near = range(year, year + max(8, calendar.leap_interval) + 1)
    years = {calendar.is_leap(year): year for year in reversed(near) if year <= limits.YEAR}
    for index, period in enumerate(calendar.periods):
        for leap, year in years.items():
            for day in {1, period.length(leap)} if period.length(leap) else ():
                moment = calendar.moment_of(Date(year, index, day))
                with suppress(BadInput):
                    if parse_date(calendar.date(moment), calendar, now, opening=True).moment == moment:
                        continue
                raise BadInput(
                    f"The date {quoted(calendar.date(moment))} could not be told from others when typed. "
                    f"Give {quoted(period.name)} a name of its own, in words."
                )
