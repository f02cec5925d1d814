"""The almanac's year drawn as a skyline: the higher it stands, the better the stars."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from ledger.game import Calendar
from ledger.games.harn.zodiac import ORDINALS

DAYS_PER_COLUMN = 5
MARGIN = " " * 7
CLEAR, LIMITED, BLOCKED = "█", "▒", "░"
_LEGEND = {CLEAR: "clear", LIMITED: "an increase to beat", BLOCKED: "this reader must wait"}


class Day(NamedTuple):
    at: int
    position: int
    modifier: int
    blocked: bool  # by the reader's limit
    to_beat: int
    extra_dice: int  # from Star Attunement

    @property
    def shade(self) -> str:
        return BLOCKED if self.blocked else LIMITED if self.to_beat else CLEAR


def _ruler(columns: Sequence[Day], name: Callable[[Day], str], fill: str) -> str:
    """Each name where its stretch of columns begins, if it has room."""
    runs = ((text, len(list(run))) for text, run in groupby(columns, name))
    return "".join((text if len(text) < width else "").ljust(width, fill) for text, width in runs)


def _pointer(columns: Sequence[Day], best: Day, text: str) -> str:
    place = min(sum(day.at < best.at for day in columns), len(columns) - 1)
    if place + len(text) + 2 <= len(columns):
        return f"{' ' * place}▼ {text}"
    return f"{text} ▼".rjust(place + 1)


def skyline(calendar: Calendar, days: Sequence[Day], best: Day) -> list[str]:
    columns = days[::DAYS_PER_COLUMN]
    lines = [MARGIN + _pointer(columns, best, calendar.date(best.at))]
    for level in range(15, -20, -5):
        sky = " " if level else "┈"
        marks = "".join(day.shade if day.modifier >= level else sky for day in columns)
        lines.append(f"{f'{level:+}' if level else '0':>5} ┤{marks}")

    def month(day: Day) -> str:
        return calendar.periods[calendar.date_of(day.at).period].name[:3]

    shades = {day.shade for day in columns}
    legend = [f"{shade} {meaning}" for shade, meaning in _LEGEND.items() if shade in shades]
    lines += [
        MARGIN + _ruler(columns, lambda day: f"└ {ORDINALS[day.position]} ", "─"),
        MARGIN + _ruler(columns, month, " "),
        "",
        MARGIN + "   ".join(["▼ next", *legend]),
    ]
    return [line.rstrip() for line in lines]
