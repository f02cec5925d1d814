"""The one place that names the games. Each is imported only when it is needed."""

from importlib import import_module
from typing import TYPE_CHECKING, Literal, overload

if TYPE_CHECKING:
    from ledger.kernel.game import Game, Rulebook

GAMES = {
    "harn": "HârnMaster: Fate Points, Astrology, Runecraft and Tarotry.",
    "edge": "Fate's Edge: rolls, Boons, Obligation, magic and advancement.",
    "kismet": "Kismet: encounters, journeys, diseases and curses.",
    "magic": "Dice magic: arcane, divine and lyrical.",
    "guardians": "Interesting Times: the Guardians' Deck of Fate.",
}
MODULES = {"core": "ledger.core"} | {name: f"ledger.games.{name}" for name in GAMES}


@overload
def load(name: Literal["core"]) -> "Rulebook": ...  # type: ignore[overload-overlap]
@overload
def load(name: str) -> "Game": ...
def load(name: str) -> "Rulebook":
    if name not in MODULES:
        from ledger.kernel.stored import too_new

        raise too_new(f"the game {name}")
    rulebook: Rulebook = import_module(MODULES[name]).GAME
    return rulebook
