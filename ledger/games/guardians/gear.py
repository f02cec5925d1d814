"""The rulebook's items."""

from typing import Any

from ledger.games.guardians.cards import Aspect
from ledger.games.guardians.records import Bonus, Gear


def _held(hands: int, bonuses: dict[Bonus, int], **rest: Any) -> Gear:
    return Gear(kind="held", hands=hands, bonuses=bonuses, **rest)


def _store(charges: int, gives: list[Aspect], *pays_for: str) -> dict[str, Any]:
    return {
        "capacity": charges,
        "rechargeable": True,
        "speed": "free",
        "gives": gives,
        "pays_for": list(pays_for),
    }


def _tablet(aspect: Aspect, amount: int) -> Gear:
    return Gear(single_use=True, gives=[aspect], amount=amount)


CATALOGUE = {
    "Monk's robe": Gear(kind="outfit", bonuses={"protection": 1, "speed": 1}),
    "Leather armour": Gear(kind="outfit", bonuses={"protection": 2, "resilience": 1}),
    "Chain armour": Gear(kind="outfit", bonuses={"protection": 5, "resilience": 1}),
    "Amulet of magic": Gear(kind="accessory", bonuses={"magician": 1}),
    "Amulet of shielding": Gear(kind="accessory", bonuses={"resilience": 1}),
    "Magician's staff": _held(
        2, {"hit": 3, "damage": 3, "defence": 3}, weapon=True, **_store(4, ["yin"], "magician")
    ),
    "Wizard's wand": _held(1, {}, **_store(6, ["yin", "yang"], "offensive magic")),
    "Magician's orb": _held(1, {}, **_store(4, ["yin", "yang"])),
    "Steel sword": _held(1, {"hit": 2, "damage": 4, "defence": 2}, weapon=True),
    "Enchanted sword": _held(
        1, {"hit": 3, "damage": 5, "defence": 2}, weapon=True, **_store(4, ["yang"], "warrior")
    ),
    "Iron shield": _held(1, {"evasion": 1, "defence": 3}),
    "Rogue's dagger": _held(1, {"hit": 1, "damage": 2, "defence": 1, "speed": 2}, weapon=True),
    "Divining rod": _held(1, {"geomancer": 1, "seer": 1}),
    "Shortbow": _held(2, {"hit": 2, "damage": 2}, weapon=True, ranged=True),
    "Calligraphy set": Gear(),
    "Tool kit": Gear(),
    "Medical supplies": Gear(bonuses={"healing": 3}),
    "Looking glass": Gear(),
    "Climbing gear": Gear(bonuses={"climbing": 3}),
    "I Ching set": Gear(bonuses={"seer-slow": 1}),
    "Minor yin tablet": _tablet("yin", 1),
    "Minor yang tablet": _tablet("yang", 1),
    "Major yin tablet": _tablet("yin", 3),
    "Major yang tablet": _tablet("yang", 3),
    "Healing salve": Gear(capacity=3, speed="slow", heals=["minor", "major"]),
    "Healing draught": Gear(single_use=True, heals=["minor"]),
    "Focus crystal": Gear(capacity=5, gives=["yin", "yang"]),
}
