"""Skill Rolls and Defense Rolls: a d10 and its modifiers against a DL."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.game import (
    Action,
    BadInput,
    Command,
    State,
    Table,
    Who,
    argument,
    itemised,
    listed,
    match,
    option,
    pick,
    quoted,
    suggestion,
)
from ledger.games.kismet.creatures import acting, living
from ledger.games.kismet.disease_table import DISEASES
from ledger.games.kismet.effort import efforts, spend_efforts
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.skills import DEFENSES

Term = tuple[str, int]
# Whether the roll passed, and whether its die was a 10 (1) or a 1 (-1). Only skills have the last two.
LEVELS = {
    "pass": (True, 0),
    "fail": (False, 0),
    "critical-pass": (True, 1),
    "critical-fail": (False, -1),
    "fail-on-10": (False, 1),
    "pass-on-1": (True, -1),
}
_LEVEL_OF = {outcome: level for level, outcome in LEVELS.items()}
DEFENSE_LEVELS = tuple(LEVELS)[:4]


class Roll(NamedTuple):
    passed: bool
    critical: int
    total: int | None = None  # unknown where only the result was given

    @property
    def level(self) -> str:
        return _LEVEL_OF[self.passed, self.critical]


class Check(NamedTuple):
    """A roll before its dice."""

    who: int
    name: str
    defense: bool
    terms: Sequence[Term]
    dice: Sequence[Term]  # the source of each Bonus Die (1) and Penalty Die (-1)

    def plus(self, terms: Sequence[Term] = (), dice: Sequence[Term] = ()) -> "Check":
        return self._replace(terms=[*self.terms, *terms], dice=[*self.dice, *dice])

    @property
    def second_die(self) -> int:
        """Bonus and Penalty Dice cancel, and one at most is left."""
        return max(-1, min(1, sum(sign for _, sign in self.dice)))

    def outcome(self, die: int, second: int, dl: int) -> Roll:
        critical = {1: -1, 10: 1}.get(die, 0)
        total = die + self.second_die * second + sum(value for _, value in self.terms)
        if self.defense:
            return Roll(critical > 0 if critical else total >= dl, critical, total)
        total += 5 if critical > 0 else 0
        return Roll(total >= dl, critical, total)


def _check(state: State, sheet: KismetSheet, name: str, defense: bool) -> Check:
    modifier = (sheet.defenses if defense else sheet.skills).get(name, 0)
    terms, dice = [(name, modifier), ("Exhaustion", -sheet.exhaustion)], []
    for infection in sheet.diseases.values():
        disease = DISEASES[infection.name]
        if infection.symptoms and disease.weakens:
            terms.append((infection.name, -infection.lth))
        if infection.symptoms and defense and name in disease.penalty_die:
            dice.append((infection.name, -1))
    if not defense and name in sheet.skills:
        dice += [(each.source or each.name, -1) for each in sheet.all_conditions(state) if each.skill_penalty]
    for effect in sheet.card_effects:
        if effect.die and (effect.only is None or match(effect.only, [name])):
            dice.append((effect.name, 1 if effect.die == "bonus" else -1))
    return Check(sheet.who, name, defense, terms, dice)


def skill_check(state: State, who: int, skill: str) -> Check:
    sheet, name = KismetSheet.of(state, who), state.name(who)
    known = match(skill, sheet.skills)
    if known is None:
        raise BadInput(
            f"{name} has no skill called {quoted(skill)}.{suggestion(skill, sheet.skills)}"
        ).offering(Action("Add it", "kismet sheet", {"who": name, "skill": {skill: "N"}}))
    return _check(state, sheet, known, defense=False).plus(efforts(state, who))


def attack_check(state: State, who: int, modifier: int) -> Check:
    return _check(state, KismetSheet.of(state, who), "Attack", defense=False).plus([("Attack", modifier)])


def defense_check(state: State, who: int, defense: str) -> Check:
    return _check(state, KismetSheet.of(state, who), pick(defense, DEFENSES, "Defense"), defense=True)


def _second_die(t: Table, check: Check, die: int, dl: int | None, label: str) -> int:
    if not check.second_die:
        return 0
    kind = "bonus" if check.second_die > 0 else "penalty"
    label = kind if label == "roll" else f"{label}-{kind}"
    if dl is not None and check.outcome(die, 1, dl).passed == check.outcome(die, 10, dl).passed:
        # Tables often leave the die unrolled when no face could change the outcome.
        return sum(t.roll_if_known(label, 1, 10) or ())
    return t.die(label, 10)


def _working(check: Check, die: int, second: int) -> str:
    terms = [("Critical Success", 5 if die == 10 and not check.defense else 0), *check.terms]
    parts = [f"d10 {die}", itemised(terms)]
    if check.second_die:
        sources = listed(source for source, sign in check.dice if source and sign == check.second_die)
        name = ("Bonus Die" if check.second_die > 0 else "Penalty Die") + (f" ({sources})" if sources else "")
        parts.append(f"{name} {check.second_die * second:+}" if second else f"{name} not needed")
    elif any(sign for _, sign in check.dice):
        parts.append("Bonus and Penalty Dice cancel")
    return ", ".join(filter(None, parts))


def roll(t: Table, check: Check, dl: int | None, label: str = "roll") -> Roll:
    """Without a DL only the total counts, so the dice are needed."""
    heading = f"{t.state.name(check.who)}'s {check.name}"
    if dl is not None and (level := t.result(label, DEFENSE_LEVELS if check.defense else tuple(LEVELS))):
        rolled = Roll(*LEVELS[level])
        t.say(f"{heading} against DL {dl}: {level}, as recalled.")
    else:
        die = t.die(label, 10)
        second = _second_die(t, check, die, dl, label)
        rolled = check.outcome(die, second, dl or 0)
        verdict = "" if dl is None else f" against DL {dl}: {rolled.level.replace('-', ' ')}"
        t.say(f"{heading}: {_working(check, die, second)} = {rolled.total}{verdict}.")
    if label == "roll":
        t.report(total=rolled.total, dl=dl, level=None if dl is None else rolled.level)
    return rolled


def dice_for(purpose: str) -> dict[str, str]:
    """The dice of a Skill or Defense Roll, as a prompt tells of them."""
    return {
        "roll": f"the d10 for {purpose}",
        "bonus": "the Bonus Die, a d10",
        "penalty": "the Penalty Die, a d10",
    }


class Rolling(Command):
    """A command with one Skill or Defense Roll."""

    dice = dice_for("the Skill Roll")
    results = {"roll": "pass, fail, critical-pass or critical-fail; for a skill also fail-on-10 or pass-on-1"}
    mod: int = option("A further modifier to the roll.", 0, ge=-100, le=100)
    bonus: bool = option("Add a Bonus Die.", False)
    penalty: bool = option("Add a Penalty Die.", False)

    def roll_skill(self, t: Table, who: int, skill: str, dl: int | None, *terms: Term) -> Roll:
        check = skill_check(t.state, who, skill)
        acting(t, who)
        spend_efforts(t, who)
        return roll(t, self.adjusted(check).plus(terms), dl)

    def roll_defense(self, t: Table, who: int, defense: str, dl: int | None) -> Roll:
        return roll(t, self.adjusted(defense_check(t.state, who, defense)), dl)

    def adjusted(self, check: Check) -> Check:
        return check.plus([("modifier", self.mod)], [("", int(self.bonus)), ("", -self.penalty)])


class RollSkill(Rolling, name="kismet roll"):
    """Make a Skill Roll that does not count toward an Adventure Encounter.

    Exhaustion, diseases, drawn Circumstances and an encounter's Effort apply by themselves.
    """

    example = "kismet roll Azag brawn --dl 9"
    title = "{who} rolls {skill}"
    who: Who = argument("The character.")
    skill: str = argument("A skill on the sheet.")
    dl: int | None = option("The Difficulty Level; without it, only the total is given.", None, ge=0, le=100)

    def decide(self, t: Table) -> None:
        self.roll_skill(t, self.who, self.skill, self.dl)


class RollDefense(Rolling, name="kismet defense"):
    """Make a Defense Roll: a 10 always passes, a 1 always fails."""

    example = "kismet defense Giles perception --dl 11"
    title = "{who} defends with {defense}"
    dice = dice_for("the Defense Roll")
    who: Who = argument("The character.")
    defense: str = argument("Combat, Dodge, Fortitude, Perception, Resolve, Social or Spirit.")
    dl: int | None = option("The Difficulty Level; without it, only the total is given.", None, ge=0, le=100)

    def decide(self, t: Table) -> None:
        living(t, self.who)
        self.roll_defense(t, self.who, self.defense, self.dl)
