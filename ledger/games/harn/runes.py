"""The runes, the tests that each empowers, and the objects that can bear them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ledger.games.harn.skills import family

Culture = Literal["ivinian", "kuzhan"]
Kind = Literal["piece", "device", "edifice"]

LIFESTONES = {
    "Battle": ("Command",),
    "Bear": ("Endurance",),
    "Beast": ("Fear",),
    "Blood": ("Advance", "Course", "Healing"),
    "Clan": ("Charm", "Kinship"),
    "Courage": ("Morale", "Fear"),
    "Guide": ("Archery", "Slings", "Throwing"),
    "Hero": ("Agility", "Climbing", "Dexterity", "Jumping"),
    "Mountains": ("Survival",),
    "Prudence": ("Reasoning", "Creativity", "Mathematics"),
    "Song": ("Musician", "Singing"),
    "Strength": ("Strength", "Grab", "Press"),
    "Tempest": ("Shock",),
    "Warrior": ("Awareness", "Reaction"),
    "Wealth": ("Mercantilism",),
    "Weapon": ("Melee",),
    "Wisdom": ("Folklore",),
    "Wolf": ("Stealth",),
}
KINSTONES: dict[Culture, dict[str, tuple[str, ...]]] = {
    "ivinian": {
        "Ice": ("Guile", "Intrigue"),
        "Madness": ("Psyche Recovery",),
        "Prison": ("Acrobatics", "Legerdemain"),
        "Ship": ("Seamanship", "Shipwright"),
        "Shipmaster": ("Piloting",),
        "Sled": ("Animalcraft", "Riding"),
        "Water": ("Fishing", "Swimming"),
    },
    "kuzhan": {
        "Builder": ("Engineering", "Masonry"),
        "Defender": ("Block", "Dodge"),
        "First": ("Discourse", "Heraldry"),
        "Maker": ("Jewelcraft", "Lockcraft", "Weaponcraft"),
        "Provider": ("Physician",),
        "Tunneller": ("Mineralogy", "Metalcraft"),
        "Wanderer": ("Empathy", "Intrigue", "Language"),
    },
}
RUNES = LIFESTONES | KINSTONES["ivinian"] | KINSTONES["kuzhan"]


class Limits(NamedTuple):
    fp: int
    days: int  # of engraving, before a d6 for each rune

    def installed(self, stars: int) -> int:
        return min(stars, self.fp)


KINDS: dict[Kind, Limits] = {"piece": Limits(1, 5), "device": Limits(3, 10), "edifice": Limits(5, 15)}


def most_runes(kind: Kind, index: int) -> int:
    return {"piece": 1, "device": index // 2, "edifice": index}[kind]


def powers(runes: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(test for rune in runes for test in RUNES[rune]))


def empowers(runes: Iterable[str], ability: str) -> bool:
    return family(ability) in powers(runes)
