"""The Fate Roll."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self

from ledger.game import (
    Action,
    BadInput,
    Command,
    CommandModel,
    EntryNumber,
    Event,
    Missing,
    State,
    Table,
    Who,
    argument,
    counted,
    find,
    listed,
    option,
)
from ledger.games.harn import levels, rolls, runes, skills, zodiac
from ledger.games.harn.cards import CARDS
from ledger.games.harn.fate_points import change_fp, npc_bars
from ledger.games.harn.fate_sources import PoolSpent
from ledger.games.harn.levels import LEVELS, Level, TypedLevel, rank, rank_name
from ledger.games.harn.records import Pool, RecentTest, RuneObject
from ledger.games.harn.rolls import A_LEVEL, Restriction, Target, Term
from ledger.games.harn.rune_objects import object_named, spend_from_object
from ledger.games.harn.runecasting import RuneBonusSpent
from ledger.games.harn.sheet import HarnSheet, HarnTable, ability_named, sheet_if_any
from ledger.games.harn.skill_tests import conclude
from ledger.games.harn.tarot import RaiseUsed
from ledger.games.harn.trauma import shock_restrictions

FATE_ML = 50
CsChoice = Literal["free", "two"]


class FateRolled(Event, name="harn.fate-rolled"):
    who: int
    skill: str
    levels: int
    test: int | None = None

    def apply(self, state: State) -> None:
        for test in HarnSheet.of(state, self.who).tests.get(self.skill, ()):
            if test.entry == self.test:
                self.improve(test)
                if test.rival and (theirs := sheet_if_any(state, test.rival.who)):
                    _tell_rival(theirs, test)

    def improve(self, test: RecentTest) -> None:
        test.fate_rolled = True
        test.rank += self.levels
        test.fated = test.fated or self.levels > 0


def _tell_rival(sheet: HarnSheet, test: RecentTest) -> None:
    for tests in sheet.tests.values():
        for theirs in tests:
            if theirs.entry == test.entry and theirs.rival:
                theirs.rival.rank, theirs.rival.fated = test.rank, test.fated


def _rework(t: Table, who: int, test: RecentTest) -> None:
    """Say what else follows from a test that Fate has improved."""
    if test.sr == "failed":
        t.say("Its Secondary Roll becomes a success.")
    elif test.sr == "beyond-fate":
        t.say("Its Secondary Roll still fails, as Fate alters none of Aura or Esoterica.")
    if test.sv_ml is not None:
        level = LEVELS[min(test.rank, levels.CRITICAL_SUCCESS)]
        rolls.success_value(t, who, test.sv_ml, level, test.sr in ("passed", "failed"))
    if not test.rival and (beyond := test.rank - levels.CRITICAL_SUCCESS) > 0:
        t.say(f"Past CS, that adds {counted(beyond, 'victory star')}.")


class Effect(NamedTuple):
    levels: int
    cost: int  # FP


def effect_of(level: Level, choice: CsChoice = "free") -> Effect:
    if level == "CS":
        return Effect(2, 1) if choice == "two" else Effect(1, 0)
    return {"CF": Effect(0, 1), "F": Effect(0, 0), "S": Effect(1, 1)}[level]


class Fated(CommandModel):
    """What a Fate Roll and its odds both need to know."""

    who: Who = argument("The PC.")
    skill: str = argument("The skill or attribute of the Fated Test, or a roll such as Healing.")
    mod: int = option("A modifier that the ledger does not know of.", 0, ge=-200, le=200)
    pool: str | None = option("A named pool to draw on in place of personal FP.", None)
    rune_object: str | None = option("A rune object to draw on in place of personal FP.", None, flag="object")
    rune_bonus: int | None = option("How much to take from a Runecasting's +30 pool.", None, ge=0, le=30)

    def sheet(self, state: State) -> HarnSheet:
        return HarnSheet.of(state, self.who)

    def ability(self, state: State) -> str:
        return ability_named(state, self.sheet(state), self.skill)

    def group(self, state: State) -> skills.Group | None:
        return skills.group_of(self.ability(state), HarnTable.of(state).groups)

    def source(self, state: State) -> Pool | RuneObject | None:
        if self.pool and self.rune_object:
            raise BadInput("A Fate Roll draws on one source. Give --pool or --object, not both.")
        if self.pool:
            return find(self.sheet(state).pools, self.pool, "pool")
        return object_named(state, self.rune_object) if self.rune_object else None

    def runes_drawn(self, state: State) -> int:
        """A plain +20 goes to the next roll unasked. From a +30 pool, the player chooses."""
        cast = self.sheet(state).runecasting
        if cast is None:
            return 0
        return min(cast.bonus, self.rune_bonus or 0) if cast.level == "CS" else cast.bonus

    def restrictions(self, state: State) -> Iterator[Restriction]:
        sheet, ability, name = self.sheet(state), self.ability(state), state.name(self.who)
        yield from npc_bars(state, self.who)
        if skills.involves_aura(ability, HarnTable.of(state).groups):
            yield Restriction(
                "harn.aura-test", f"{ability} cannot be Fated: no test of Aura or Esoterica can."
            )
        yield from shock_restrictions(state, sheet, "Fate Rolls")
        source = self.source(state)
        if isinstance(source, RuneObject):
            if self.who not in source.attuned:
                attune = Action("Attune to it", "harn object attune", {"who": name, "name": source.name})
                yield Restriction("harn.not-attuned", f"{name} is not attuned to {source.name}.", [attune])
            if not runes.empowers(source.runes, ability):
                tests = listed(runes.powers(source.runes))
                yield Restriction(
                    "harn.rune-power", f"The runes of {source.name} serve for {tests}, not {ability}."
                )
        elif source is not None and not source.fp:
            yield Restriction("harn.no-fp", f"{source.name} has no FP left.")
        elif source is None and not sheet.fp:
            others = "".join(f" {each}" for each in self._other_sources(state))
            yield Restriction("harn.no-fp", f"{name} has 0 FP, and a Fate Roll needs at least 1.{others}")
        if self.rune_bonus is not None and self.rune_bonus > (held := self.runes_drawn(state)):
            yield Restriction(
                "harn.rune-bonus", f"{name} has +{held} left from Runecasting, not +{self.rune_bonus}."
            )

    def _other_sources(self, state: State) -> Iterator[str]:
        for pool in self.sheet(state).pools.values():
            if pool.fp:
                yield f'--pool "{pool.name}" would serve.'
        for each in HarnTable.of(state).rune_objects.values():
            if self.who in each.attuned and runes.empowers(each.runes, self.ability(state)):
                yield f'--object "{each.name}" would serve.'

    def target(self, state: State) -> Target:
        """Fatigue has no part in it."""
        sheet, group = self.sheet(state), self.group(state)
        terms: list[Term] = [
            (f"Aura {sheet.score('Aura')}", levels.secondary_modifier(sheet.ml(state, "Aura"))),
            ("Fate Attunement", sheet.fate_attunement),
        ]
        if group in skills.FATED_GROUPS:
            signs, column = sheet.signs(state), skills.FATED_GROUPS.index(group) + 1
            terms.append((f"{'-'.join(signs)} in {group.title()}", zodiac.modifier(signs, column)))
            if sheet.tarot and sheet.tarot.card:
                terms.append((sheet.tarot.card, CARDS[sheet.tarot.card].bonuses.get(group, 0)))
        terms.append(("Runecasting", self.runes_drawn(state)))
        terms += [(each.name, each.by) for each in sheet.modifiers.values() if each.group in (None, group)]
        return Target("Fate", FATE_ML, [*terms, ("modifier", self.mod)], rolls.assumed(sheet, "Aura"))


class FateRoll(Fated, Command, name="harn fate"):
    """Make a Fate Roll to improve a test.

    It improves the character's last recorded test of the skill, unless --test or --test-was says otherwise.
    Running bonuses are added by themselves, but for a Runecasting's +30 pool, of which the player takes some.
    """

    example = "harn fate Bran dodge --test-was CF --dice 15 --choose cs=two"
    title = "{who} makes a Fate Roll on {skill}"
    dice = {"fate": "d100 against the Fate EML"}
    results = {"fate": A_LEVEL}
    choices = {
        "runes": "how much to take from a Runecasting's +30 pool",
        "cs": "free (one level, no FP) or two (two levels for 1 FP)",
        "raise": "yes or no: whether to use a Major Arcana's one raise",
    }

    test_was: TypedLevel | None = option("The level of a test that was not recorded.", None)
    sr_failed: bool = option("With --test-was: the test's Secondary Roll failed.", False)
    test: EntryNumber | None = option("The entry that holds the test.", None)

    def resolve(self, state: State) -> Self:
        test = self.test
        if test is None and self.test_was is None and (made := self._recent(state)):
            test = made[-1].entry
        return self.model_copy(update={"skill": self.ability(state), "test": test})

    def decide(self, t: Table) -> None:
        sheet, ability = self.sheet(t.state), self.ability(t.state)
        rolls.enforce(t, self.restrictions(t.state))
        test = self._fated_test(t)
        roll = self._with_runes(t, sheet)
        against = roll.target(t.state)
        level = self._raised(t, sheet, rolls.main_test(t, against, "fate").level)
        roll._spend_rune_bonus(t, sheet)

        options: dict[CsChoice, str] = {"free": "One level: for no FP", "two": "Two levels: for 1 FP"}
        question = "One level free, or two for 1 FP?"
        effect = effect_of(level, t.choose("cs", options, "free", question) if level == "CS" else "free")
        was = rank_name(test.rank)
        rolled = FateRolled(who=self.who, skill=ability, levels=effect.levels, test=self.test)
        rolled.improve(test)
        t.emit(rolled)
        t.report(level=level, outcome=rank_name(test.rank), levels_gained=effect.levels)
        change = f"rises from {was} to {rank_name(test.rank)}" if effect.levels else f"stays {was}"
        source = self.source(t.state)
        cost = (
            f"{effect.cost} FP is lost{f' from {source.name}' if source else ''}"
            if effect.cost
            else "no FP is lost"
        )
        t.say(f"The {ability} test{f' (#{self.test})' if self.test else ''} {change}, and {cost}.")
        if effect.levels:
            _rework(t, self.who, test)
            conclude(t, sheet, test)
        if effect.cost:
            self._pay(t, sheet, source)

    def _recent(self, state: State) -> list[RecentTest]:
        return self.sheet(state).tests.get(self.ability(state), [])

    def _fated_test(self, t: Table) -> RecentTest:
        """A copy of the test, to work on."""
        if self.test_was is not None:
            if self.test is not None:
                raise BadInput("Give --test for a recorded test or --test-was for any other, not both.")
            return RecentTest(
                entry=0,
                at=t.state.now,
                session=t.state.session,
                rank=rank(self.test_was.upper()),
                sr="failed" if self.sr_failed else None,
            )
        name, ability = t.state.name(self.who), self.ability(t.state)
        remedy = "Give its level with --test-was CF, F, S or CS."
        if self.sr_failed:
            raise BadInput(
                "A recorded test knows its own Secondary Roll. Use --sr-failed only with --test-was."
            )
        if self.test is None:
            raise BadInput(f"{name} has no recorded {ability} test to improve. {remedy}")
        test = next((each for each in self._recent(t.state) if each.entry == self.test), None)
        if test is None:
            raise Missing(
                f"#{self.test} is not one of {name}'s recent {ability} tests. {remedy}", f"#{self.test}"
            )
        if test.fate_rolled:
            t.refuse(
                "harn.one-fate-roll",
                f"{name}'s {ability} test (#{test.entry}) has had its one Fate Roll. "
                "For a new test, add --test-was.",
            )
        if (test.at, test.session) != (t.state.now, t.state.session):
            session = ", before this session" if test.session != t.state.session else ""
            t.warn(
                f"{name}'s {ability} test (#{test.entry}) was made on {t.state.calendar.when(test.at)}{session}, "
                "and a Fate Roll follows its test at once. If you meant a new test, undo this and add --test-was."
            )
        return test.model_copy()

    def _raised(self, t: Table, sheet: HarnSheet, level: Level) -> Level:
        tarot = sheet.tarot
        if level == "CS" or not (tarot and tarot.card and tarot.can_raise):
            return level
        higher, card = LEVELS[rank(level) + 1], CARDS[tarot.card]
        offer = f"{card.name} can raise this to {higher}, once, if the task concerns {card.meaning}."
        if t.choose("raise", ("no", "yes"), "no", f"{offer} Use it?") == "no":
            t.say(f"{offer} It is not used.")
            return level
        t.emit(RaiseUsed(who=self.who))
        t.say(f"{card.name} raises the Fate Roll from {level} to {higher}.")
        return higher

    def _with_runes(self, t: Table, sheet: HarnSheet) -> Self:
        """A +30 pool is offered before the die is cast, unless the GM has said how much to take."""
        cast = sheet.runecasting
        if not (cast and cast.level == "CS" and cast.bonus) or self.rune_bonus is not None:
            return self
        rolls = {
            str(by): self.model_copy(update={"rune_bonus": by or None})
            for by in (*range(0, cast.bonus, 5), cast.bonus)
        }
        options = {by: f"+{by}: EML {roll.target(t.state).eml}" for by, roll in rolls.items()}
        question = f"EML {self.target(t.state).eml}. How much of the Runecasting's +{cast.bonus} is used?"
        return rolls[t.choose("runes", options, "0", question)]

    def _spend_rune_bonus(self, t: Table, sheet: HarnSheet) -> None:
        if drawn := self.runes_drawn(t.state):
            t.emit(RuneBonusSpent(who=self.who, by=drawn))
        elif sheet.runecasting and sheet.runecasting.bonus and self.rune_bonus is None:
            t.say(
                f"Nothing was taken from the Runecasting pool of +{sheet.runecasting.bonus} (--rune-bonus N)."
            )

    def _pay(self, t: Table, sheet: HarnSheet, source: Pool | RuneObject | None) -> None:
        if isinstance(source, RuneObject):
            spend_from_object(t, self.who, source)
        elif source is None:
            change_fp(t, self.who, -min(1, sheet.fp))
        elif source.fp:
            t.emit(PoolSpent(who=self.who, name=source.name, by=1))
