"""A Foundry VTT actor in HârnMaster: Kèthîra's terms, with whatever of it has no place there."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, field

from ledger.game import Node, fold
from ledger.games.harn.foundry_parts import summary, take

# Each of the sheet's attributes, with the other names under which the systems keep it.
_SPELLINGS = (
    "strength str, endurance end stamina, dexterity dex, agility agl, perception per, comeliness cml comliness, "
    "aura aur, will wil, reasoning rea intelligence, creativity cre, empathy emp, eloquence elo"
)
_ATTRIBUTES = {word: words.split()[0] for words in _SPELLINGS.split(",") for word in words.split()}
GROUPS = {group: group for group in ("nature", "craft", "combat", "physical", "lore", "social")} | {
    "combattechnique": "combat",
    "communication": "social",
    "language": "social",
    "script": "lore",
    "ritual": "lore",
    "esoteric": "esoterica",
    "magic": "esoterica",
    "mystical": "esoterica",
}
_BORN = r"\b(?:birth(?:\s|&nbsp;)?(?:date|day)|date of birth)\b"
_BIRTHDATES = (
    # A row of a table, or a line of text.
    re.compile(
        _BORN + r"[^<]{0,30}(?:<(?:/\w{1,9}|br ?/?)>(?:\s|:|&nbsp;){0,9}){0,9}<td[^>]{0,200}>(.{0,400}?)</td",
        re.I,
    ),
    re.compile(_BORN + r"(?:</\w{1,9}>){0,3} ?:(.{0,200}?)(?:</p|</li|</td|</div|<br|$)", re.I),
)


@dataclass
class Actor:
    name: str
    sunsign: str = ""
    born: str = ""
    fp: int | None = None
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)  # by skill; none for a power, such as a talent
    unused: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by heading

    def set_attribute(self, name: str, code: str, score: int) -> None:
        """Of two scores for one attribute, the first stands."""
        attribute = _ATTRIBUTES.get(fold(code)) or _ATTRIBUTES.get(fold(name))
        if not score:  # a blank template has zeros
            self.unused["attributes with no score"].append(name.title())
        elif attribute and attribute not in self.attributes:
            self.attributes[attribute] = score
        else:
            self.unused["attributes"].append(f"{name.title()} {score}")

    def set_skill(self, name: str, ml: int, group: str | None) -> None:
        """Of two MLs for one skill, the higher stands."""
        if not ml:
            self.unused["skills and powers with no ML"].append(name)
            return
        if name in self.skills:
            self.unused["repeated skills"].append(f"{name} {min(ml, self.skills[name])}")
        self.skills[name] = max(ml, self.skills.get(name, ml))
        if group:
            self.groups[name] = group

    def find_birth_date(self, system: Node) -> None:
        """The prose is only searched, so it is still listed as left out."""
        prose = " ".join(system[key].text() for key in ("biography", "dossier"))
        cells = (found[1] for pattern in _BIRTHDATES if (found := pattern.search(prose)))
        dates = (" ".join(html.unescape(re.sub("<[^>]*>", " ", cell)).split()) for cell in cells)
        self.born = next(filter(None, dates), "") or take(system, "birthdate").text()

    def left_out(self) -> list[str]:
        return [
            f"{self.name}'s {heading}: {summary(names)}" for heading, names in self.unused.items() if names
        ]


def prefixed(family: str, name: str) -> str:
    return name if fold(name).startswith(fold(family)) else f"{family}: {name}"
