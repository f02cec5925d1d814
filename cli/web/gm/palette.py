"""Every command that a campaign can use, under its heading."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from cli.catalogue import PANELS
from cli.web.gm.labels import about
from ledger.model import registry
from ledger.model.commands import Command, CommandModel
from ledger.model.params import params_of
from ledger.model.state import State
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.options import useful_options

# A GM's own words, by some words of a command's name.
_ALSO = {
    "character add": "new monster enemy foe creature villain npc pc player hero",
    "character die": "kill killed dead",
    "sheet": "stats edit scores abilities skills attributes level hit points hp",
    "damage": "hit points hp hurt wound injure lose attack",
    "heal": "hit points hp cure recover",
    "injury": "hurt wound damage hit points",
    "attack": "fight combat hit strike weapon",
    "contest": "fight combat attack opposed versus",
    "opposed": "fight combat attack contest versus",
    "initiative": "fight combat battle start turn order",
    "fight": "combat battle monster enemy foe initiative turn round",
    "battle": "fight combat",
    "round": "fight combat battle next turn",
    "test": "roll check skill",
    "roll": "dice check test throw",
    "save": "saving throw roll",
    "rest": "sleep camp night",
    "cast": "spell",
    "item": "loot treasure gear equipment inventory weapon",
    "purse": "money gold silver coins cash",
    "purse gain": "loot treasure reward sell earn",
    "purse spend": "buy cost shop",
    "pay": "money gold silver coins give transfer",
    "xp": "experience level reward",
    "time advance": "wait skip pass later travel days hours",
    "timer": "reminder deadline alarm",
    "clock": "countdown progress",
    "counter": "ammo arrows rations supplies tally",
    "thread": "quest plot hook mystery",
    "note": "journal diary remember",
    "reveal": "secret tell share",
    "party split": "separate divide",
    "party join": "reunite meet",
    "rules": "settings options",
    "undo": "oops mistake back",
    "void": "delete remove mistake",
    "amend": "fix correct edit mistake change",
    "backup": "save copy",
    "export": "print download obsidian",
    "odds": "chance probability",
}


class Listed(NamedTuple):
    name: str
    summary: str
    model: type[CommandModel]
    also: str  # what else a GM may look for it by

    @property
    def takes_character(self) -> bool:
        return any(param.name == "who" for param in params_of(self.model))

    def takes(self, fields: Iterable[str]) -> bool:
        params = (*params_of(self.model), *useful_options(self.model))
        return issubclass(self.model, Command) and {each.name for each in params} >= set(fields)

    @property
    def opens_sheet(self) -> bool:
        return issubclass(self.model, Command) and self.model.opens_sheet


def _also(command: str) -> str:
    return " ".join(words for name, words in _ALSO.items() if f" {name} " in f" {command} ")


@cache
def commands_of(first: str) -> list[Listed]:
    """Those that begin with a word, such as a game's name."""
    models = filter(None, map(CATALOGUE.named, list(CATALOGUE.names(first)) or [first]))
    return [Listed(model.stored_name, about(model)[0], model, _also(model.stored_name)) for model in models]


def shelves(games: Iterable[str]) -> dict[str, list[Listed]]:
    own = {
        title: [each for first in words for each in commands_of(first)]
        for title, words in PANELS.items()
        if words
    }
    return {registry.game(game).title: commands_of(game) for game in games} | own


def recording(state: State) -> list[Listed]:
    return [
        each for shelf in shelves(state.games).values() for each in shelf if issubclass(each.model, Command)
    ]
