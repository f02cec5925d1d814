"""The coming year for a querent: where the stars favour a reading, and when one is allowed."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ledger.game import TUZYN, BadInput, Query, Report, State, Who, argument, chance, day_start, from_now
from ledger.games.harn import chances, zodiac
from ledger.games.harn.almanac_chart import Day, skyline
from ledger.games.harn.astromancy import Chart
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.trauma import concentration_restrictions
from ledger.games.harn.true_forms import concealment_restrictions


class Prospect(NamedTuple):
    """What a reader could do on some day, with today's FP and fatigue, and free of trauma."""

    eml: int
    expected_fp: Fraction


class Period(NamedTuple):
    """Days that are all alike."""

    first: Day
    last: Day
    prospect: Prospect | None

    @property
    def worth(self) -> int:
        """With a reader it is the EML, whose limit of 95 can waste a better modifier."""
        return self.prospect.eml if self.prospect else self.first.modifier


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


def _period(state: State, querent: HarnSheet, reader: int | None, days: list[Day]) -> Period:
    if reader is None:
        return Period(days[0], days[-1], None)
    recovered = HarnSheet.of(state, reader).model_copy(update={"aural_shock": 0, "injuries": {}})
    chart = Chart(recovered, querent, days[0].position, [])
    gains = chances.astromancy_gains(state, chart, days[0].to_beat)
    return Period(days[0], days[-1], Prospect(chart.target(state).eml, chances.mean(gains)))


def _data(state: State, period: Period) -> dict[str, object]:
    day, last, prospect = period
    return {
        "from": state.calendar.date(day.at),
        "to": state.calendar.date(last.at),
        "position": day.position,
        "modifier": day.modifier,
        "blocked": day.blocked,
        "increase_to_beat": day.to_beat,
        **({"eml": prospect.eml, "expected_fp": chance(prospect.expected_fp)} if prospect else {}),
    }


def _row(state: State, period: Period, best: Period) -> dict[str, str]:
    day, last, prospect = period
    row = {
        "from": state.calendar.date(day.at),
        "to": state.calendar.date(last.at),
        "position": f"{zodiac.ORDINALS[day.position]} {day.modifier:+3}",
    }
    if prospect:
        expected = "" if day.blocked else f"{float(prospect.expected_fp):.2f}"
        row |= {"EML": str(prospect.eml), "FP expected": expected}
    limit = "must wait" if day.blocked else f"must beat {day.to_beat}" if day.to_beat else ""
    return row | {"": "best" if period is best else limit}


def _advice(state: State, heading: str, day: Day) -> str:
    wait = "today" if day.at <= state.now else from_now(day.at, state.now)
    return f"{heading}: {state.calendar.date(day.at)}, {wait}, at {day.modifier:+}."


def _barred(state: State, people: list[int]) -> list[str]:
    """What bars a reading today."""
    sheets = HarnSheet.each(state, people)
    rules = concealment_restrictions, concentration_restrictions
    return [bar.message for sheet in sheets for rule in rules for bar in rule(state, sheet, "Astromancy")]


class Almanac(Query, name="harn almanac"):
    """Chart the coming year, and the best date for a reading.

    With a reader it also shows the days they must wait, and the FP to expect at today's FP and fatigue.
    Aural Shock and injuries are left out of the year's figures.
    """

    example = "harn almanac Bran Ylsa"

    querent: Who = argument("Whose sunsign to chart.")
    reader: Who | None = argument("The astrologer.", None)

    def answer(self, state: State) -> Report:
        if not zodiac.has_zodiac(state):
            raise BadInput(f"The almanac follows {TUZYN}, which this campaign does not keep.")
        querent, date = HarnSheet.of(state, self.querent), state.calendar.date
        days = coming_year(state, querent, self.reader)
        alike = groupby(days, lambda day: day._replace(at=0))
        periods = [_period(state, querent, self.reader, list(run)) for _, run in alike]
        clear = [each for each in periods if not each.first.blocked and not each.first.to_beat]
        best = max(clear, key=lambda each: each.worth)
        barred = _barred(state, [self.querent] if self.reader is None else [self.reader, self.querent])
        data = {
            "sunsign": "-".join(querent.sunsign),
            "next_date": date(clear[0].first.at),
            "best_date": date(best.first.at),
            "best_modifier": best.first.modifier,
            "periods": [_data(state, each) for each in periods],
            "barred": barred,
        }
        footer = [_advice(state, "Best", best.first)]
        if best is not clear[0]:
            footer.insert(0, _advice(state, "First clear day", clear[0].first))
        footer += [f"Left out of the year: {message}" for message in barred]
        if self.reader is not None and (tired := sum(HarnSheet.of(state, self.reader).fatigue.values())):
            footer.append(f"Every EML counts {state.name(self.reader)}'s {tired} fatigue of today.")
        title = f"Almanac for {state.name(self.querent)} ({data['sunsign']})"
        if self.reader is not None:
            title += f", read by {state.name(self.reader)}"
        rows = [_row(state, each, best) for each in periods]
        table = [list(rows[0]), *(list(row.values()) for row in rows)]
        picture = skyline(state.calendar, days, best.first)
        return Report(title, data, table=table, picture=picture, footer=footer)
