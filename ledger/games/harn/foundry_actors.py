"""Foundry VTT's Hârn actors, from HârnMaster 3 or Song of Heroic Lands, in HârnMaster: Kèthîra's terms."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field

from ledger.game import BadInput, Node, fold, listed

# Each of the sheet's attributes, with the other names under which the systems keep it.
_SPELLINGS = (
    "strength str, endurance end stamina, dexterity dex, agility agl, perception per, comeliness cml, "
    "aura aur, will wil, reasoning rea intelligence, creativity cre, empathy emp, eloquence elo"
)
_ATTRIBUTES = {word: words.split()[0] for words in _SPELLINGS.split(",") for word in words.split()}
_GROUPS = {group: group for group in ("nature", "craft", "combat", "physical", "lore", "social")} | {
    "communication": "social",
    "language": "social",
    "script": "lore",
    "ritual": "lore",
    "esoteric": "esoterica",
    "magic": "esoterica",
}
_HM3_SKILLS = {
    "hidework": "Hideworking",
    "glasswork": "Glassworking",
    "glassworks": "Glassworking",
    "woodcraft": "Woodworking",
    "sling": "Slings",
    "bow": "Archery",
}
_HM3_NATURE = ("foraging", "weatherlore")  # filed there under Craft
_HM3_NOT_MELEE = ("initiative", "dodge", "riding", "throwing", "blowgun", "slings", "archery")
_BIRTHDATE = re.compile(r"birth\s?date\b(?:(?!<td).){0,200}<td[^>]{0,200}>(.{0,400}?)</td", re.I | re.S)


@dataclass
class Actor:
    name: str
    sunsign: str = ""
    born: str = ""
    fp: int | None = None
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)  # by skill; none for a power, such as a talent
    unread: Counter[str] = field(default_factory=Counter)
    unknown_attributes: list[str] = field(default_factory=list)

    def set_attribute(self, name: str, code: str, score: Node) -> None:
        attribute = _ATTRIBUTES.get(fold(code)) or _ATTRIBUTES.get(fold(name))
        if not score.number():  # a blank template has zeros
            return
        if attribute:
            self.attributes[attribute] = score.number()
        else:
            self.unknown_attributes.append(name.title())

    def set_skill(self, name: str, ml: Node, group: str | None) -> None:
        if ml.number():
            self.skills[name] = max(ml.number(), self.skills.get(name, 0))
            if group:
                self.groups[name] = group

    def left_out(self) -> list[str]:
        items = [f"{kind} ({count})" for kind, count in self.unread.items()]
        parts = (("attributes", self.unknown_attributes), ("items of type", items))
        return [f"{self.name}'s {what} {listed(names)}" for what, names in parts if names]


def actors_in(document: Node) -> list[Node]:
    """One actor, a list of them, or an adventure that holds some."""
    if isinstance(document.value, dict):
        found = document["actors"].each() or [document]
    else:
        found = document.each() if isinstance(document.value, list) else []
    if not any(isinstance(each.value, dict) and _layout(each) for each in found):
        raise BadInput(
            "It holds no actor from HârnMaster 3 or Song of Heroic Lands. "
            "In Foundry, right-click the actor and choose Export Data."
        )
    return found


def _system(node: Node) -> Node:
    return node.first("system", "data")


def _layout(node: Node) -> str | None:
    kind, system = node["type"].text(), node["_stats"]["systemId"].text()
    if kind in ("entity", "being") and system in ("", "sohl"):
        return "sohl"
    abilities = _system(node)["abilities"]
    is_hm3 = (system == "hm3" and abilities.is_given) or (not system and abilities["aura"].is_given)
    return "hm3" if is_hm3 and kind in ("", "character", "creature") else None


def read_actor(node: Node) -> Actor | None:
    """None for what is not a character, such as a container."""
    layout = _layout(node)
    if layout is None:
        return None
    actor, system = Actor(node["name"].text()), _system(node)
    if birthdate := _BIRTHDATE.search(system["biography"].text()):
        actor.born = " ".join(html.unescape(re.sub("<[^>]*>", " ", birthdate[1])).split())
    if layout == "hm3":
        actor.sunsign = system["sunsign"].text()
        for name, ability in system["abilities"].parts().items():
            actor.set_attribute(name, name, ability["base"])
    for item in node["items"].each():
        if not (_hm3_item if layout == "hm3" else _sohl_item)(actor, item):
            actor.unread[item["type"].text() or "unknown"] += 1
    return actor


def _hm3_item(actor: Actor, item: Node) -> bool:
    name, system = item["name"].text(), _system(item)
    if fold(item["type"].text()) == "psionic":
        actor.set_skill(name, system["masteryLevel"], None)
    elif fold(item["type"].text()) == "skill":
        kind = fold(system["type"].text())
        group = "nature" if fold(name) in _HM3_NATURE else _GROUPS.get(kind, "craft")
        actor.set_skill(_hm3_skill(name, kind), system["masteryLevel"], group)
    else:
        return False
    return True


def _hm3_skill(name: str, kind: str) -> str:
    """There a speciality comes before its skill, `Falchion (Sword)`, and each weapon is a skill."""
    speciality, _, skill = name.removesuffix(")").rpartition(" (") if name.endswith(")") else ("", "", name)
    skill = _HM3_SKILLS.get(fold(skill), skill)
    if kind == "combat" and fold(skill) not in _HM3_NOT_MELEE:
        return f"Melee ({speciality or skill})"
    if kind == "ritual":
        return _prefixed("Ritual", name)
    return f"{skill} ({speciality})" if speciality else skill


def _prefixed(family: str, name: str) -> str:
    return name if fold(name).startswith(fold(family)) else f"{family}: {name}"


def _sohl_item(actor: Actor, item: Node) -> bool:
    name, kind, system = item["name"].text(), fold(item["type"].text()), _system(item)
    code, subtype = system.first("shortcode", "abbrev").text(), fold(system["subType"].text())
    if kind == "attribute":
        actor.set_attribute(name, code, system["scoreBase"])
    elif kind == "trait" and system["intensity"].text() == "attribute":
        actor.set_attribute(name, code, system["textValue"])
    elif kind == "trait" and code == "ss":
        actor.sunsign = re.sub("(?<=[a-z])(?=[A-Z])", "-", system["textValue"].text())
    elif kind == "skill":
        if subtype in ("language", "script", "ritual"):
            name = _prefixed(subtype.title(), name)
        actor.set_skill(name, system["masteryLevelBase"], _GROUPS.get(subtype, "esoterica"))
    elif kind == "mysticalability":
        actor.set_skill(name, system["masteryLevelBase"], None)
    elif kind == "mystery" and subtype == "fate":
        actor.fp = (actor.fp or 0) + system["charges"]["value"].number()
    else:
        return False
    return True
