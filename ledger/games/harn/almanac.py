"""The coming year for a querent: where the stars favour a reading, and when one is allowed."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ledger.calendars import day_start
from ledger.calendars.builtin import TUZYN
from ledger.calendars.spans import from_now
from ledger.errors import BadInput
from ledger.games.harn import chances, zodiac
from ledger.games.harn.astromancy import Chart
from ledger.games.harn.sheet import HarnSheet
from ledger.kernel.command import Query, Report, Who, argument, chance
from ledger.kernel.state import State

HEIGHTS = dict(zip(range(-15, 20, 5), "▁▂▃▄▅▆▇", strict=True))
BLOCKED, LIMITED, BEST = "x", "·", "*"
_LABEL = 14


class Day(NamedTuple):
    at: int
    position: int
    modifier: int
    blocked: bool  # by the reader's limit
    to_beat: int

    @property
    def mark(self) -> str:
        return BLOCKED if self.blocked else LIMITED if self.to_beat else HEIGHTS[self.modifier]


def coming_year(state: State, querent: HarnSheet, reader: int | None) -> list[Day]:
    signs = querent.signs(state)
    last = None if reader is None else querent.reading_by(reader, "astromancy")
    days = []
    for offset in range(zodiac.YEAR_DAYS):
        at = day_start(state.now, offset)
        position = zodiac.position_on(at)
        blocked = last is not None and at < last.until
        days.append(
            Day(at, position, zodiac.modifier(signs, position), blocked, querent.increase_to_beat(at))
        )
    return days


def _picture(state: State, days: list[Day], best: Day) -> Iterator[str]:
    calendar = state.calendar
    yield f"{'':{_LABEL}}1   5    10   15   20   25   30  Position"
    for _, group in groupby(days, lambda day: calendar.date_of(day.at)[:2]):
        month = list(group)
        first, name = calendar.date(month[0].at).split(" ", 1)
        marks = " " * (int(first) - 1) + "".join(BEST if day is best else day.mark for day in month)
        starts = [next(run) for _, run in groupby(month, lambda day: day.position)]
        notes = [f"{zodiac.ORDINALS[day.position]} {day.modifier:+}" for day in starts]
        if len(starts) > 1:
            notes[1] += f" from day {calendar.date_of(starts[1].at).day}"
        yield f"{name[: _LABEL - 1]:{_LABEL}}{marks:30}   {', '.join(notes)}"
    yield ""
    yield "  ".join(f"{mark} {modifier:+}" for modifier, mark in HEIGHTS.items()) + f"  {BEST} best date"
    if any(day.blocked for day in days):
        yield f"{BLOCKED} this reader may not read yet"
    if any(day.mark == LIMITED for day in days):
        yield f"{LIMITED} a reading must beat an earlier increase"


class Almanac(Query, name="harn almanac"):
    """Picture the coming year, and the best date for a reading.

    With a reader it also shows the days they must wait, and the FP to expect at the querent's present total.
    """

    example = "harn almanac Bran Ylsa"

    querent: Who = argument("Whose sunsign to chart.")
    reader: Who | None = argument("The astrologer.", None)

    def answer(self, state: State) -> Report:
        if not zodiac.has_zodiac(state):
            raise BadInput(f"The almanac follows {TUZYN}, which this campaign does not keep.")
        querent, date = HarnSheet.of(state, self.querent), state.calendar.date
        days = coming_year(state, querent, self.reader)
        free = [day for day in days if not day.blocked and not day.to_beat]
        best = max(free, key=lambda day: day.modifier)
        periods = [list(run) for _, run in groupby(days, lambda day: day[1:])]
        data = {
            "sunsign": "-".join(querent.sunsign),
            "next_date": date(free[0].at),
            "best_date": date(best.at),
            "best_modifier": best.modifier,
            "periods": [self._period(state, querent, run) for run in periods],
        }
        footer = [self._advice(state, querent, "Best", best)]
        if best is not free[0]:
            footer.insert(0, self._advice(state, querent, "First clear day", free[0]))
        title = f"Almanac for {state.name(self.querent)} ({data['sunsign']})"
        if self.reader is not None:
            title += f", read by {state.name(self.reader)}"
        return Report(title, data, picture=list(_picture(state, days, best)), footer=footer)

    def _chart(self, state: State, querent: HarnSheet, day: Day) -> Chart | None:
        return (
            None
            if self.reader is None
            else Chart(HarnSheet.of(state, self.reader), querent, day.position, [])
        )

    def _period(self, state: State, querent: HarnSheet, run: list[Day]) -> dict[str, object]:
        day = run[0]
        period: dict[str, object] = {
            "from": state.calendar.date(day.at),
            "to": state.calendar.date(run[-1].at),
            "position": day.position,
            "modifier": day.modifier,
            "blocked": day.blocked,
            "increase_to_beat": day.to_beat,
        }
        if chart := self._chart(state, querent, day):
            expected = chances.mean(chances.astromancy_gains(state, chart, day.to_beat))
            period |= {"eml": chart.target(state).eml, "expected_fp": chance(expected)}
        return period

    def _advice(self, state: State, querent: HarnSheet, heading: str, day: Day) -> str:
        wait = "today" if day.at <= state.now else from_now(day.at, state.now)
        text = f"{heading}: {state.calendar.date(day.at)}, {wait}, at {day.modifier:+}"
        if chart := self._chart(state, querent, day):
            expected = chances.mean(chances.astromancy_gains(state, chart, day.to_beat))
            text += f" (EML {chart.target(state).eml}, {float(expected):.2f} FP expected)"
        return f"{text}."
