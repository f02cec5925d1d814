"""Who may read for whom, as a grid for each method."""

from typing import NamedTuple

from ledger.model import registry
from ledger.model.panels import Pairing
from ledger.model.state import Character, State


class ReadingGrid(NamedTuple):
    method: str
    readers: list[Character]
    querents: list[Character]
    cells: dict[tuple[int, int], Pairing]  # by reader and querent


def has_readings(state: State) -> bool:
    return bool(registry.hooks(state.games, "readings"))


def pairings(state: State) -> list[Pairing]:
    return [pairing for hook in registry.hooks(state.games, "readings") for pairing in hook(state)]


def reading_grids(state: State) -> list[ReadingGrid]:
    by_method: dict[str, dict[tuple[int, int], Pairing]] = {}
    for pairing in pairings(state):
        by_method.setdefault(pairing.method, {})[pairing.reader, pairing.querent] = pairing
    grids = []
    for method, cells in by_method.items():
        readers, querents = (
            [state.character(who) for who in dict.fromkeys(side)] for side in zip(*cells, strict=True)
        )
        grids.append(ReadingGrid(method, readers, querents, cells))
    return grids
