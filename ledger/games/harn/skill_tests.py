"""Tests of a skill or attribute, alone or opposed."""

from typing import Self

from ledger.game import BadInput, Command, Event, State, Table, Who, argument, counted, option
from ledger.games.harn import levels, rolls, skills
from ledger.games.harn.characters import HIGHEST_ML
from ledger.games.harn.levels import Level, rank
from ledger.games.harn.records import RecentTest, Rival, SecondaryRoll
from ledger.games.harn.rolls import A_LEVEL, Outcome, Target
from ledger.games.harn.sheet import HarnSheet, HarnTable, ability_named, sheet_if_any
from ledger.games.harn.sunsign_perception import Persuaded
from ledger.games.harn.trauma import shock_restrictions

TESTS_KEPT = 3  # of each skill
NAMELESS = "Rival"


class Tested(Event, name="harn.tested"):
    who: int
    skill: str
    level: Level
    sr: SecondaryRoll | None = None
    sv_ml: int | None = None
    persuading: int | None = None
    rival: int | None = None
    nameless_rival: bool = False
    rival_name: str = ""
    rival_level: Level = "F"
    tiebreak: int = 0
    kept: int = 3

    def apply(self, state: State) -> None:
        test = RecentTest(
            entry=state.entry,
            at=state.now,
            session=state.session,
            rank=rank(self.level),
            sr=self.sr,
            sv_ml=self.sv_ml,
            persuading=self.persuading,
        )
        if self.rival is not None or self.nameless_rival:
            test.rival = Rival(
                who=self.rival, name=self.rival_name, rank=rank(self.rival_level), tiebreak=self.tiebreak
            )
        tests = HarnSheet.of(state, self.who).tests
        tests[self.skill] = [*tests.get(self.skill, ()), test][-self.kept :]


def stars_won(test: RecentTest, rival: Rival) -> int:
    """A Fated test wins a tie against one that is not."""
    return levels.victory(test.rank, rival.rank, test.fated - rival.fated or rival.tiebreak)


def conclude(t: Table, sheet: HarnSheet, test: RecentTest, nameless: str | None = None) -> None:
    """Say who won, and settle anyone persuaded. It is done again when Fate changes the test."""
    won = test.rank >= levels.SUCCESS
    if rival := test.rival:
        margin = stars_won(test, rival)
        won = margin > 0
        opponent = (nameless or rival.name or NAMELESS) if rival.who is None else t.state.name(rival.who)
        winner = t.state.name(sheet.who) if won else opponent if margin else None
        t.report(winner=winner, victory_stars=abs(margin), successes=int(won))
        if winner:
            reason = "as the Fated test" if test.fated != rival.fated else "by the higher roll, or else ML"
            tie = f" the tie {reason}," if test.rank == rival.rank else ""
            t.say(f"{winner} wins{tie} with {counted(abs(margin), 'victory star')}.")
        elif test.rank < levels.SUCCESS:
            t.say("Neither succeeds, so neither wins.")
        else:
            t.say("A tie, which the rolls and MLs given do not break.")
    if won and test.persuading is not None and sheet.unsettles(test.persuading):
        t.emit(Persuaded(who=sheet.who, target=test.persuading))
        t.say(f"{t.state.name(test.persuading)} is persuaded, and no longer unsettled.")


def _prepare(
    t: Table, sheet: HarnSheet, ability: str, mod: int, ml: int | None, persuading: int | None = None
) -> Target:
    persuasion = 0 if persuading is None else sheet.persuasion(persuading)
    against = rolls.target(
        t.state, sheet, ability, ("Sunsign Perception", persuasion), ("modifier", mod), ml=ml
    )
    if ability != "Aura" and skills.involves_aura(ability, HarnTable.of(t.state).groups):
        rolls.enforce(t, shock_restrictions(t.state, sheet, "Esoterica tests"))
    return against


def _secondary(t: Table, sheet: HarnSheet, ability: str) -> SecondaryRoll:
    if rolls.secondary_roll(t, sheet, ability):
        return "passed"
    return "beyond-fate" if skills.involves_aura(ability, HarnTable.of(t.state).groups) else "failed"


class TestCommand(Command):
    who: Who = argument("The character.")
    skill: str = argument("A skill or attribute, or a roll such as Healing.")
    mod: int = option("A modifier to the EML.", 0, ge=-200, le=200)
    ml: int | None = option("The ML to use in place of the sheet's.", None, ge=0, le=HIGHEST_ML)

    def resolve(self, state: State) -> Self:
        return self.model_copy(
            update={"skill": ability_named(state, HarnSheet.of(state, self.who), self.skill)}
        )


class MakeTest(TestCommand, name="harn test"):
    """Test a skill or attribute."""

    example = "harn test Bran dodge --dice 55"
    title = "{who} tests {skill}"
    dice = {"test": "d100 against the EML", "sr": "d10, with --sr"}
    results = {"test": A_LEVEL, "sr": "S or F"}

    sr: str | None = option("The skill of a Secondary Roll.", None)
    sv: bool = option("Work out the Success Value and its stars.", False)
    persuade: Who | None = option("Whom it is meant to persuade, for Sunsign Perception's modifier.", None)

    def decide(self, t: Table) -> None:
        sheet = HarnSheet.of(t.state, self.who)
        ability = ability_named(t.state, sheet, self.skill)
        secondary = self.sr and ability_named(t.state, sheet, self.sr)
        against = _prepare(t, sheet, ability, self.mod, self.ml, self.persuade)
        level = rolls.main_test(t, against).level
        sr = _secondary(t, sheet, secondary) if secondary else None
        if self.sv:
            rolls.success_value(t, self.who, against.ml, level, sr == "passed")
        t.emit(
            Tested(
                who=self.who,
                skill=ability,
                level=level,
                sr=sr,
                sv_ml=against.ml if self.sv else None,
                persuading=self.persuade,
                kept=TESTS_KEPT,
            )
        )
        conclude(t, sheet, sheet.tests[ability][-1])


def _tiebreak(own: Outcome, own_ml: int, other: Outcome, other_ml: int) -> int:
    if own.roll is None or other.roll is None:
        return 0
    lead = own.roll - other.roll or own_ml - other_ml
    return (lead > 0) - (lead < 0)


class MakeOpposedTest(TestCommand, name="harn opposed"):
    """Test a character against an opponent.

    Either may follow it with `harn fate`, which says who wins then.
    With --rival-ml the opponent needs no sheet, and need not be a character.
    """

    example = 'harn opposed Bran dodge Raider melee --dice "test=55 rival=62"'
    title = "{who}'s {skill} against [{rival}'s {rival_skill}][{rival_name}]"
    dice = {"test": "the first character's d100", "rival": "the opponent's d100"}
    results = {"test": A_LEVEL, "rival": A_LEVEL}
    walk_on = ("rival", "rival_name", "rival_ml")
    stored_version = 3
    # Version 1 always names a rival. Up to 2, the sheet was not told what a nameless one is called.
    upcasters = {1: dict, 2: lambda fields: fields | {"unremembered": True}}

    rival: Who | None = argument("The opponent.", None)
    rival_skill: str | None = argument("What the opponent tests.", None)
    rival_mod: int = option("A modifier to the opponent's EML.", 0, ge=-200, le=200)
    rival_ml: int | None = option("The ML to use in place of the opponent's.", None, ge=0, le=HIGHEST_ML)
    rival_name: str | None = option("What to call an opponent who is no character.", None)
    persuade: bool = option("It is an attempt to persuade the opponent.", False)
    unremembered: bool = False

    def resolve(self, state: State) -> Self:
        if self.rival is None:
            return (
                super()
                .resolve(state)
                .model_copy(update={"rival_name": self.rival_name or NAMELESS, "rival_skill": None})
            )
        return super().resolve(state).model_copy(update={"rival_skill": self._answer(state, self.rival)})

    def decide(self, t: Table) -> None:
        if self.who == self.rival:
            raise BadInput("An opposed test needs two different characters.")
        sheet = HarnSheet.of(t.state, self.who)
        ability = ability_named(t.state, sheet, self.skill)
        persuading = self.rival if self.persuade else None
        against = _prepare(t, sheet, ability, self.mod, self.ml, persuading)
        rival_against = self._rival_target(t)
        own, theirs = rolls.main_test(t, against), rolls.make_test(t, "rival", rival_against)
        tiebreak = _tiebreak(own, against.ml, theirs, rival_against.ml)
        t.emit(
            Tested(
                who=self.who,
                skill=ability,
                level=own.level,
                persuading=persuading,
                rival=self.rival,
                nameless_rival=self.rival is None,
                rival_name="" if self.unremembered else self.rival_name or "",
                rival_level=theirs.level,
                tiebreak=tiebreak,
                kept=TESTS_KEPT,
            )
        )
        if other := sheet_if_any(t.state, self.rival):
            t.emit(
                Tested(
                    who=other.who,
                    skill=self._answer(t.state, other.who),
                    level=theirs.level,
                    rival=self.who,
                    rival_level=own.level,
                    tiebreak=-tiebreak,
                    kept=TESTS_KEPT,
                )
            )
        conclude(t, sheet, sheet.tests[ability][-1], self.rival_name)

    def _rival_sheet(self, state: State, rival: int) -> HarnSheet:
        """A stated ML can do without a sheet, so a blank one stands in."""
        if self.rival_ml is None:
            return HarnSheet.of(state, rival)
        return sheet_if_any(state, rival) or HarnSheet(who=rival)

    def _answer(self, state: State, rival: int) -> str:
        if self.rival_skill is None:
            raise BadInput(f"Say what {state.name(rival)} tests. For example: {self.example}")
        return ability_named(state, self._rival_sheet(state, rival), self.rival_skill)

    def _rival_target(self, t: Table) -> Target:
        if self.rival is not None:
            if self.rival_name:
                raise BadInput("--rival-name is for an opponent who is no character. Leave it out.")
            sheet, answer = self._rival_sheet(t.state, self.rival), self._answer(t.state, self.rival)
            return _prepare(t, sheet, answer, self.rival_mod, self.rival_ml)
        if self.rival_ml is None:
            raise BadInput(
                f"Name the opponent and their skill, or give --rival-ml. For example: {self.example}"
            )
        if self.persuade:
            raise BadInput("Only a character can be persuaded. Name one, or leave out --persuade.")
        return Target(f"{self.rival_name or NAMELESS}'s ML", self.rival_ml, [("modifier", self.rival_mod)])
