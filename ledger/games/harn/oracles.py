"""Prescience Visions and Energy Spirit Rites, which share Astromancy's querent limit."""

from collections.abc import Iterator
from typing import ClassVar

from ledger.game import (
    Action,
    CommandModel,
    State,
    Table,
    Who,
    argument,
    counted,
    faces,
    label_for,
    option,
)
from ledger.games.harn import levels, readings, rolls
from ledger.games.harn.fees import Paid
from ledger.games.harn.levels import Level
from ledger.games.harn.readings import ReadingGiven
from ledger.games.harn.records import METHODS, WINDOW_DAYS, Method
from ledger.games.harn.rolls import A_LEVEL, Restriction, Target
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.trauma import diviner_restrictions, suffer_shock
from ledger.games.harn.true_forms import concealment_restrictions

RITE_SHOCK = {"F": 2, "CF": 3}
_AN_INCREASE = "that character's whole increase; if all are given, no other roll is needed"


def dice_earned(method: Method, ml: int, level: Level) -> int:
    return 0 if (method, level) == ("vision", "CF") else levels.stars(levels.success_value(ml, level))


def sharing_bars(state: State, invoker: int, who: int) -> Iterator[Restriction]:
    """A Vision reaches others only through their True Forms."""
    if not HarnSheet.of(state, invoker).knows_true_form(who):
        name, other = state.name(invoker), state.name(who)
        record = Action("If that is wrong", "harn true-form", {"who": name, "other": other})
        yield Restriction("harn.true-form", f"{name} does not know {other}'s True Form.", [record])
    if who != invoker and (sheet := state.character(who).sheets.get("harn")):
        yield from concealment_restrictions(state, sheet, "a Vision")


class Oracle(CommandModel):
    """What a Vision or Rite and its odds both need to know."""

    method: ClassVar[Method]

    reader: Who = argument("The diviner.")
    mod: int = option("A modifier to the EML.", 0, ge=-200, le=200)

    def restrictions(self, state: State) -> Iterator[Restriction]:
        held = (each for sheet in HarnSheet.at_all_times(state) for each in sheet.readings)
        own = [each for each in held if (each.reader, each.method) == (self.reader, self.method)]
        deed = f"{state.name(self.reader)} {'sought a Vision' if self.method == 'vision' else 'held a Rite'}"
        yield from readings.wait_restrictions(state, "harn.reader-limit", deed, own)
        yield from diviner_restrictions(
            state, HarnSheet.of(state, self.reader), f"the {METHODS[self.method]}"
        )

    def target(self, state: State) -> Target:
        skill = "Prescience" if self.method == "vision" else "Trance"
        return rolls.target(state, HarnSheet.of(state, self.reader), skill, ("modifier", self.mod))


class OracleCommand(Oracle, Paid):
    def consult(self, t: Table, people: list[int]) -> Level | None:
        """Test, and give each PC among the people their increase. The level is None if it is not known."""
        against = self.target(t.state)
        rolls.enforce(t, self.restrictions(t.state))
        sheets = HarnSheet.each(t.state, (who for who in people if not t.state.character(who).npc))
        for sheet in sheets:
            if sheet.who != self.reader or len(sheets) == 1:
                readings.warn_if_idle(t, sheet, self.fee_for(t.state, self.reader, sheet.who))
        given = {sheet.who: readings.given_increase(t, sheet, label_for(sheet.who)) for sheet in sheets}
        all_given = given and None not in given.values()
        outcome = (rolls.known_test if all_given else rolls.make_test)(t, "test", against)
        level = outcome.level if outcome else None
        t.report(eml=against.eml, level=level)
        dice = 0
        if level:
            rolls.success_value(t, self.reader, against.ml, level)
            dice = dice_earned(self.method, against.ml, level)
            rolls.add_outcome(t, "dice earned" if dice else "no dice earned")
        shares = self.share(t, dice, [sheet for sheet in sheets if given[sheet.who] is None])

        increases = {self.reader: 0}  # the reader's own record keeps the reader's limit
        for sheet in sheets:
            if (increase := given[sheet.who]) is None:
                increase = readings.roll_fp_dice(t, sheet, label_for(sheet.who), shares[sheet.who])
            else:
                t.say(f"{t.state.name(sheet.who)}'s increase is given as {increase}.")
            readings.add_increase(t, sheet, increase, sheet.increase_to_beat(t.state.now))
            if increase:
                increases[sheet.who] = increase
        for who, increase in increases.items():
            t.emit(
                ReadingGiven(
                    who=who, reader=self.reader, method=self.method, increase=increase, days=WINDOW_DAYS
                )
            )
        self.take_fees(t, self.reader, [who for who in dict.fromkeys(people) if who != self.reader] or people)
        again = t.state.calendar.date(readings.window_end(t.state.now))
        t.say(f"{t.state.name(self.reader)} may try again on {again}.")
        return level

    def share(self, t: Table, dice: int, sheets: list[HarnSheet]) -> dict[int, int]:
        """How many d10 each character rolls."""
        raise NotImplementedError


class Vision(OracleCommand, name="harn vision"):
    """Seek a Prescience Vision, for FP to share out.

    Each star is a d10. Only the invoker and those whose True Form they know may share.
    It can be tried once in 30 days.
    """

    method = "vision"
    example = 'harn vision Sefa Sefa Bran --dice "test=41 Sefa=3 Bran=9,7" --choose Sefa=1'
    title = "{reader} seeks a Vision"
    dice = {"test": "d100 against the Prescience EML", "NAME": "that character's share of the d10s"}
    results = {"test": A_LEVEL, "NAME": _AN_INCREASE}
    choices = {
        "NAME": "how many of the d10s that character takes; by default they are shared evenly",
        **readings.PAY_ANYWAY,
    }

    querents: list[Who] = argument("Who shares the dice; by default the invoker alone.", [])

    def decide(self, t: Table) -> None:
        for who in self.querents:
            rolls.enforce(t, sharing_bars(t.state, self.reader, who))
        if self.consult(t, self.querents or [self.reader]) == "CF":
            t.say("On a CF a Vision gives no dice.")

    def share(self, t: Table, dice: int, sheets: list[HarnSheet]) -> dict[int, int]:
        shares = {}
        for place, sheet in enumerate(sheets):
            taken = -(-dice // (len(sheets) - place))
            if dice and len(sheets) > 1:
                question = f"How many of the {dice}d10 left go to {t.state.name(sheet.who)}?"
                taken = int(
                    t.choose(label_for(sheet.who), [str(n) for n in range(dice + 1)], str(taken), question)
                )
            shares[sheet.who] = taken
            dice -= taken
        return shares


class Rite(OracleCommand, name="harn rite"):
    """Hold an Energy Spirit Rite, for FP to all who take part.

    Each of them, the shaman too, rolls a d10 for each star. It can be tried once in 30 days.
    """

    method = "rite"
    example = 'harn rite Oda Bran --dice "test=41 Bran=9,7"'
    title = "{reader} holds an Energy Spirit Rite"
    dice = {
        "test": "d100 against the Trance EML",
        "NAME-spirit": "an outsider's Spirit SR, a d10 for each star",
        "NAME": "that character's d10s",
        "will": "d100 against the shaman's Will, after a CF",
    }
    results = {"test": A_LEVEL, "NAME": _AN_INCREASE, "will": A_LEVEL}
    choices = readings.PAY_ANYWAY

    participants: list[Who] = argument("Who else takes part.", [])
    outsider: list[Who] = option("A participant from outside the tradition, who needs a Spirit SR a die.", [])

    def decide(self, t: Table) -> None:
        if self.consult(t, [self.reader, *self.participants, *self.outsider]) == "CF":
            will = rolls.make_test(
                t, "will", rolls.target(t.state, HarnSheet.of(t.state, self.reader), "Will")
            )
            if will.level in RITE_SHOCK:
                suffer_shock(t, self.reader, RITE_SHOCK[will.level])

    def share(self, t: Table, dice: int, sheets: list[HarnSheet]) -> dict[int, int]:
        shares = {sheet.who: dice for sheet in sheets}
        for sheet in sheets:
            if dice and sheet.who in self.outsider:
                name, ml = t.state.name(sheet.who), sheet.skills.get("Spirit", 0)
                tries = t.roll(label_for(sheet.who, "spirit"), dice, 10) if ml else []
                shares[sheet.who] = sum(levels.secondary_succeeds(roll, ml) for roll in tries)
                working = f"{faces(tries)} against Index {levels.index(ml)}" if ml else "without the skill"
                t.say(f"{name}'s Spirit SRs, {working}, keep {shares[sheet.who]} of the {dice}d10.")
                rolls.add_outcome(t, f"{counted(shares[sheet.who], 'Spirit SR')} passed")
        return shares
