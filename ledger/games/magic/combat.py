"""Attacks and damage, as far as miracles and songs bear on them."""

from typing import Literal

from ledger.game import (
    BadInput,
    Command,
    Die,
    Table,
    Who,
    argument,
    faces,
    fold,
    itemised,
    join_fight,
    option,
)
from ledger.games.magic.effects import count_attack, end_effects
from ledger.games.magic.health import able, lose, wound
from ledger.games.magic.records import Ability, Effect
from ledger.games.magic.rounds import take_turn
from ledger.games.magic.sheet import MOST_ARMOR, Homebrew, MagicSheet


def weapon_damage(dice: list[int], sides: int, bonus: int) -> int:
    """The highest die counts, and Bonus Damage cannot lift it past its top face."""
    return min(sides, max(dice) + bonus)


def break_songs(t: Table, singer: int) -> None:
    for song in end_effects(t, lambda effect: effect.sung and effect.source == singer):
        t.warn(f"{t.state.name(singer)}'s {song} breaks off.")


def take_attack(t: Table, sheet: MagicSheet, damage: int, melee: bool) -> None:
    wards = sheet.under("armor")
    armor = min(MOST_ARMOR, max([sheet.armor_value, *(ward.amount for ward in wards)]))
    left = max(0, damage - armor)
    if armor:
        t.say(f"{t.state.name(sheet.who)}'s Armor {armor} leaves {left} of {damage} damage.")
    count_attack(t, sheet, wards)
    wound(t, sheet, left, "str")
    if melee:
        break_songs(t, sheet.who)


def _is_about(effect: Effect, subject: str | None) -> bool:
    return effect.subject is None or fold(effect.subject) == fold(subject or "")


class Attack(Command, name="magic attack"):
    """Roll weapon damage, with what miracles and songs add.

    The attacker's own songs end.
    """

    example = "magic attack Maren d8 --foe undead"
    title = "{who} attacks[ {target}]"
    dice = {"damage": "the weapon's damage die, and another under the Song of Iron"}
    results = {"damage": "the damage dealt, before Armor"}

    who: Who = argument("The attacker.")
    sides: Die = argument("The weapon's die, such as d8.", ge=2, le=100)
    target: Who | None = option("Who takes the damage, if the ledger keeps their sheet.", None)
    bonus: int = option("Bonus Damage from any other source.", 0, ge=0, le=99)
    weapon: str | None = option("The weapon, if a song has named one.", None)
    foe: str | None = option("The kind of creature attacked, if a song has named one.", None)
    ranged: bool = option("It is not in melee, so the target's songs go on.", False)

    def decide(self, t: Table) -> None:
        sheet = able(t, self.who)
        target = None if self.target is None else MagicSheet.of(t.state, self.target)
        take_turn(t, self.who)
        if target:
            join_fight(t, Homebrew.of(t.state), target.who)
        break_songs(t, self.who)
        boons = [each for each in sheet.under("bonus-damage") if _is_about(each, self.foe)]
        irons = [each for each in sheet.under("damage-die") if _is_about(each, self.weapon)]
        for effect in sheet.under("bonus-damage") + sheet.under("damage-die"):
            if effect not in boons + irons:
                t.say(f"{effect.name} does not count: it is for {effect.subject}.")
        damage = t.result_number("damage", 1, self.sides)
        if damage is None:
            terms = [("other", self.bonus), *((each.name, each.amount) for each in boons)]
            rolled = t.roll("damage", 1 + len(irons), self.sides)
            damage = weapon_damage(rolled, self.sides, sum(value for _, value in terms))
            t.say(f"Rolled {faces(rolled)} on d{self.sides}{', highest kept' if irons else ''}.")
            if bonus := itemised(terms):
                t.say(f"Bonus Damage, up to the die's top face: {bonus}.")
        t.say(f"{damage} damage.")
        t.report(total=damage)
        count_attack(t, sheet, boons + irons)
        if target:
            take_attack(t, target, damage, melee=not self.ranged)


class Damage(Command, name="magic damage"):
    """Deal damage to a character.

    A melee or ranged attack meets Armor, then HP, then STR, and direct damage ignores Armor. Feedback
    ignores Armor too, and goes on to WIL.
    """

    example = "magic damage Harvald 5 --kind ranged"
    title = "{who} faces {points} damage"

    who: Who = argument("The character.")
    points: int = argument("The damage before Armor; 0 for an attack that does none.", ge=0, le=999)
    kind: Literal["melee", "ranged", "direct", "feedback"] | None = option(
        "Its source; melee by default.", None
    )
    to: Ability | None = option("Take it straight from an ability instead.", None)

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        if self.to and self.kind:
            raise BadInput("Damage to an ability passes Armor and HP whatever its kind. Leave out --kind.")
        if self.to:
            lose(t, sheet, self.to, self.points)
        elif self.kind in ("direct", "feedback"):
            wound(t, sheet, self.points, "wil" if self.kind == "feedback" else "str")
        else:
            take_attack(t, sheet, self.points, melee=self.kind != "ranged")
