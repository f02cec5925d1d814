"""The coming year for a querent: where the stars favour a reading, and when one is allowed."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ledger.game import TUZYN, BadInput, Query, Report, State, Who, argument, chance, day_start, from_now
from ledger.games.harn import chances, zodiac
from ledger.games.harn.almanac_chart import Day, skyline
from ledger.games.harn.astromancy import Chart
from ledger.games.harn.planning.downtime import Downtime
from ledger.games.harn.planning.foresight import day_of, foresee
from ledger.games.harn.planning.steps import steps_of
from ledger.games.harn.planning.terms import Terms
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


def coming_year(year: list[State], querent: int, reader: int | None) -> list[Day]:
    days = []
    for offset, state in enumerate(year):
        sheet, at = HarnSheet.of(state, querent), day_start(year[0].now, offset)
        position, last = (
            zodiac.position_on(at),
            None if reader is None else sheet.reading_by(reader, "astromancy"),
        )
        modifier = zodiac.modifier(sheet.signs(state), position)
        days.append(
            Day(at, position, modifier, last is not None, sheet.increase_to_beat(at), sheet.extra_dice)
        )
    return days


def _period(state: State, querent: int, reader: int | None, days: list[Day]) -> Period:
    if reader is None:
        return Period(days[0], days[-1], None)
    recovered = HarnSheet.of(state, reader).model_copy(update={"aural_shock": 0, "injuries": {}})
    chart = Chart(recovered, HarnSheet.of(state, querent), days[0].position, [])
    gains = chances.astromancy_gains(state, chart)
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


def _row(state: State, period: Period) -> dict[str, str]:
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
    return row | {"": limit}


def _planned(state: State, querent: int, reader: int | None) -> list[int]:
    """The days on which a year's plan has the querent's stars read, if there is a plan."""
    until, readers = day_start(state.now, zodiac.YEAR_DAYS - 1), [] if reader is None else [reader]
    terms = Terms(until=until, pcs=[querent], reader=readers)
    try:
        steps, _ = steps_of(Downtime(state, terms, terms.allowances(state)))
    except BadInput:  # no reader, or an NPC's chart
        return []
    return [step.day for step in steps if step.method == "astromancy"]


def _advice(state: State, day: Day, planned: bool) -> list[str]:
    wait = "today" if day.at <= state.now else from_now(day.at, state.now)
    when = f"{state.calendar.date(day.at)}, {wait}, at {day.modifier:+}"
    if not planned:
        return [f"First clear day: {when}."]
    return [
        f"Next reading: {when}.",
        "That is for the most FP a year from now, within the purse. For a nearer day, ask harn plan.",
    ]


def _barred(state: State, people: list[int]) -> list[str]:
    """What bars a reading today."""
    sheets = HarnSheet.each(state, people)
    rules = concealment_restrictions, concentration_restrictions
    return [bar.message for sheet in sheets for rule in rules for bar in rule(state, sheet, "Astromancy")]


class Almanac(Query, name="harn almanac"):
    """Chart the coming year, and the date of the next reading in a year's plan.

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
        year = foresee(state, zodiac.YEAR_DAYS - 1)
        days = coming_year(year, self.querent, self.reader)
        runs = (list(run) for _, run in groupby(days, lambda day: day._replace(at=0)))
        periods = [_period(year[day_of(state, run[0].at)], self.querent, self.reader, run) for run in runs]
        clear = next(day for day in days if not day.blocked and not day.to_beat)
        planned = _planned(state, self.querent, self.reader)
        best = days[planned[0]] if planned else clear
        barred = _barred(state, [self.querent] if self.reader is None else [self.reader, self.querent])
        data = {
            "sunsign": "-".join(querent.sunsign),
            "next_date": date(clear.at),
            "best_date": date(best.at),
            "best_modifier": best.modifier,
            "periods": [_data(state, each) for each in periods],
            "barred": barred,
        }
        footer = _advice(state, best, bool(planned))
        footer += [f"Left out of the year: {message}" for message in barred]
        if self.reader is not None and (tired := sum(HarnSheet.of(state, self.reader).fatigue.values())):
            footer.append(f"Every EML counts {state.name(self.reader)}'s {tired} fatigue of today.")
        title = f"Almanac for {state.name(self.querent)} ({data['sunsign']})"
        if self.reader is not None:
            title += f", read by {state.name(self.reader)}"
        rows = [_row(state, each) for each in periods]
        table = [list(rows[0]), *(list(row.values()) for row in rows)]
        picture = skyline(state.calendar, days, best)
        return Report(title, data, table=table, picture=picture, footer=footer)
