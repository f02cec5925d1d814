"""Rune Engraving: days of work, then a roll for the FP that the object holds."""

from collections.abc import Iterator
from typing import Literal, get_args

from ledger.game import (
    Command,
    Creation,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    day_start,
    find,
    listed,
    lists_due,
    option,
)
from ledger.games.harn import levels, rolls
from ledger.games.harn.fees import PaidWork
from ledger.games.harn.records import Engraving
from ledger.games.harn.rolls import A_LEVEL, Target
from ledger.games.harn.rune_objects import Designing, make_object
from ledger.games.harn.runes import KINDS, Kind
from ledger.games.harn.sheet import HarnSheet, HarnTable
from ledger.games.harn.trauma import BLINDNESS_DICE, BLINDNESS_RESULTS, diviner_restrictions, risk_blindness

POUNDS_PER_INDEX = 5
Craft = Literal["masonry", "metalcraft", "woodworking"]


class EngravingBegun(Creation, name="harn.engraving-begun"):
    who: int
    kind: Kind
    runes: list[str]
    craft: str
    days: int

    def apply(self, state: State) -> None:
        HarnSheet.of(state, self.who)
        HarnTable.of(state).engravings[self.name] = Engraving(
            origin=state.origin,
            name=self.name,
            kind=self.kind,
            runes=list(self.runes),
            crafter=self.who,
            craft=self.craft,
            ready=day_start(state.now, self.days),
        )


class EngravingEnded(Event, name="harn.engraving-ended"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        HarnTable.of(state).engravings.pop(self.name, None)


def best_craft(crafter: HarnSheet) -> Craft:
    crafts: tuple[Craft, ...] = get_args(Craft)[::-1]
    return max(crafts, key=lambda each: crafter.known_ml(each.title()) or 0)


def engraving_target(state: State, crafter: HarnSheet, mod: int = 0) -> Target:
    hands = [
        (each.name, -each.impairment)
        for each in crafter.injuries.values()
        if each.hands and not each.impairs("Runecraft")  # which counts already
    ]
    return rolls.target(state, crafter, "Runecraft", *hands, ("modifier", mod))


def _work_named(state: State, name: str) -> Engraving:
    return find(HarnTable.of(state).engravings, name, "engraving under way")


class StartEngraving(Designing, PaidWork, name="harn engrave start"):
    """Begin to engrave a rune piece, device or edifice.

    `due` then shows the day for `harn engrave end`.
    """

    example = "harn engrave start Torvald Mast --kind edifice --rune Ship --rune Weapon --craft woodworking"
    title = "{who} begins to engrave {name}"
    dice = {"days": "a d6 for each rune"}
    results = {"days": "the whole engraving time in days"}

    who: Who = argument("The runecrafter.")
    name: str = argument("What to call the object.")
    craft: Craft = option("The skill that suits its surface.")
    pounds: int | None = option("A device's weight, to check it against Index × 5.", None, ge=1)

    def decide(self, t: Table) -> None:
        sheet, crafter = HarnSheet.of(t.state, self.who), t.state.name(self.who)
        carved = self.checked_runes(t, self.name, sheet)
        rolls.enforce(t, diviner_restrictions(t.state, sheet, "Rune Engraving"))
        for work in HarnTable.of(t.state).engravings.values():
            if work.crafter == self.who:
                t.refuse(
                    "harn.engraving", f"{crafter} is still engraving {work.name}. End or cancel that first."
                )
        heaviest = POUNDS_PER_INDEX * levels.index(sheet.ml(t.state, "Runecraft"))
        if self.kind == "device" and (self.pounds or 0) > heaviest:
            t.refuse("harn.device-weight", f"A device of {crafter}'s weighs at most {heaviest} pounds.")
        base, dice = KINDS[self.kind].days, len(carved)
        days = t.result_number("days", base + dice, base + 6 * dice) or base + sum(t.roll("days", dice, 6))
        t.emit(
            EngravingBegun(
                who=self.who,
                name=self.name,
                kind=self.kind,
                runes=carved,
                craft=self.craft.title(),
                days=days,
            )
        )
        ready = t.state.calendar.date(day_start(t.state.now, days))
        t.say(f"A rune {self.kind} of {listed(carved)} takes {base} + {dice}d6 days: {days}, until {ready}.")
        t.report(days=days)
        self.take_fee(t, self.who)


class EndEngraving(Command, name="harn engrave end"):
    """Make the Engraving Roll, once the days of work are done."""

    example = 'harn engrave end Mast --dice "test=61 sr=8"'
    title = "The engraving of {name} ends"
    dice = {
        "test": "d100 against the Runecraft EML",
        "sr": "d10 for the Craft SR, after an S or CS",
        **BLINDNESS_DICE,
    }
    results = {"test": A_LEVEL, "sr": "S or F", **BLINDNESS_RESULTS}

    name: str = argument("The object.")
    mod: int = option("A modifier to the EML.", 0, ge=-200, le=200)

    def decide(self, t: Table) -> None:
        work = _work_named(t.state, self.name)
        sheet = HarnSheet.of(t.state, work.crafter)
        against = engraving_target(t.state, sheet, self.mod)
        if work.ready > t.state.now:
            t.refuse(
                "harn.not-due",
                f"The engraving of {work.name} lasts until {t.state.calendar.date(work.ready)}.",
            )
        rolls.enforce(t, diviner_restrictions(t.state, sheet, "Rune Engraving"))
        rolls.note_if_overdue(t, work.ready, "This roll")
        level = rolls.main_test(t, against).level
        passed = rolls.bonus_roll(t, sheet, work.craft, level)
        stars = levels.stars(rolls.success_value(t, sheet.who, against.ml, level, passed))
        t.emit(EngravingEnded(who=work.crafter, name=work.name))
        if level == "CF" and risk_blindness(t, sheet):
            t.say("The engraving is spoiled, and must be started over.")
        elif not stars:
            t.say("The engraving is incomplete, and must be started over.")
        else:
            make_object(t, work.name, work.kind, work.runes, KINDS[work.kind].installed(stars), sheet)


class CancelEngraving(Command, name="harn engrave cancel"):
    """Abandon an engraving under way."""

    example = "harn engrave cancel Mast"
    title = "The engraving of {name} is abandoned"

    name: str = argument("The object.")

    def decide(self, t: Table) -> None:
        work = _work_named(t.state, self.name)
        t.emit(EngravingEnded(who=work.crafter, name=work.name))


@lists_due
def engraving_rolls(state: State) -> Iterator[Due]:
    for work in HarnTable.of(state).engravings.values():
        if state.character(work.crafter).retired:
            continue
        sheet = HarnSheet.of(state, work.crafter)
        # A roll that would be refused must not hold up the clock.
        able = "Runecraft" in sheet.skills and not any(diviner_restrictions(state, sheet, "it"))
        text = f"Engraving Roll for {work.name}{'' if able else ', once able to test Runecraft'}"
        roll = EndEngraving(name=work.name) if able else None
        yield Due(work.ready, text, work.crafter, roll, work.origin.secret, work.origin.at)
