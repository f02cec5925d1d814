"""Making a d100 test at the table, and showing its working."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.game import Action, State, Table, counted, day_start, itemised
from ledger.games.harn import levels
from ledger.games.harn.house_rules import SR_BONUS
from ledger.games.harn.levels import LEVELS, Level
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.skills import ATTRIBUTES, AVERAGE_SCORE

Term = tuple[str, int]
A_LEVEL = "CF, F, S or CS"


class Restriction(NamedTuple):
    """A rule that stands in the way. A command refuses by it, and the odds mention it."""

    rule: str
    message: str
    remedies: Sequence[Action] = ()


def enforce(t: Table, restrictions: Iterable[Restriction]) -> None:
    for rule, message, remedies in restrictions:
        t.refuse(rule, message, *remedies)


class Target(NamedTuple):
    """What a d100 is rolled against."""

    name: str
    ml: int
    terms: Sequence[Term] = ()
    remark: str = ""

    @property
    def total(self) -> int:
        return self.ml + sum(by for _, by in self.terms)

    @property
    def eml(self) -> int:
        return levels.effective(self.total)

    def __str__(self) -> str:
        parts = ", ".join(filter(None, [f"{self.name} {self.ml}{self.remark}", itemised(self.terms)]))
        return f"{parts}: EML {self.eml}" + (
            f" (limited from {self.total})" if self.total != self.eml else ""
        )


class Outcome(NamedTuple):
    level: Level
    roll: int | None  # None if only the level was given


def assumed(sheet: HarnSheet, *abilities: str) -> str:
    """A remark on attributes that were never entered."""
    absent = [each for each in abilities if each in ATTRIBUTES.values() and each not in sheet.attributes]
    return f" ({' and '.join(absent)} not entered, so {AVERAGE_SCORE})" if absent else ""


def target(state: State, sheet: HarnSheet, ability: str, *terms: Term, ml: int | None = None) -> Target:
    """A character's test, with their impairment and fatigue."""
    name = f"{state.name(sheet.who)}'s {ability}"
    hurts = [(each.name, -each.impairment) for each in sheet.injuries.values() if each.impairs(ability)]
    all_terms = [*terms, *hurts, ("fatigue", -sheet.total_fatigue)]
    if ml is not None:
        return Target(name, ml, all_terms)
    return Target(name, sheet.ml(state, ability), all_terms, assumed(sheet, ability))


def known_test(t: Table, label: str, against: Target) -> Outcome | None:
    """A test that need not be made, because the GM has given what came of it further on."""
    if level := t.result(label, LEVELS):
        t.say(f"{against}. Given as {level}.")
        return Outcome(level, None)
    return _rolled(t, label, against) if t.has_dice(label) else None


def make_test(t: Table, label: str, against: Target) -> Outcome:
    return known_test(t, label, against) or _rolled(t, label, against)


def main_test(t: Table, against: Target, label: str = "test") -> Outcome:
    """The test that an entry's JSON reports."""
    outcome = make_test(t, label, against)
    t.report(eml=against.eml, level=outcome.level)
    return outcome


def add_outcome(t: Table, verdict: str) -> None:
    """Report a lesser roll, which may flip while the main test stands. Players see it."""
    earlier = t.facts.get("outcome")
    t.report(outcome=f"{earlier}, {verdict}" if earlier else verdict)


def _rolled(t: Table, label: str, against: Target) -> Outcome:
    roll = t.die(label, 100)
    level = levels.level_of(roll, against.eml)
    t.say(f"{against}. Rolled {roll}: {level}.")
    return Outcome(level, roll)


def secondary_roll(t: Table, sheet: HarnSheet, skill: str, needed: bool = True) -> bool | None:
    """Whether it succeeded. None if it is not `needed` and nothing is known of it."""
    if given := t.result("sr", ("S", "F")):
        t.say(f"{skill} SR given as {given}.")
        add_outcome(t, "SR passed" if given == "S" else "SR failed")
        return given == "S"
    if not needed and not t.has_dice("sr"):
        return None
    roll, ml = t.die("sr", 10), sheet.known_ml(skill) or 0
    passed = levels.secondary_succeeds(roll, ml)
    against = f"against Index {levels.index(ml)}" if ml else "without the skill"
    t.say(f"{skill} SR: {roll} {against} {'succeeds' if passed else 'fails'}.")
    add_outcome(t, "SR passed" if passed else "SR failed")
    return passed


def bonus_roll(t: Table, sheet: HarnSheet, skill: str, level: Level, needed: bool = True) -> bool | None:
    """The Secondary Roll that adds to an SV. It is made only on S or CS, but a spare one is accepted."""
    if levels.succeeded(level):
        return secondary_roll(t, sheet, skill, needed)
    if t.result("sr", ("S", "F")) or (t.has_dice("sr") and t.die("sr", 10)):
        t.say(f"The {skill} SR counts for nothing, as the test failed.")
    return None


def note_if_overdue(t: Table, due: int, roll: str) -> None:
    """A late roll is entered today, but whatever follows from it counts from its own day."""
    if due < day_start(t.state.now):
        t.say(f"{roll} fell due on {t.state.calendar.date(due)}.")


def success_value(t: Table, who: int, ml: int, level: Level, sr_passed: bool | None = None) -> int:
    sv = levels.success_value(ml, level, SR_BONUS.of(t.state) if sr_passed else 0)
    plain = levels.success_value(ml, level)
    terms = itemised([(level, plain - levels.index(ml)), ("SR", sv - plain)])
    working = ", ".join(filter(None, [f"Index {levels.index(ml)}", terms]))
    t.say(f"{working}: SV {sv}, {counted(levels.stars(sv), 'star')}.")
    t.report(sv=sv, stars=levels.stars(sv))
    if not t.state.character(who).npc:  # with the level, the stars would tell players an NPC's Index
        t.report(successes=levels.stars(sv))
    return sv
