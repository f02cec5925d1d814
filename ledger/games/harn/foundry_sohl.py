"""Actors of Foundry's Song of Heroic Lands system, in each of its layouts."""

import re
from collections.abc import Sequence

from ledger.game import Node, fold, listed
from ledger.games.harn.foundry_actors import GROUPS, Actor, prefixed
from ledger.games.harn.foundry_parts import system_of, take
from ledger.games.harn.zodiac import SIGNS

_CODE = ("shortcode", "abbrev")
_FORMULAS = (re.compile(r"sb\((attr\.\w+(?:,attr\.\w+)*)\)"), re.compile(r"(@\w+(?:,@\w+)*)"))
_CUSP = re.compile(f"^({'|'.join(SIGNS)})(?=[a-z])", re.I)  # written `hirintarael`


def skill_base(scores: Sequence[int]) -> int:
    """The mean. That of two is rounded toward the first, and any other to the nearest."""
    if len(scores) == 2:
        return (sum(scores) + (scores[0] > scores[1])) // 2
    return (2 * sum(scores) + len(scores)) // (2 * len(scores))


class _Reader:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        # By shortcode, for the items that refer to others.
        self.scores: dict[str, int] = {}
        self.mls: dict[str, int] = {}

    def attribute(self, name: str, kind: str, system: Node) -> bool:
        if kind == "trait" and system["intensity"].text() == "attribute":
            take(system, "intensity")
        elif kind != "attribute":
            return False
        code = take(system, *_CODE).text().lower()
        self.scores[code] = take(system, "scoreBase" if kind == "attribute" else "textValue").number()
        self.actor.set_attribute(name, code, self.scores[code])
        return True

    def sunsign(self, name: str, kind: str, system: Node) -> bool:
        if kind != "trait" or system.first(*_CODE).text() != "ss" or self.actor.sunsign:
            return False
        self.actor.sunsign = _CUSP.sub(r"\1-", take(system, "textValue").text())
        return True

    def skill(self, name: str, kind: str, system: Node) -> bool:
        if kind != "skill":
            return False
        subtype = fold(take(system, "subType").text())
        if subtype in ("language", "script", "ritual"):
            name = prefixed(subtype.title(), name)
        stated = take(system, "masteryLevelBase")
        ml = stated.number() if stated.is_given else self._opening_ml(system)
        if ml is None:
            self.actor.unused["skills whose ML comes from a formula that cannot be read"].append(name)
        else:
            self.mls[take(system, *_CODE).text()] = ml
            self.actor.set_skill(name, ml, GROUPS.get(subtype, "esoterica"))
        return True

    def _opening_ml(self, system: Node) -> int | None:
        """A skill with no ML of its own stands at a multiple of its Skill Base."""
        multiple = take(system, "initSkillMult")
        formula = take(system, "skillBaseFormula").text().replace(" ", "").lower()
        if not (multiple and formula):
            return 0
        found = next(filter(None, (each.fullmatch(formula) for each in _FORMULAS)), None)
        if found is None or not re.fullmatch(r"[0-9]+(\.0)?", multiple.text()):
            return None
        codes = re.findall(r"[.@](\w+)", found[1])
        return skill_base([self.scores.get(code, 0) for code in codes]) * multiple.number()

    def power(self, name: str, kind: str, system: Node) -> bool:
        if kind != "mysticalability":
            return False
        skill = take(system, "assocSkillCode").text()
        ml = self.mls.get(skill, 0) if skill else take(system, "masteryLevelBase").number()
        self.actor.set_skill(name, ml, None)
        return True

    def fate(self, name: str, kind: str, system: Node) -> bool:
        if kind != "mystery" or fold(system["subType"].text()) != "fate":
            return False
        charges = system["charges"]
        uncounted = "max" in charges.parts() and not charges["max"].is_given
        points = take(charges, "value").number(default=-1)
        only = [
            take(system, "assocSkillCode").text(),
            *(each.text() for each in take(system, "skills").each()),
        ]
        if uncounted or points < 0:
            self.actor.unused["Fate without a limit, which is no number of FP"].append(name)
        elif any(only):
            heading = "Fate for certain skills, which harn pool gain can hold"
            self.actor.unused[heading].append(f"{name} ({points} FP for {listed(filter(None, only))})")
        else:
            self.actor.fp = (self.actor.fp or 0) + points
        return True


def read(actor: Actor, system: Node, items: list[Node]) -> list[Node]:
    """Returns the items that it has no use for."""
    reader = _Reader(actor)
    # A skill may need the attributes, and a power the skills.
    for step in (reader.attribute, reader.sunsign, reader.skill, reader.power, reader.fate):
        items = [
            each
            for each in items
            if not step(each["name"].text(), fold(each["type"].text()), system_of(each))
        ]
    return items
