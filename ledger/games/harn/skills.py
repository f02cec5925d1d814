"""The names of attributes and skills, and the groups that skills belong to."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from ledger.game import Action, BadInput, fold, match, pick

Group = Literal["nature", "craft", "combat", "physical", "lore", "social", "esoterica"]
# In the order of the zodiac's columns and the tarot's suits.
FATED_GROUPS: tuple[Group, ...] = ("nature", "craft", "combat", "physical", "lore", "social")

ATTRIBUTES = {
    "str": "Strength",
    "end": "Endurance",
    "dex": "Dexterity",
    "agl": "Agility",
    "per": "Perception",
    "cml": "Comeliness",
    "aur": "Aura",
    "wil": "Will",
    "rea": "Reasoning",
    "cre": "Creativity",
    "emp": "Empathy",
    "elo": "Eloquence",
}
AVERAGE_SCORE = 10

_MEMBERS: dict[Group, str] = {
    "nature": "Agriculture Animalcraft Fishing Herblore Mineralogy Piloting Seamanship Survival "
    "Timbercraft Tracking",
    "craft": "Ceramics Drawing Fletching Glassworking Hideworking Jewelcraft Lockcraft Masonry Metalcraft "
    "Milling Musician Textilecraft Weaponcraft Woodworking",
    "combat": "Archery Dodge Initiative Melee Shock Slings Throwing",
    "physical": "Acrobatics Awareness Climbing Dancing Jumping Legerdemain Riding Stealth Swimming",
    "lore": "Brewing Cookery Embalming Engineering Folklore Heraldry Law Mathematics Mercantilism "
    "Perfumery Physician Ritual Script Shipwright",
    "social": "Charm Command Discourse Guile Intrigue Language Singing Theatrics",
    "esoterica": "Alchemy Astrology Pvarism Runecraft Spirit Summoning Tarotry Trance "
    "Clairvoyance Prescience Psychometry Visnomy",
}
SKILLS: dict[str, Group] = {skill: group for group, names in _MEMBERS.items() for skill in names.split()}
DIVINATIONS = ("Astrology", "Runecraft", "Tarotry", "Prescience")

# Tests that the runes name apart from any skill. The first are uses of Melee; the rest have no group.
MELEE_USES = ("Block", "Grab", "Press")
OTHER_ROLLS = ("Advance", "Course", "Healing", "Fear", "Morale", "Kinship", "Reaction", "Psyche Recovery")
_KNOWN = {fold(name): name for name in (*SKILLS, *MELEE_USES, *OTHER_ROLLS)}


def attribute_named(text: str) -> str:
    return ATTRIBUTES.get(fold(text)) or pick(text, ATTRIBUTES.values(), "attribute")


def family(skill: str) -> str:
    """`Language` for `Language: Ivinian`, and `Melee` for `Melee (Sword)`."""
    return re.split(r"\s*[:(]", skill, maxsplit=1)[0]


def governing_skill(ability: str) -> str:
    """Its family, or Melee for a use of that."""
    head = family(ability)
    return "Melee" if head in MELEE_USES else head


def known_skill(text: str, added: Iterable[str]) -> str | None:
    """The proper spelling of one of the book's skills or the campaign's."""
    if found := match(text, added):
        return found
    head = _KNOWN.get(fold(family(text)))
    return head and head + text[len(family(text)) :]


def ability_named(text: str, added: Iterable[str]) -> str:
    """Anything that can be tested: a skill, an attribute or a named roll."""
    added = list(added)
    return (
        known_skill(text, added)
        or ATTRIBUTES.get(fold(text))
        or pick(text, [*added, *_KNOWN.values(), *ATTRIBUTES.values()], "skill or attribute")
    )


def involves_aura(ability: str, added: Mapping[str, Group]) -> bool:
    """Aura itself and all Esoterica, which Fate never alters."""
    head = family(ability)
    return ability == "Aura" or (added.get(ability) or added.get(head) or SKILLS.get(head)) == "esoterica"


def group_of(ability: str, added: Mapping[str, Group]) -> Group | None:
    """None for an attribute or a roll such as Healing, which no sunsign modifies."""
    head = family(ability)
    group = added.get(ability) or added.get(head) or SKILLS.get(governing_skill(ability))
    if group is None and head not in OTHER_ROLLS and head not in ATTRIBUTES.values():
        raise BadInput(f"{ability} has no skill group yet.").offering(
            Action("Give it one", "harn group", {"skill": ability})
        )
    return group
