"""Astromancy: an astrologer's reading, which may increase the querent's Fate Points."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.game import (
    Action,
    BadInput,
    Command,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    lists_due,
    option,
)
from ledger.games.harn import levels, readings, rolls, zodiac
from ledger.games.harn.levels import Level, succeeded
from ledger.games.harn.readings import Consulting, PaidReading, ReadingGiven
from ledger.games.harn.records import WINDOW_DAYS, Deferred, Reading, Unformulated
from ledger.games.harn.rolls import A_LEVEL, Restriction, Target, Term
from ledger.games.harn.sheet import HarnSheet, Unrecorded
from ledger.games.harn.trauma import BLINDNESS_DICE, BLINDNESS_RESULTS, diviner_restrictions, risk_blindness
from ledger.games.harn.true_forms import see_true_form

FEE_PENCE = 180
DICE = {
    "test": "d100 against the Astrology EML",
    "sr": "d10 for the Mathematics SR, after an S or CS",
    **BLINDNESS_DICE,
    "empathy": "d100 against Empathy, at SV 3 or 4",
    "fp": "a d10 for each star, and one or two more with Star Attunement",
    "hours": "3d6 hours of formulation; it may be left out",
}
RESULTS = {
    "fp": "the whole increase, before the querent limit; enough by itself",
    "test": A_LEVEL,
    "sr": "S or F",
    **BLINDNESS_RESULTS,
    "empathy": A_LEVEL,
}


class ReadingDeferred(Event, name="harn.reading-deferred"):
    who: int
    reader: int
    position: int
    communication: int = 0
    mod: int = 0
    days: int = 30

    def apply(self, state: State) -> None:
        ReadingGiven(who=self.who, reader=self.reader, method="astromancy", days=self.days).apply(state)
        sheet = HarnSheet.of(state, self.who)
        sheet.readings[-1].deferred = Deferred(
            position=self.position,
            communication=self.communication,
            mod=self.mod,
            to_beat=sheet.increase_to_beat(state.now),
        )
        waiting = Unformulated(origin=state.origin, reader=self.reader, fails=sheet.readings[-1].until)
        sheet.unformulated = [*(each for each in sheet.unformulated if each.reader != self.reader), waiting]


class ReadingFormulated(Event, name="harn.reading-formulated"):
    who: int
    reader: int
    increase: int = 0

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        sheet.unformulated = [each for each in sheet.unformulated if each.reader != self.reader]
        if reading := _awaiting(sheet, self.reader):
            reading.deferred = None
            readings.note_increase(sheet, reading, self.increase)


def _awaiting(querent: HarnSheet, reader: int) -> Reading | None:
    return next((each for each in querent.readings if each.deferred and each.reader == reader), None)


def is_ambiguous(sv: int) -> bool:
    return sv in (3, 4)


def position_term(state: State, querent: HarnSheet, position: int) -> Term:
    signs = querent.signs(state)
    return f"{'-'.join(signs)} in the {zodiac.ORDINALS[position]} position", zodiac.modifier(signs, position)


class Chart(NamedTuple):
    """A reading that has been taken, ready to be formulated."""

    reader: HarnSheet
    querent: HarnSheet
    position: int
    terms: list[Term]

    def target(self, state: State) -> Target:
        self.reader.ml(state, "Astrology")  # the lack of this is the one to report first
        drawing = "Drawing", levels.secondary_modifier(self.reader.ml(state, "Drawing"))
        stars = position_term(state, self.querent, self.position)
        return rolls.target(state, self.reader, "Astrology", drawing, stars, *self.terms)


def formulate(t: Table, chart: Chart, to_beat: int) -> int:
    """Make the Astromancy Roll and add what it earns. Returns the whole increase."""
    increase = readings.given_increase(t, chart.querent, "fp")
    if increase is None:
        increase = _roll(t, chart)
    else:
        _recall(t, chart, increase)
    t.report(position=chart.position, increase=increase)
    t.report(fp_gained=readings.add_increase(t, chart.querent, increase, to_beat))
    if hours := t.roll_if_known("hours", 3, 6):
        t.say(f"Formulating it took {sum(hours)} hours.")
        t.report(hours=sum(hours))
    return increase


def _success_value(t: Table, reader: HarnSheet, ml: int, level: Level, sr_passed: bool | None) -> int:
    sv = rolls.success_value(t, reader.who, ml, level, sr_passed)
    rolls.add_outcome(
        t, "dice earned" if levels.stars(sv) else "ambiguity" if is_ambiguous(sv) else "obscurity"
    )
    return sv


def _empathises(t: Table, level: Level) -> bool:
    rolls.add_outcome(t, "Empathy passed" if succeeded(level) else "Empathy failed")
    return succeeded(level)


def _roll(t: Table, chart: Chart) -> int:
    reader, against = chart.reader, chart.target(t.state)
    level = rolls.main_test(t, against).level
    passed = rolls.bonus_roll(t, reader, "Mathematics", level)
    sv = _success_value(t, reader, against.ml, level, passed)
    if succeeded(level):
        see_true_form(t, reader, chart.querent.who)
    if level == "CF" and risk_blindness(t, reader):
        t.say("The reading is lost.")
        return 0
    dice = levels.stars(sv)
    if is_ambiguous(sv):
        t.say("Ambiguity: an Empathy test may yet earn one d10.")
        dice = _empathises(t, rolls.make_test(t, "empathy", rolls.target(t.state, reader, "Empathy")).level)
    elif not dice:
        t.say("Obscurity: the stars say nothing.")
    return readings.roll_fp_dice(t, chart.querent, "fp", int(dice), chart.querent.extra_dice)


def _recall(t: Table, chart: Chart, increase: int) -> None:
    """With the increase given, take whichever other rolls the notes have, and ask for none."""
    t.report(eml=None, level=None)
    try:
        against = chart.target(t.state)
    except Unrecorded:
        if t.has_dice("test") or t.result("test", levels.LEVELS):
            raise
    else:
        t.report(eml=against.eml)
        if outcome := rolls.known_test(t, "test", against):
            t.report(level=outcome.level)
            passed = rolls.bonus_roll(t, chart.reader, "Mathematics", outcome.level, needed=False)
            if passed is not None or not succeeded(outcome.level):
                sv = _success_value(t, chart.reader, against.ml, outcome.level, passed)
                if increase > (most := levels.stars(sv) or int(is_ambiguous(sv))):
                    t.warn(f"SV {sv} allows an increase of at most {most}. The {increase} stands as given.")
            if succeeded(outcome.level):
                see_true_form(t, chart.reader, chart.querent.who)
            if outcome.level == "CF":
                risk_blindness(t, chart.reader, needed=False)
            if empathy := rolls.known_test(t, "empathy", rolls.target(t.state, chart.reader, "Empathy")):
                _empathises(t, empathy.level)
    t.say(f"The increase is given as {increase}.")


class StarReading(Consulting):
    """What Astromancy and its odds both need to know."""

    position: int | None = option("The astrological position, if not the date's.", None, ge=1, le=6)

    def restrictions(self, state: State) -> Iterator[Restriction]:
        earlier = [each for each in HarnSheet.of(state, self.querent).readings if each.method == "astromancy"]
        return self.reading_restrictions(state, "Astromancy", earlier)

    def chart(self, state: State) -> Chart:
        terms = [*self.spoken(state), ("modifier", self.mod)]
        return Chart(*self.sheets(state), zodiac.position_now(state, self.position), terms)


class Astromancy(StarReading, PaidReading, name="harn astromancy"):
    """Read the stars, to increase the querent's FP.

    The same pair must then wait 30 days. Within that time another diviner's reading adds only as much
    as its increase beats this one's.
    """

    example = 'harn astromancy Ylsa Bran --dice "test=37 sr=8 fp=10,9,4,5"'
    title = "{reader} reads the stars for {querent}"
    dice = DICE
    results = RESULTS
    choices = readings.PAY_ANYWAY

    defer: bool = option("Take the reading now, and roll later with harn formulate.", False)

    def decide(self, t: Table) -> None:
        chart = self.chart(t.state)
        rolls.enforce(t, self.restrictions(t.state))
        readings.warn_if_idle(t, chart.querent, self.fee_for(t.state, self.reader, self.querent), self.defer)
        if self.defer:
            chart.target(t.state)  # what the sheets lack is best found now
            spoken = sum(by for _, by in self.spoken(t.state))
            t.emit(
                ReadingDeferred(
                    who=self.querent,
                    reader=self.reader,
                    position=chart.position,
                    communication=spoken,
                    mod=self.mod,
                    days=WINDOW_DAYS,
                )
            )
            names = {"reader": t.state.name(self.reader), "querent": t.state.name(self.querent)}
            t.say(
                f"It must be formulated within {WINDOW_DAYS} days.",
                Action("When it is", "harn formulate", names),
            )
        else:
            increase = formulate(t, chart, chart.querent.increase_to_beat(t.state.now))
            t.emit(
                ReadingGiven(
                    who=self.querent,
                    reader=self.reader,
                    method="astromancy",
                    increase=increase,
                    days=WINDOW_DAYS,
                )
            )
        self.take_fee(t, FEE_PENCE)
        again = t.state.calendar.date(readings.window_end(t.state.now))
        position = zodiac.ORDINALS[chart.position]
        t.say(f"An hour's reading, in the {position} position. The next may be on {again}.")


class Formulate(Command, name="harn formulate"):
    """Roll for a reading that was taken with --defer.

    The position and both limits go by the reading's date. The dice are compared with FP as they are now.
    """

    example = 'harn formulate Ylsa Bran --dice "test=37 sr=8 fp=10,9,4,5"'
    title = "{reader} formulates the reading for {querent}"
    dice = DICE
    results = RESULTS

    reader: Who = argument("The astrologer.")
    querent: Who = argument("Whom the reading was for.")
    mod: int = option("A further modifier to the EML.", 0, ge=-200, le=200)
    failed: bool = option("Roll nothing: the reading was never formulated.", False)

    def decide(self, t: Table) -> None:
        reader, querent = HarnSheet.of(t.state, self.reader), HarnSheet.of(t.state, self.querent)
        if self.failed and any(each.reader == self.reader for each in querent.unformulated):
            t.emit(ReadingFormulated(who=self.querent, reader=self.reader))
            t.report(outcome="failed")
            return
        reading = _awaiting(querent, self.reader)
        if reading is None or reading.deferred is None:
            names = {"reader": t.state.name(self.reader), "querent": t.state.name(self.querent)}
            raise BadInput(
                f"{names['reader']} has no reading for {names['querent']} to formulate. "
                f"One fails after {WINDOW_DAYS} days."
            ).offering(Action("Take one", "harn astromancy", {**names, "defer": True}))
        rolls.enforce(t, diviner_restrictions(t.state, reader, "Astromancy"))
        taken = reading.deferred
        terms = [("communication", taken.communication), ("modifier", taken.mod + self.mod)]
        increase = formulate(t, Chart(reader, querent, taken.position, terms), taken.to_beat)
        t.emit(ReadingFormulated(who=self.querent, reader=self.reader, increase=increase))


@lists_due
def unformulated(state: State) -> Iterator[Due]:
    """One that has failed stays until the GM has seen it, since it may have been paid for."""
    for sheet in HarnSheet.active(state):
        for each in sheet.unformulated:
            reading, secret = f"Astromancy by {state.name(each.reader)}", each.origin.secret
            if each.fails > state.now:
                done = Formulate(reader=each.reader, querent=sheet.who)
                yield Due(None, f"{reading} waits to be formulated", sheet.who, secret=secret, done=done)
            else:
                done = Formulate(reader=each.reader, querent=sheet.who, failed=True)
                yield Due(
                    each.fails,
                    f"{reading} has failed: it was never formulated",
                    sheet.who,
                    secret=secret,
                    done=done,
                )
