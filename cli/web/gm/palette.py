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


class Listed(NamedTuple):
    name: str
    summary: str
    model: type[CommandModel]

    @property
    def takes_character(self) -> bool:
        return any(param.name == "who" for param in params_of(self.model))

    @property
    def opens_sheet(self) -> bool:
        return issubclass(self.model, Command) and self.model.opens_sheet


@cache
def commands_of(first: str) -> list[Listed]:
    """Those that begin with a word, such as a game's name."""
    models = filter(None, map(CATALOGUE.named, list(CATALOGUE.names(first)) or [first]))
    return [Listed(model.stored_name, about(model)[0], model) for model in models]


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
