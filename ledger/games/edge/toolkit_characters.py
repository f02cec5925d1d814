"""Characters in the Fate's Edge toolkit's files."""

from dataclasses import dataclass

from ledger.game import BadInput, Node, capitalised, fold
from ledger.games.edge.toolkit_account import Account, holds_something
from ledger.games.edge.toolkit_holdings import LISTS, Holding, Holdings

UNNAMED_PATRON = "Unnamed patron"
_ATTRIBUTES = {"body": "body", "wits": "mind", "spirit": "soul", "presence": "presence"}  # and in old saves
_PROSE = (*LISTS, "complications", "strings")  # the desktop tool keeps text where the others keep a list


@dataclass
class Character:
    name: str
    attributes: dict[str, int]
    skills: dict[str, int]
    values: dict[str, int]
    obligation: dict[str, int]
    holdings: list[Holding]
    notes: list[str]
    left_out: list[str]


def characters_in(document: Node) -> list[Node]:
    if isinstance(document.value, dict) and document["characters"].is_given:
        return document["characters"].each()
    found = document.each() if isinstance(document.value, list) else [document]
    if not any(isinstance(each.value, dict) and _attributes(each, Account()) for each in found):
        raise BadInput(
            "It holds no character from the Fate's Edge toolkit. Give one of its backups or character exports."
        )
    return found


def _attributes(node: Node, account: Account) -> dict[str, int]:
    nested = {fold(key): part for key, part in node["attributes"].parts().items()}
    found = {
        name: account.first(node[name], *(nested[key] for key in (name, old) if key in nested))
        for name, old in _ATTRIBUTES.items()
    }
    return {name: score.number() for name, score in found.items() if score.is_given}


class Patrons:
    """A backup's own list of patrons, and what each character owes them."""

    def __init__(self, table: Node, characters: int, account: Account) -> None:
        lists = [each for kind in ("cosmic", "terrestrial") for each in table["patrons"][kind].each()]
        self._listed = {each["id"].text(): each for each in lists if each["id"].is_given}
        self.unclaimed = {who: owed for who, owed in table["patrons"]["obligation"].parts().items() if owed}
        self._has_one_character, self._account = characters == 1, account

    def name(self, patron: str) -> str:
        if patron not in self._listed:
            return patron
        self._account.take(self._listed[patron]["id"])
        return self._account.text(self._listed[patron]["name"]) or patron

    def claim(self, character_id: Node) -> dict[str, int]:
        owed = self.unclaimed.pop(character_id.text(), None)
        if owed is not None:
            self._account.take(character_id)
        elif self._has_one_character:
            owed = self.unclaimed.pop("default-character", None)
        debts: dict[str, int] = {}
        for patron, each in (owed or Node(None)).parts().items():
            debts[self.name(patron)] = debts.get(self.name(patron), 0) + self._account.number(each)
        return debts


def read_character(node: Node, patrons: Patrons, account: Account) -> Character:
    def places(*keys: str) -> list[Node]:
        """The desktop tool nests what the others keep flat."""
        return [each[key] for each in (node, node["identity"], node["resources"]) for key in keys]

    def part(*keys: str) -> Node:
        return account.first(*places(*keys))

    numbers = {name: part(name) for name in ("fatigue", "harm", "boons", "corruption")}
    numbers |= {"xp": part("totalXp", "xp"), "xp_spent": part("xpSpent")}
    values = {name: each.number() for name, each in numbers.items() if each.is_given}
    if not values.get("xp_spent"):  # the toolkit often leaves it at 0
        values.pop("xp_spent", None)
    prose = [key for key in _PROSE if isinstance(node[key].value, str) and holds_something(node[key])]
    notes = [f"{capitalised(key)}: {str(account.take(node[key]).value).strip()}" for key in prose]
    if node["complications"].is_given and not isinstance(node["complications"].value, str):
        values["complications"] = len(node["complications"].each())
    patron = patrons.name(part("patron").text())
    obligation = patrons.claim(node["id"])
    if not obligation and ((owed := part("obligation").number()) or patron):
        obligation = {patron or UNNAMED_PATRON: owed}
    skills = {name: account.number(each) for name, each in node["skills"].parts().items()}
    holdings = Holdings(account, patron, patrons.name).read(node)
    paths = [each for each in places("magicPath") if each.is_given]
    is_runekeeper = bool(patron and paths and fold(paths[0].text()) == "runekeeper")
    if is_runekeeper:
        account.take(paths[0])
        holdings.append(Holding("patron", patron, {}))
    name, attributes = part("name").text(), _attributes(node, account)
    left_out = ["the names of complications" if key == "complications" else key for key in account.rest(node)]
    if patron and patron not in obligation and not is_runekeeper:
        left_out.append("patron")
    return Character(
        name,
        attributes,
        {capitalised(name): level for name, level in skills.items() if level},
        values,
        obligation,
        holdings,
        notes,
        left_out,
    )
