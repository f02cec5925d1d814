"""Reading in-world dates as GMs write them."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.calendars import DAY, HOUR, MINUTE, day_start
from ledger.base.calendars.calendar import Calendar, Date
from ledger.base.calendars.occasions import next_occasion, occasion_called
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted, suggestion
from ledger.base.wording import counted, listed

_TIME = re.compile(r"(?:\bat\s+|(?<=\d)T|\b)(\d{1,2}):(\d\d)(?::(\d\d))?(?:\s*([ap])\.?m\b\.?|\b)", re.I)
_NUMERIC = re.compile(r"(-?\d{1,7})([/.-])(\d{1,3})\2(\d{1,7})")
_DAY_NUMBER = re.compile(r"(?:day\s*)?(-?\d{1,9})", re.I)
_NUMBER = re.compile(r"(~?)(\d{1,9})(?:st|nd|rd|th)?")
_LATELY = 30  # a day that has passed no longer ago than this is likelier a slip than next year's

Words = tuple[str, ...]


class Stated(NamedTuple):
    """A date as given. Without a time, `moment` is the start of its day."""

    moment: int
    timed: bool

    @property
    def last(self) -> int:
        """The latest moment that it can mean."""
        return self.moment if self.timed else self.moment + DAY - 1

    def seen_from(self, now: int) -> int:
        """The moment meant by someone at `now`: today, with no time, is now."""
        return now if self.moment <= now <= self.last else self.moment


def parse_date(
    text: str, calendar: Calendar, now: int, *, order: str = "ask", ahead: bool = False, opening: bool = False
) -> Stated:
    """With `ahead`, a date without a year is the next such day. The `opening` date may be in any century."""
    if len(text) > limits.NAME * 2:
        raise _unreadable(text, calendar, now)
    rest, seconds = text.replace("−", "-"), None
    if found := _TIME.search(rest):
        seconds = _seconds(found, calendar)
        rest = rest[: found.start()] + " " + rest[found.end() :]
    rest = rest.strip().strip(",").strip()
    if fold(rest) == "today" or (not rest and seconds is not None):
        day = day_start(now)
    elif not calendar.periods:
        if not (numbered := _DAY_NUMBER.fullmatch(rest)):
            raise _unreadable(text, calendar, now)
        day = int(numbered[1]) * DAY
    elif numeric := _NUMERIC.fullmatch(rest):
        day = _numeric(numeric, calendar, now, order)
    elif (coming := _coming(rest, calendar, now)) is not None:
        day = coming
    else:
        day = _named(rest, calendar, now, ahead, opening)
    return Stated(day + (seconds or 0), seconds is not None)


def _seconds(found: re.Match[str], calendar: Calendar) -> int:
    hour, minute, second = int(found[1]), int(found[2]), int(found[3] or 0)
    if hour > (12 if found[4] else calendar.hours - 1) or minute > 59 or second > 59:
        raise BadInput(f"{found[0]} is not a time of day. Write one from 00:00 to {calendar.hours - 1}:59.")
    if found[4]:
        hour = hour % 12 + (12 if found[4].lower() == "p" else 0)
    return round((hour * HOUR + minute * MINUTE + second) * calendar.hour / HOUR)


def _in_century(year: int, year_now: int) -> int:
    return year_now + (year - year_now + 50) % 100 - 50


def _numeric(found: re.Match[str], calendar: Calendar, now: int, order: str) -> int:
    months = [index for index, period in enumerate(calendar.periods) if not period.festival]
    first, second, last = int(found[1]), int(found[3]), int(found[4])

    def moment(year: int, month: int, day: int) -> int:
        if not 1 <= month <= len(months):
            raise BadInput(
                f"{found[0]} has no month {month}. Write year/month/day, with months 1 to {len(months)}."
            )
        return _checked(calendar, Date(_year(year, False, calendar), months[month - 1], day))

    year_now = calendar.date_of(now).year
    if len(found[1]) > 2 or (len(found[4]) <= 2 and year_now < 200):
        return moment(first, second, last)
    if len(found[4]) <= 2:
        raise BadInput(
            f"{found[0]} could be in {_in_century(last, year_now)} or in the year {first}. "
            "Write the year in full, or name the month."
        )
    readings = {}
    for name, month, day in (("day-first", second, first), ("month-first", first, second)):
        with suppress(BadInput):
            readings[name] = moment(last, month, day)
    if len(set(readings.values())) > 1 and order not in readings:
        raise BadInput(
            f"{found[0]} could be {listed(map(calendar.date, readings.values()), 'or')}. Name the month."
        ).offering(Action("Or settle it", "rules set", {"key": "core.date-order", "value": "day-first"}))
    return readings.get(order, min(readings.values())) if readings else moment(last, second, first)


def _coming(text: str, calendar: Calendar, now: int) -> int | None:
    name = occasion_called(fold(text).removeprefix("next "), calendar)
    return next_occasion(name, calendar, now) if name else None


def _named(text: str, calendar: Calendar, now: int, ahead: bool, opening: bool) -> int:
    # Folding turns hyphens into spaces, so a year's minus sign is set aside first.
    words = _words(re.sub(r"(?<![^\s,])-(?=\d)", "~", text))
    index, before, after = _split_at_period(words, text, calendar, now)
    rest, earlier = before + after, set(_words(calendar.era_before))
    eras = earlier.union(*map(_words, calendar.eras))
    filler = eras.union(("of", "the", "year"), *map(_words, calendar.weekdays))
    typed = [found for word in rest if (found := _NUMBER.fullmatch(word))]
    if not all(word in filler or _NUMBER.fullmatch(word) for word in rest):
        raise _unreadable(text, calendar, now)
    numbers = [-int(found[2]) if found[1] else int(found[2]) for found in typed]
    if calendar.periods[index].is_one_day and len(numbers) < 2 and not any(map(_NUMBER.fullmatch, before)):
        numbers.insert(0, 1)
    if len(numbers) == 1:
        return _nearest(calendar, index, numbers[0], now, ahead)
    if len(numbers) != 2:
        raise _unreadable(text, calendar, now)
    day, year = numbers
    is_short = len(typed[-1][0]) <= 2 and eras.isdisjoint(rest) and not (opening and "-" not in text)
    if is_short and (year_now := calendar.date_of(now).year) >= 1000:
        meant = _in_century(year, year_now)
        raise BadInput(
            f"{quoted(text)} could be in {meant} or in the year {year}. Write {meant} or {year:04}."
        )
    return _checked(calendar, Date(_year(year, not earlier.isdisjoint(rest), calendar), index, day))


@lru_cache(maxsize=1024)  # every date is held against the name of every month
def _words(text: str) -> Words:
    return tuple(re.sub(r"[,./]|(?<=\d)(?=(?!(?:st|nd|rd|th)\b)[^\W\d])", " ", fold(text)).split())


def _split_at_period(words: Words, text: str, calendar: Calendar, now: int) -> tuple[int, Words, Words]:
    names = [_words(period.name) for period in calendar.periods]
    short = [_words(period.abbreviation) for period in calendar.periods]
    spellings = sorted(enumerate(names), key=lambda pair: -len(pair[1]))
    for index, name in enumerate(short):
        if any(map(str.isalpha, "".join(name))) and short.count(name) == 1:
            spellings.append((index, name))
    for index, name in spellings:
        for start in range(len(words)):
            if words[start : start + len(name)] == name:
                return index, words[:start], words[start + len(name) :]
    unknown = [(place, word) for place, word in enumerate(words) if word.isalpha() and len(word) > 2]
    for place, word in unknown:
        begun = [index for index, name in enumerate(names) if " ".join(name).startswith(word)]
        if len(begun) == 1:
            return begun[0], words[:place], words[place + 1 :]
        if begun and not any(word in _words(filler) for filler in (*calendar.weekdays, "the")):
            months = listed((calendar.periods[index].name for index in begun), "or")
            raise BadInput(f"{quoted(word)} could be {months}. Write more of it.")
    if unknown:
        advice = suggestion(unknown[-1][1], [period.name for period in calendar.periods])
        raise BadInput(f"{quoted(text)} names no month of {calendar.name}.{advice}")
    raise _unreadable(text, calendar, now)


def _year(number: int, before_era: bool, calendar: Calendar) -> int:
    if abs(number) > limits.YEAR:
        raise BadInput(f"The year {number} is past the limit of {limits.YEAR:,}.")
    if calendar.era_before and number < 1:
        raise BadInput(f"{calendar.name} has no year {number}. The year before 1 is 1 {calendar.era_before}.")
    return 1 - number if before_era else number


def _nearest(calendar: Calendar, index: int, day: int, now: int, ahead: bool) -> int:
    year = calendar.date_of(now).year
    reach = max(8, calendar.leap_interval)  # a leap day may be this many years off
    moments = [
        calendar.moment_of(Date(near, index, day))
        for near in range(year - reach, year + reach + 1)
        if 1 <= day <= calendar.periods[index].length(calendar.is_leap(near))
    ]
    if not moments:
        return _checked(calendar, Date(year, index, day))
    today, lately = day_start(now), day_start(now, -_LATELY)
    return min(moments, key=lambda moment: (ahead and moment < lately, abs(moment - today), -moment))


def _checked(calendar: Calendar, date: Date) -> int:
    period = calendar.periods[date.period]
    length = period.length(calendar.is_leap(date.year))
    if not 1 <= date.day <= length:
        year = f" in {calendar.year_name(date.year)}" if period.days != period.leap_days else ""
        raise BadInput(f"There is no day {date.day} of {period.name}: it has {counted(length, 'day')}{year}.")
    return calendar.moment_of(date)


def _unreadable(text: str, calendar: Calendar, now: int) -> BadInput:
    sample = calendar.date(now)
    return BadInput(f'{quoted(text)} is not a date. Write it like "{sample}" or "{sample} 14:30".')
