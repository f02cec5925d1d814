"""The odds of a Fate Roll or a reading, as things stand."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from ledger.game import Query, Report, State, Who, argument, chance, option
from ledger.games.harn import chances
from ledger.games.harn.astromancy import StarReading
from ledger.games.harn.engraving import Craft, best_craft, engraving_target
from ledger.games.harn.fate import Fated, effect_of
from ledger.games.harn.levels import LEVELS, Level, index, rank
from ledger.games.harn.oracles import Oracle, sharing_bars
from ledger.games.harn.rolls import Restriction, Target
from ledger.games.harn.rune_objects import crowding
from ledger.games.harn.runecasting import RuneReading
from ledger.games.harn.runes import KINDS, Kind
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.star_attunement import EXTRA_DICE, Stargazing
from ledger.games.harn.tarot import CardReading
from ledger.games.harn.trauma import diviner_restrictions


def _report(
    title: str,
    against: Target,
    restrictions: Iterable[Restriction],
    data: Mapping[str, object],
    footer: list[str],
    meanings: Mapping[Level, str] | None = None,
) -> Report:
    by_level, barred = chances.level_chances(against), [restriction.message for restriction in restrictions]
    return Report(
        title,
        {"eml": against.eml, "levels": {level: chance(odds) for level, odds in by_level.items()}}
        | {**data, "barred": barred},
        lines=[f"{against}.", *(f"Not allowed now: {message}" for message in barred)],
        chances=[
            (f"{level:2}  {(meanings or {}).get(level, '')}".rstrip(), odds)
            for level, odds in by_level.items()
        ],
        footer=footer,
    )


def _gains_report(
    state: State,
    title: str,
    against: Target,
    restrictions: Iterable[Restriction],
    querent: HarnSheet,
    gains: dict[int, Fraction],
) -> Report:
    expected, to_beat = chances.mean(gains), querent.increase_to_beat(state.now)
    data = {
        "fp_gained": {str(points): chance(odds) for points, odds in gains.items()},
        "expected_fp": chance(expected),
        "increase_to_beat": to_beat,
    }
    limit = f", after beating an earlier increase of {to_beat}" if to_beat else ""
    summary = (
        f"{state.name(querent.who)} has {querent.fp} FP, and can expect {float(expected):.2f} more{limit}."
    )
    report = _report(title, against, restrictions, data, [summary])
    return replace(report, chances=[(f"+{points} FP", odds) for points, odds in gains.items()])


def _with_risk(report: Report, state: State, reader: int, against: Target) -> Report:
    risk = chances.shock(state, HarnSheet.of(state, reader), against)
    line = f"{state.name(reader)} risks Aural Shock: {float(risk):.1%}."
    return replace(report, facts={**report.facts, "aural_shock": chance(risk)}, footer=[*report.footer, line])


class FateOdds(Fated, Query, name="harn odds fate"):
    """The chances of a Fate Roll, with every bonus now running."""

    example = "harn odds fate Bran dodge"

    def answer(self, state: State) -> Report:
        against, sheet = self.target(state), self.sheet(state)
        by_level = chances.level_chances(against).items()
        improves = sum((odds for level, odds in by_level if effect_of(level).levels), Fraction())
        cost = sum((odds * effect_of(level).cost for level, odds in by_level), Fraction())
        footer = [
            f"It improves the test {float(improves):.0%} of the time, and costs a point {float(cost):.0%}."
        ]
        if sheet.tarot and sheet.tarot.can_raise:
            footer.append(f"{sheet.tarot.card} could still raise the roll by a level.")
        meanings: dict[Level, str] = {
            "CS": "+1 level free, or +2 for 1 FP",
            "S": "+1 level for 1 FP",
            "F": "no effect",
            "CF": "1 FP lost",
        }
        data = {"improves": chance(improves), "expected_fp_lost": chance(cost)}
        title = f"{state.name(self.who)}'s Fate Roll on {self.ability(state)}"
        return _report(title, against, self.restrictions(state), data, footer, meanings)


class AstromancyOdds(StarReading, Query, name="harn odds astromancy"):
    """The FP that a reading would add, after the querent limit."""

    example = "harn odds astromancy Ylsa Bran"

    def answer(self, state: State) -> Report:
        chart = self.chart(state)
        against = chart.target(state)
        gains = chances.astromancy_gains(state, chart)
        title = f"Astromancy by {state.name(self.reader)} for {state.name(self.querent)}"
        report = _gains_report(state, title, against, self.restrictions(state), chart.querent, gains)
        return _with_risk(report, state, self.reader, against)


class AttunementOdds(Stargazing, Query, name="harn odds attune"):
    """The chance that Star Attunement gives extra dice."""

    example = "harn odds attune Ylsa --sky cloudy"

    def answer(self, state: State) -> Report:
        against = self.target(state)
        dice = dict(chances.attunement_dice(against))
        data = {"extra_dice": {str(count): chance(odds) for count, odds in dice.items()}}
        meanings = {level: f"+{EXTRA_DICE[level]}d10" for level in LEVELS if level in EXTRA_DICE}
        footer = [f"It gives extra dice {float(1 - dice[0]):.0%} of the time."]
        title = f"Star Attunement by {state.name(self.who)}"
        return _with_risk(
            _report(title, against, self.restrictions(state), data, footer, meanings),
            state,
            self.who,
            against,
        )


class EngravingOdds(Query, name="harn odds engrave"):
    """The FP that a rune object would hold, and the days that it would take."""

    example = "harn odds engrave Torvald --kind device --craft woodworking"

    who: Who = argument("The runecrafter.")
    kind: Kind = option("A piece holds 1 FP, a device 3 and an edifice 5.", "device")
    craft: Craft | None = option("The skill that suits its surface; by default their best.", None)
    runes: int = option("How many runes it bears.", 1, ge=1, le=25)
    mod: int = option("A modifier to the EML.", 0, ge=-200, le=200)

    def answer(self, state: State) -> Report:
        sheet = HarnSheet.of(state, self.who)
        against = engraving_target(state, sheet, self.mod)
        held = chances.engraving_fp(state, sheet, self.kind, self.craft or best_craft(sheet), self.mod)
        expected, days = chances.mean(held), KINDS[self.kind].days + self.runes * Fraction(7, 2)
        data = {
            "fp": {str(points): chance(odds) for points, odds in held.items()},
            "expected_fp": chance(expected),
            "expected_days": chance(days),
        }
        bars = [
            *diviner_restrictions(state, sheet, "Rune Engraving"),
            *crowding(self.kind, self.runes, index(against.ml)),
        ]
        footer = [f"It holds {float(expected):.2f} FP on average, after {float(days):g} days."]
        report = _report(f"A rune {self.kind} by {state.name(self.who)}", against, bars, data, footer)
        report = replace(report, chances=[(f"{points} FP", odds) for points, odds in held.items()])
        return _with_risk(report, state, self.who, against)


class RunecastOdds(RuneReading, Query, name="harn odds runecast"):
    """The chance of a Runecasting that counts."""

    example = "harn odds runecast Torvald Bran --scale near"

    def answer(self, state: State) -> Report:
        against, running = self.target(state), HarnSheet.of(state, self.querent).runecasting
        # The earlier casting wins every tie, as if it had the highest roll.
        counts = chances.success_above(against, (rank(running.level) if running else -1, 100))
        meanings: dict[Level, str] = {"CS": "a pool of +30", "S": "+20 to the next Fate Roll"}
        title = f"Runecasting by {state.name(self.reader)} for {state.name(self.querent)}"
        footer = [f"It gives a bonus that counts at once {float(counts):.0%} of the time."]
        report = _report(
            title, against, self.restrictions(state), {"counts": chance(counts)}, footer, meanings
        )
        return _with_risk(report, state, self.reader, against)


class TarotOdds(CardReading, Query, name="harn odds tarot"):
    """The chance of a Tarot Reading that counts."""

    example = "harn odds tarot Maude Bran"

    def answer(self, state: State) -> Report:
        against, running = self.target(state), HarnSheet.of(state, self.querent).tarot
        counts = chances.success_above(against, (rank(running.level), running.roll) if running else (-1, 0))
        meanings: dict[Level, str] = {"CS": "a choice of two cards", "S": "one card"}
        title = f"Tarot Reading by {state.name(self.reader)} for {state.name(self.querent)}"
        footer = [f"It gives a card that counts at once {float(counts):.0%} of the time."]
        report = _report(
            title, against, self.restrictions(state), {"counts": chance(counts)}, footer, meanings
        )
        return _with_risk(report, state, self.reader, against)


class OracleOdds(Oracle, Query):
    querent: Who = argument("Who would roll the dice.")

    def gains_report(self, state: State, outsider: bool = False) -> Report:
        querent = HarnSheet.of(state, self.querent)
        title = f"{self.method.title()} by {state.name(self.reader)} for {state.name(self.querent)}"
        gains = chances.gains(state, querent, chances.oracle_dice(state, self, querent, outsider))
        return _gains_report(state, title, self.target(state), self.restrictions(state), querent, gains)


class VisionOdds(OracleOdds, name="harn odds vision"):
    """The FP that a Vision would add, if one took all its dice."""

    method = "vision"
    example = "harn odds vision Sefa Bran"

    def restrictions(self, state: State) -> Iterator[Restriction]:
        yield from super().restrictions(state)
        yield from sharing_bars(state, self.reader, self.querent)

    def answer(self, state: State) -> Report:
        return self.gains_report(state)


class RiteOdds(OracleOdds, name="harn odds rite"):
    """The FP that a Rite would add for one who takes part."""

    method = "rite"
    example = "harn odds rite Oda Bran"

    outsider: bool = option("They are from outside the tradition, and need a Spirit SR a die.", False)

    def answer(self, state: State) -> Report:
        report = self.gains_report(state, self.outsider)
        if self.outsider:
            ml = HarnSheet.of(state, self.querent).skills.get("Spirit", 0)
            against = f"against Index {index(ml)}" if ml else "which fails without the skill"
            report = replace(report, lines=[*report.lines, f"Each die needs a Spirit SR, {against}."])
        return _with_risk(report, state, self.reader, self.target(state))
