"""What a character in the toolkit's files holds: talents, gear, Symbols, Bonds, Songs and Rites."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, get_args

from ledger.game import Node, fold, match
from ledger.games.edge.records import Armor, RiteTier, Shield
from ledger.games.edge.toolkit_account import Account, word

LISTS = {
    "talents": "talent",
    "learnedTalents": "talent",
    "assets": "asset",
    "followers": "follower",
    "equipment": "item",
    "symbols": "symbol",
    "bonds": "bond",
    "repertoire": "song",
    "rites": "rites",
}
_SIZES = ("minor", "standard", "major")
_PRICED = ("talent", "asset", "follower", "item")


class Holding(NamedTuple):
    kind: str  # the word after `edge` in the command that adds it
    name: str
    details: dict[str, object]
    state: str = ""


class Holdings:
    def __init__(self, account: Account, patron: str, patron_name: Callable[[str], str]) -> None:
        self._account, self._patron, self._patron_name = account, patron, patron_name

    def read(self, node: Node) -> list[Holding]:
        found: dict[tuple[str, str], Holding] = {}
        for kind, thing in self._things(node):
            named = (
                thing.first("name", "patron", "patronId", "id") if isinstance(thing.value, dict) else thing
            )
            name = named.text()
            key = kind, fold(self._patron_name(name) if kind == "symbol" else name)
            # One with no name, or the second of a name, stays on the account as left out.
            if name and key not in found and (holding := self._holding(node, kind, name, thing)):
                self._account.take(named)
                found[key] = holding
            elif key in found and thing is named:
                self._account.take(named)
        holdings = list(found.values())
        if armor := self._word(node["armorType"], get_args(Armor)):
            _equip(holdings, "armor", armor, f"{armor.title()} armor", {"armor", "armour"}, get_args(Armor))
        if shield := self._word(node["shieldType"], get_args(Shield)):
            _equip(holdings, "shield", shield, shield.title(), {"shield", shield}, get_args(Shield))
        return holdings

    @staticmethod
    def _things(node: Node) -> Iterator[tuple[str, Node]]:
        for key, kind in LISTS.items():
            if isinstance(node[key].value, list):
                yield from ((kind, each) for each in node[key].each())

    def _holding(self, owner: Node, kind: str, name: str, thing: Node) -> Holding | None:
        parts = thing if isinstance(thing.value, dict) else Node(None)
        details: dict[str, object] = {}
        if kind == "symbol":
            state = fold(self._account.first(owner["symbolStates"][name], parts["state"]).text())
            return Holding(kind, self._patron_name(name), {}, "" if state == "active" else state)
        if kind == "rites":
            patron = self._account.first(parts["patron"], parts["patronId"]).text()
            if not (patron or self._patron):
                return None
            details = {
                "patron": self._patron_name(patron) or self._patron,
                "cost": self._whole(parts.first("obligation", "cost")),
                "tier": self._word(parts["tier"], get_args(RiteTier)),
            }
        elif kind == "follower" and parts["cap"].is_given:
            details = {"cap": self._account.number(parts["cap"])}
        elif kind == "asset":
            details = {"size": self._word(parts.first("tier", "size"), _SIZES)}
        if kind in _PRICED:
            details["xp"] = self._whole(parts["cost"])
        return Holding(kind, name, details)

    def _whole(self, node: Node) -> int | None:
        """A price may be prose, such as "3-5"."""
        return self._account.number(node) if word(node).removesuffix(".0").isdecimal() else None

    def _word(self, node: Node, words: tuple[str, ...]) -> str | None:
        if known := match(word(node), words):
            self._account.take(node)
        return known


def _equip(
    holdings: list[Holding], slot: str, grade: str, name: str, nouns: set[str], grades: tuple[str, ...]
) -> None:
    """The toolkit keeps the class of armor or shield apart from the equipment, which may list the same piece."""
    for each in holdings:
        words = set(fold(each.name).replace("(", " ").replace(")", " ").replace(",", " ").split())
        if each.kind == "item" and words & nouns and words & set(grades) <= {grade}:
            each.details[slot] = grade
            return
    holdings.append(Holding("item", name, {slot: grade}))
