"""Exact chances, from the same arithmetic as the rolls."""

from collections import Counter
from fractions import Fraction
from itertools import product

from ledger.game import Query, Report, State, Who, argument, chance, itemised, match, option
from ledger.games.kismet.mounts import travel_speed
from ledger.games.kismet.pace import fatigue_check, half_miles_at, half_miles_left, travelers
from ledger.games.kismet.rolls import LEVELS, Check, defense_check, skill_check
from ledger.games.kismet.skills import DEFENSES
from ledger.games.kismet.table_state import KismetTable
from ledger.games.kismet.table_view import miles
from ledger.games.kismet.tiers import TIERS, difficulty
from ledger.games.kismet.undertakings import one_open


def level_chances(check: Check, dl: int) -> dict[str, Fraction]:
    counts = Counter(check.outcome(die, second, dl).level for die, second in product(range(1, 11), repeat=2))
    return {level: Fraction(counts[level], 100) for level in LEVELS if counts[level]}


def pass_chance(check: Check, dl: int) -> Fraction:
    return sum((each for level, each in level_chances(check, dl).items() if LEVELS[level][0]), Fraction())


class RollOdds(Query, name="kismet odds roll"):
    """The chances of a character's Skill or Defense Roll."""

    example = "kismet odds roll Azag brawn --dl 11 --bonus"
    who: Who = argument("The character.")
    skill: str = argument("A skill or a Defense.")
    dl: int = option("The Difficulty Level.", ge=0, le=100)
    mod: int = option("A further modifier.", 0, ge=-100, le=100)
    bonus: bool = option("Add a Bonus Die.", False)
    penalty: bool = option("Add a Penalty Die.", False)

    def answer(self, state: State) -> Report:
        check = (defense_check if match(self.skill, DEFENSES) else skill_check)(state, self.who, self.skill)
        check = check.plus([("modifier", self.mod)], [("", self.bonus - self.penalty)])
        levels, passing = level_chances(check, self.dl), pass_chance(check, self.dl)
        second = ("", "Bonus Die", "Penalty Die")[check.second_die]
        return Report(
            f"{state.name(self.who)}'s {check.name} against DL {self.dl}",
            {"pass": chance(passing), "levels": {level: chance(each) for level, each in levels.items()}},
            lines=[", ".join(filter(None, ["d10", itemised(check.terms), second]))],
            chances=[
                ("any pass", passing),
                *((level.replace("-", " "), each) for level, each in levels.items()),
            ],
        )


class PaceOdds(Query, name="kismet odds pace"):
    """Compare the six Paces.

    Each has its miles, the Paces to go, and every traveler's chance on the Fatigue Roll.
    """

    example = "kismet odds pace"
    journey: str | None = option("The journey, if several are open.", None, flag="in")

    def answer(self, state: State) -> Report:
        journey = one_open(KismetTable.of(state).journeys, self.journey, "journey")
        sheets, left = travelers(state, journey), half_miles_left(journey)
        speed = min(travel_speed(state, sheet) for sheet in sheets)
        checks = {state.name(sheet.who): fatigue_check(state, sheet) for sheet in sheets}
        paces, table = {}, [["Pace", "DL", "Miles", "Paces", *checks]]
        for tier, name in enumerate(TIERS):
            covered, dl = half_miles_at(tier, speed), difficulty(tier)
            needed = -(-left // covered) if left and covered else None
            passing = {who: pass_chance(check, dl) for who, check in checks.items()}
            chances = {who: chance(each) for who, each in passing.items()}
            paces[name] = {"dl": dl, "miles": miles(covered), "paces": needed, "pass": chances}
            percents = (f"{float(each):.0%}" for each in passing.values())
            table.append([name, str(dl), str(miles(covered)), str(needed or "-"), *percents])
        return Report(f"{journey.name}, at Speed {speed}", {"speed": speed, "paces": paces}, table=table)
