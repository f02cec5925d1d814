"""Lengths of time, in seconds: `30d`, `2 hours`, `1d6h`."""

import re

from ledger.base import limits
from ledger.base.calendars import DAY, HOUR, MINUTE
from ledger.base.calendars.calendar import Calendar
from ledger.base.errors import BadInput
from ledger.base.names import quoted
from ledger.base.wording import counted

_SPELLINGS = {
    DAY: "d day days",
    HOUR: "h hr hrs hour hours",
    MINUTE: "m min mins minute minutes",
    1: "s sec secs second seconds",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_WEEKS = ("w", "wk", "week", "weeks")
_MONTHS = ("mo", "mth", "month", "months")
_YEARS = ("y", "yr", "yrs", "year", "years")
_NAMES = {DAY: "day", HOUR: "hour", MINUTE: "minute", 1: "second"}
_PART = re.compile(r"\s*(\d[\d,]{0,14})\s*([a-z]+)\s*(?:,|and\b)?")


def months_and_seconds(text: str, calendar: Calendar) -> tuple[int, int]:
    rest = text.strip().lower().removeprefix("+")
    in_year = sum(not period.festival for period in calendar.periods)
    monthly = dict.fromkeys(_MONTHS, 1) | dict.fromkeys(_YEARS, in_year) if in_year else {}
    units = {word: size if size == DAY else size * calendar.hour / HOUR for word, size in _UNITS.items()}
    units |= dict.fromkeys(_WEEKS, (len(calendar.weekdays) or 7) * DAY)
    months, seconds, place = 0, 0.0, 0
    while (part := _PART.match(rest, place)) and part[2] in units | monthly and _is_whole(part[1]):
        count, place = int(part[1].replace(",", "")), part.end()
        months, seconds = months + count * monthly.get(part[2], 0), seconds + count * units.get(part[2], 0)
    if not rest or place < len(rest):
        raise BadInput(
            f"{quoted(text)} is not a span of time. Write whole {'years, months, ' * bool(in_year)}weeks, days, hours, "
            'minutes or seconds: 30d, "2 hours", 1d6h.'
        )
    return months, round(seconds)


def parse_span(text: str, calendar: Calendar, now: int) -> int:
    """Months and years are counted from `now`."""
    months, total = months_and_seconds(text, calendar)
    total += calendar.months_after(now, min(months, limits.SPAN_DAYS + 1)) - now if months else 0
    if total > limits.SPAN_DAYS * DAY:
        raise BadInput(f"{quoted(text)} is past the limit of {limits.SPAN_DAYS:,} days.")
    return total


def _is_whole(number: str) -> bool:
    """Commas may group thousands, but `1,5` is someone's one and a half."""
    return all(len(group) == 3 for group in number.split(",")[1:])


def _parts(seconds: int, hours: int) -> list[tuple[int, str]]:
    parts = []
    for size, name in _NAMES.items():
        count, seconds = divmod(seconds, size)
        seconds = round(seconds * hours / 24) if size == DAY else seconds
        if count:
            parts.append((count, name))
    return parts or [(0, "day")]


def short_span(seconds: int, hours: int = 24) -> str:
    """`1d6h`."""
    return "".join(f"{count}{name[0]}" for count, name in _parts(seconds, hours))


def long_span(seconds: int, hours: int = 24) -> str:
    """`1 day 6 hours`."""
    return " ".join(counted(count, name) for count, name in _parts(seconds, hours))


def from_now(moment: int, now: int) -> str:
    """`in 12 days`, `in 7 minutes`, `now` or `3 days ago`. A day or more is counted in dates."""
    if moment == now:
        return "now"
    gap = abs(moment - now)
    if gap >= DAY or (moment % DAY == 0 and moment > now):
        gap = abs(moment // DAY - now // DAY) * DAY
    return f"in {long_span(gap)}" if moment > now else f"{long_span(gap)} ago"
