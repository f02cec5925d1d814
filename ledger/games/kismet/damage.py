"""Damage and healing. Armor comes off both."""

from ledger.game import Command, State, Table, Who, argument, option
from ledger.games.kismet.conditions import wound
from ledger.games.kismet.creatures import BoundsHp, living
from ledger.games.kismet.disease_table import DISEASES
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.tiers import difficulty


class HpChanged(BoundsHp, name="kismet.hp-changed"):
    who: int
    by: int

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        most = self.most_hp(sheet)
        hp = state.bound(max(0, most - sheet.damage) + self.by, 0, most, f"{state.name(self.who)}'s HP")
        sheet.damage = most - hp


def _past_armor(t: Table, sheet: KismetSheet, points: int, true: bool, noun: str) -> int:
    if true or not sheet.armor:
        return points
    left = max(0, points - sheet.armor)
    t.say(f"{points} {noun} less Armor {sheet.armor} is {left}.")
    return left


def _lose_hp(t: Table, sheet: KismetSheet, points: int) -> None:
    if sheet.hp:
        t.emit(HpChanged(who=sheet.who, by=-min(points, sheet.hp)))
        if not sheet.hp:
            t.warn(f"{t.state.name(sheet.who)} is at 0 HP. What follows is for the GM to rule.")
    for condition in sheet.conditions.values():
        if (infection := sheet.diseases.get(condition.source)) and DISEASES[infection.name].bleeds:
            wound(t, sheet.who, "Bleeding", difficulty(infection.lth))


def hurt(t: Table, who: int, points: int, *, true: bool = False) -> None:
    first = KismetSheet.of(t.state, who)
    points = _past_armor(t, first, points, true, "damage")
    sufferers = [first] if points else []
    for sheet in sufferers:  # grows as Tormentor's Curses pass the damage on, once to each creature
        _lose_hp(t, sheet, points)
        for other in KismetSheet.living(t.state):
            linked = any(curse.holder == sheet.who for curse in other.curses)
            if linked and all(other is not each for each in sufferers):
                t.say(
                    f"Tormentor's Curse: {t.state.name(other.who)} takes the same {points}, past any Armor."
                )
                sufferers.append(other)


class Damage(Command, name="kismet damage"):
    """Deal damage, less Armor.

    Anyone bound to the victim by a Tormentor's Curse shares it.
    """

    example = "kismet damage Azag 15"
    title = "{who} is hit for {points}"
    who: Who = argument("The victim.")
    points: int = argument("Damage before Armor.", ge=1, le=10_000)
    true: bool = option("True damage, which ignores Armor.", False)

    def decide(self, t: Table) -> None:
        hurt(t, self.who, self.points, true=self.true)


class Heal(Command, name="kismet heal"):
    """Restore HP, less Armor."""

    example = "kismet heal Azag 9"
    title = "{who} is healed for {points}"
    who: Who = argument("The patient.")
    points: int = argument("Healing before Armor.", ge=1, le=10_000)
    true: bool = option("Ignore Armor, as for HP regained by resting.", False)

    def decide(self, t: Table) -> None:
        sheet = living(t, self.who)
        if gain := min(_past_armor(t, sheet, self.points, self.true, "healing"), sheet.damage):
            t.emit(HpChanged(who=self.who, by=gain))
        elif not sheet.damage:
            t.say(f"{t.state.name(self.who)} has lost no HP.")
