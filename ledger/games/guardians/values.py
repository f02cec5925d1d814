"""What a card is worth in an action, and how many successes that makes."""

from typing import NamedTuple

from ledger.game import counted, itemised
from ledger.games.guardians.cards import Card
from ledger.games.guardians.records import Task
from ledger.games.guardians.sheet import GuardianSheet, Terms
from ledger.games.guardians.skills import Nature, Skill


class Deed(NamedTuple):
    """What decides the bonuses and penalties on an action's card."""

    nature: tuple[Nature, ...] = ()
    skill: Skill | None = None
    task: Task | None = None
    against: int | None = None
    missile: bool = False


def natures(mental: bool, physical: bool) -> tuple[Nature, ...]:
    flags: dict[Nature, bool] = {"mental": mental, "physical": physical}
    return tuple(nature for nature, holds in flags.items() if holds)


def modifiers(sheet: GuardianSheet, card: Card, deed: Deed) -> Terms:
    levels, skill = sheet.levels, deed.skill
    terms = [
        ("Magician", levels["magician"] if "mental" in deed.nature else 0),
        ("Warrior", levels["warrior"] if "physical" in deed.nature else 0),
        ("Geomancer", levels["geomancer"]) if card.aspect == "yin" else ("Seer", levels["seer"]),
    ]
    if skill and skill.discipline:
        terms += sheet.item_bonuses(skill.discipline)
        if skill.discipline == "seer" and skill.speed == "slow":
            terms += sheet.item_bonuses("seer-slow")
    if deed.task:
        terms += sheet.item_bonuses(deed.task)
    return [*terms, ("injuries", sheet.injury_penalty), *_hindrances(sheet, deed).items()]


def _hindrances(sheet: GuardianSheet, deed: Deed) -> dict[str, int]:
    """Two of a kind do not add up."""
    penalties = {}
    for each in sheet.hindrances.values():
        if each.kind == "Storm" and deed.missile:
            penalties["Storm"] = -3
        elif each.kind == "Deluge" and "physical" in deed.nature:
            penalties["Deluge"] = -2
        elif each.kind == "Fury" and (each.next_round or each.at_once) and deed.against != each.by:
            penalties["shaken by Fury"] = -3
    return penalties


def total(card: Card, terms: Terms) -> int:
    return card.value + sum(value for _, value in terms)


def successes(value: int, difficulty: int) -> int:
    return max(0, value // max(1, difficulty))


def working(card: Card, terms: Terms) -> str:
    """`fire-6, Warrior +2 = 8`."""
    return f"{', '.join(filter(None, [card.name, itemised(terms)]))} = {total(card, terms)}"


def verdict(count: int) -> str:
    return counted(count, "success", "successes") if count else "failure"
