"""Actors of Foundry's HârnMaster 3 system."""

from ledger.game import Node, fold
from ledger.games.harn.foundry_actors import GROUPS, Actor, prefixed
from ledger.games.harn.foundry_parts import system_of, take

_SKILLS = {
    "hidework": "Hideworking",
    "glasswork": "Glassworking",
    "glassworks": "Glassworking",
    "woodcraft": "Woodworking",
    "sling": "Slings",
    "bow": "Archery",
}
_NATURE = ("foraging", "weatherlore")  # filed there under Craft
_NOT_MELEE = ("initiative", "dodge", "riding", "throwing", "blowgun", "slings", "archery")


def read(actor: Actor, system: Node, items: list[Node]) -> list[Node]:
    """Returns the items that it has no use for."""
    actor.sunsign = take(system, "sunsign").text()
    abilities = system["abilities"]
    # Stamina goes first, so that it outranks an Endurance beside it.
    for name in sorted(abilities.parts(), key=lambda name: name != "stamina"):
        score = (
            take(abilities[name], "base")
            if isinstance(abilities[name].value, dict)
            else take(abilities, name)
        )
        actor.set_attribute(name, name, score.number())
    return [item for item in items if not _read_item(actor, item)]


def _read_item(actor: Actor, item: Node) -> bool:
    name, kind, system = item["name"].text(), fold(item["type"].text()), system_of(item)
    if kind == "psionic":
        actor.set_skill(name, take(system, "masteryLevel").number(), None)
    elif kind == "skill":
        filed = fold(take(system, "type").text())
        group = "nature" if fold(name) in _NATURE else GROUPS.get(filed, "craft")
        actor.set_skill(_skill(name, filed), take(system, "masteryLevel").number(), group)
    else:
        return False
    return True


def _skill(name: str, filed: str) -> str:
    """There a speciality comes before its skill, `Falchion (Sword)`, and each weapon is a skill."""
    speciality, _, skill = name.removesuffix(")").rpartition(" (") if name.endswith(")") else ("", "", name)
    skill = _SKILLS.get(fold(skill), skill)
    if filed == "combat" and fold(skill) not in _NOT_MELEE:
        return f"Melee ({speciality or skill})"
    if filed == "ritual":
        return prefixed("Ritual", name)
    return f"{skill} ({speciality})" if speciality else skill
