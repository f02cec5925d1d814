"""Lengths of time, in seconds: `30d`, `2 hours`, `1d6h`."""

import re

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.names import quoted
from ledger.base.wording import counted
from ledger.calendars import DAY, HOUR, MINUTE

_SPELLINGS = {
    7 * DAY: "w wk week weeks",
    DAY: "d day days",
    HOUR: "h hr hrs hour hours",
    MINUTE: "m min mins minute minutes",
    1: "s sec secs second seconds",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_NAMES = {DAY: "day", HOUR: "hour", MINUTE: "minute", 1: "second"}
_PART = re.compile(r"\s*(\d[\d,]{0,14})\s*([a-z]+)\s*(?:,|and\b)?")


def parse_span(text: str) -> int:
    rest = text.strip().lower().removeprefix("+")
    total, place = 0, 0
    while (part := _PART.match(rest, place)) and part[2] in _UNITS and _is_whole(part[1]):
        total += int(part[1].replace(",", "")) * _UNITS[part[2]]
        place = part.end()
    if not rest or place < len(rest):
        raise BadInput(
            f'{quoted(text)} is not a span of time. Write whole weeks, days, hours, minutes or seconds: 30d, "2 hours", 1d6h.'
        )
    if total > limits.SPAN_DAYS * DAY:
        raise BadInput(f"{quoted(text)} is past the limit of {limits.SPAN_DAYS:,} days.")
    return total


def _is_whole(number: str) -> bool:
    """Commas may group thousands, but `1,5` is someone's one and a half."""
    return all(len(group) == 3 for group in number.split(",")[1:])


def _parts(seconds: int) -> list[tuple[int, str]]:
    parts = []
    for size, name in _NAMES.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append((count, name))
    return parts or [(0, "day")]


def short_span(seconds: int) -> str:
    """`1d6h`."""
    return "".join(f"{count}{name[0]}" for count, name in _parts(seconds))


def long_span(seconds: int) -> str:
    """`1 day 6 hours`."""
    return " ".join(counted(count, name) for count, name in _parts(seconds))


def from_now(moment: int, now: int) -> str:
    """`in 12 days`, `in 7 minutes`, `now` or `3 days ago`. A day or more is counted in dates."""
    if moment == now:
        return "now"
    gap = abs(moment - now)
    if gap >= DAY or (moment % DAY == 0 and moment > now):
        gap = abs(moment // DAY - now // DAY) * DAY
    return f"in {long_span(gap)}" if moment > now else f"{long_span(gap)} ago"
