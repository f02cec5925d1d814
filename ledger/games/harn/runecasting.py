"""Runecasting: a strong but brief bonus to the querent's Fate Rolls."""

from collections.abc import Iterator
from typing import ClassVar, Literal, NamedTuple

from ledger.game import DAY, HOUR, MINUTE, Event, State, Table, long_span, option
from ledger.games.harn import levels, rolls
from ledger.games.harn.fees import Paid
from ledger.games.harn.levels import Level
from ledger.games.harn.readings import Consulting, dated
from ledger.games.harn.records import Runecasting
from ledger.games.harn.rolls import A_LEVEL, Restriction, Target
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.trauma import BLINDNESS_DICE, BLINDNESS_RESULTS, risk_blindness
from ledger.games.harn.true_forms import see_true_form


class Scale(NamedTuple):
    modifier: int
    seconds_per_index: int
    casting: str


ScaleName = Literal["close", "near", "distant"]
SCALES = {
    "close": Scale(+10, MINUTE, "One stone took a turn"),
    "near": Scale(0, HOUR, "Five stones took a minute"),
    "distant": Scale(-10, DAY, "All 25 stones took ten minutes"),
}
BONUSES = {"S": 20, "CS": 30}


class RunesCast(Event, name="harn.runes-cast"):
    who: int
    reader: int
    level: Level
    bonus: int
    seconds: int
    date: int | None = None  # of one from before the ledger

    def apply(self, state: State) -> None:
        state.character(self.reader)
        casts, origin = HarnSheet.of(state, self.who).runecastings, dated(state, self.date)
        if (until := origin.at + self.seconds) > state.now:
            casts.append(
                Runecasting(
                    origin=origin,
                    until=until,
                    reader=self.reader,
                    querent=self.who,
                    level=self.level,
                    bonus=self.bonus,
                )
            )
            casts.sort(key=lambda each: each.origin.at)


class RuneBonusSpent(Event, name="harn.rune-bonus-spent"):
    """From the best Runecasting, and the first among equals."""

    ranks: ClassVar[dict[Level, int]] = {"CF": 0, "F": 1, "S": 2, "CS": 3}

    who: int
    by: int

    def apply(self, state: State) -> None:
        if casts := HarnSheet.of(state, self.who).runecastings:
            cast = max(casts, key=lambda each: self.ranks[each.level])
            cast.bonus = state.bound(
                cast.bonus - self.by, 0, None, f"{state.name(self.who)}'s Runecasting bonus"
            )


class RuneReading(Consulting):
    """What a Runecasting and its odds both need to know."""

    scale: ScaleName = option(
        "Close is +10 and lasts Index minutes; near lasts hours; distant is -10 and lasts days."
    )

    def restrictions(self, state: State) -> Iterator[Restriction]:
        earlier = HarnSheet.of(state, self.querent).runecastings
        return self.reading_restrictions(state, "Runecasting", earlier, reader_revealed=False)

    def target(self, state: State) -> Target:
        terms = [
            (f"{self.scale} scale", SCALES[self.scale].modifier),
            *self.spoken(state),
            ("modifier", self.mod),
        ]
        return rolls.target(state, HarnSheet.of(state, self.reader), "Runecraft", *terms)


class Runecast(RuneReading, Paid, name="harn runecast"):
    """Cast the runes, for a brief bonus to Fate Rolls.

    A success gives +20 to the querent's next one, and a CS a pool of +30.
    The same pair must wait until it ends, even if it fails. Of several, only the best counts.
    """

    example = "harn runecast Torvald Bran --scale close --dice 62"
    title = "{reader} casts the runes for {querent}"
    dice = {"test": "d100 against the Runecraft EML", **BLINDNESS_DICE}
    results = {"test": A_LEVEL, **BLINDNESS_RESULTS}

    def decide(self, t: Table) -> None:
        (reader, querent), against, scale = self.sheets(t.state), self.target(t.state), SCALES[self.scale]
        rolls.enforce(t, self.restrictions(t.state))
        level = rolls.main_test(t, against).level
        bonus, seconds = BONUSES.get(level, 0), levels.index(against.ml) * scale.seconds_per_index
        if not seconds:
            t.say("At Index 0 it lasts no time at all.")
        else:
            t.emit(RunesCast(who=self.querent, reader=self.reader, level=level, bonus=bonus, seconds=seconds))
            gift = {"S": "+20 to the next Fate Roll", "CS": "A pool of +30 to share among Fate Rolls"}
            lasts = f"{long_span(seconds)}, until {t.state.calendar.when(t.state.now + seconds)}"
            t.say(f"{scale.casting}. {gift.get(level, 'No effect, and no new try')} for {lasts}.")
            if bonus and (best := querent.runecasting) and best is not querent.runecastings[-1]:
                t.say(f"It does not count while the {best.describe(t.state)} (#{best.origin.entry}) runs.")
        if bonus:
            see_true_form(t, reader, self.querent)
        if level == "CF":
            risk_blindness(t, reader)
        self.take_fees(t, self.reader, [self.querent])
