"""Characters in the Fate's Edge toolkit's files. Only the keys named here are ever read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.game import BadInput, Node, fold, match

UNNAMED_PATRON = "Unnamed patron"
_ATTRIBUTES = {"body": "body", "wits": "mind", "spirit": "soul", "presence": "presence"}  # and in old saves
_HOLDINGS = {
    "talents": "talent",
    "learnedTalents": "talent",
    "assets": "asset",
    "followers": "follower",
    "equipment": "item",
    "symbols": "symbol",
    "bonds": "bond",
    "repertoire": "song",
}
_SIZES = ("minor", "standard", "major")
_UNKEPT = (
    "heritage background backgroundTags region magicPath rites spellbook boundSpirits leash strings "
    "debtTimers promiseTimers hedgeGifts psionicArts mentalStrain knownTags thiasos codex"
)


class Holding(NamedTuple):
    kind: str  # the word after `edge` in the command that adds it
    name: str
    details: dict[str, object] = {}
    state: str = ""


@dataclass
class Character:
    name: str
    attributes: dict[str, int]
    skills: dict[str, int]
    values: dict[str, int]
    obligation: dict[str, int]
    holdings: list[Holding] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def characters_in(document: Node) -> list[Node]:
    if isinstance(document.value, dict) and document["characters"].is_given:
        return document["characters"].each()
    found = document.each() if isinstance(document.value, list) else [document]
    if not any(isinstance(each.value, dict) and _attributes(each) for each in found):
        raise BadInput(
            "It holds no character from the Fate's Edge toolkit. Give one of its backups or character exports."
        )
    return found


def _attributes(node: Node) -> dict[str, int]:
    nested = {fold(key): part for key, part in node["attributes"].parts().items()}
    found = {
        name: next(
            (
                each
                for each in (node[name], nested.get(name), nested.get(old))
                if each is not None and each.is_given
            ),
            None,
        )
        for name, old in _ATTRIBUTES.items()
    }
    return {name: score.number() for name, score in found.items() if score is not None}


class Patrons:
    """A backup's own list of patrons, and what each character owes them."""

    def __init__(self, table: Node, characters: int) -> None:
        lists = [each for kind in ("cosmic", "terrestrial") for each in table["patrons"][kind].each()]
        self._names = {each["id"].text(): each["name"].text() for each in lists}
        self.unclaimed = {who: owed for who, owed in table["patrons"]["obligation"].parts().items() if owed}
        self._has_one_character = characters == 1

    def name(self, patron: str) -> str:
        return self._names.get(patron) or patron

    def claim(self, character_id: str) -> dict[str, int]:
        owed = self.unclaimed.pop(character_id, None)
        if owed is None and self._has_one_character:
            owed = self.unclaimed.pop("default-character", None)
        return {self.name(patron): each.number() for patron, each in (owed or Node(None)).parts().items()}


def read_character(node: Node, patrons: Patrons) -> Character:
    def part(*keys: str) -> Node:
        """The desktop tool nests what the others keep flat."""
        found = (each.first(*keys) for each in (node, node["identity"], node["resources"]))
        return next((each for each in found if each.is_given), Node(None))

    numbers = {name: part(name) for name in ("fatigue", "harm", "boons", "corruption")}
    numbers |= {"xp": part("totalXp", "xp"), "xp_spent": part("xpSpent")}
    values = {name: each.number() for name, each in numbers.items() if each.is_given}
    if not values.get("xp_spent"):  # the toolkit often leaves it at 0
        values.pop("xp_spent", None)
    if node["complications"].is_given:
        values["complications"] = len(node["complications"].each())
    patron = patrons.name(part("patron").text())
    obligation = patrons.claim(node["id"].text())
    if not obligation and ((owed := part("obligation").number()) or patron):
        obligation = {patron or UNNAMED_PATRON: owed}
    skills = {name: each.number() for name, each in node["skills"].parts().items()}
    character = Character(
        part("name").text(),
        _attributes(node),
        {name[:1].upper() + name[1:]: level for name, level in skills.items() if level},
        values,
        obligation,
        _holdings(node, patrons),
        [key for key in _UNKEPT.split() if part(key) and part(key).value not in ("0", "none")],
    )
    if patron and fold(part("magicPath").text()) == "runekeeper":
        character.holdings.append(Holding("patron", patron))
    if node["complications"]:
        character.left_out.append("the names of complications")
    return character


def _holdings(node: Node, patrons: Patrons) -> list[Holding]:
    holdings: dict[tuple[str, str], Holding] = {}
    for key, kind in _HOLDINGS.items():
        for each in node[key].each():
            thing = each if isinstance(each.value, dict) else Node({"name": each.value}, each.path)
            name = thing.first("name", "patron", "patronId", "id").text()
            details: dict[str, object] = {}
            state = ""
            if kind == "symbol":
                state = fold(node["symbolStates"][name].text() or thing["state"].text())
                name = patrons.name(name)
            elif kind == "follower" and thing["cap"].is_given:
                details = {"cap": thing["cap"].number()}
            elif kind == "asset":
                details = {"size": match(thing.first("tier", "size").text(), _SIZES)}
            if (
                kind in ("talent", "asset", "follower", "item")
                and thing["cost"].text().removesuffix(".0").isdecimal()
            ):
                details["xp"] = thing["cost"].number()
            if name:
                holdings.setdefault(
                    (kind, fold(name)), Holding(kind, name, details, "" if state == "active" else state)
                )
    if armor := match(node["armorType"].text(), ("light", "medium", "heavy")):
        holdings["item", "armor"] = Holding("item", f"{armor.title()} armor", {"armor": armor})
    return list(holdings.values())
