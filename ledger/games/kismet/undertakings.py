"""What encounters and journeys share: a party, and several may be open at once."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from ledger.game import Action, BadInput, State, find, listed
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import Encounter, Journey

U = TypeVar("U", Encounter, Journey)


def still_open(undertakings: Mapping[str, U]) -> dict[str, U]:
    return {name: each for name, each in undertakings.items() if each.outcome == "open"}


def one_open(undertakings: Mapping[str, U], name: str | None, noun: str, who: int | None = None) -> U:
    """The one named, or else the only one that can be meant."""
    if name is not None:
        found = find(undertakings, name, noun)
        if found.outcome != "open":
            raise BadInput(f"{found.name} is over ({found.outcome}).").offering(
                Action("Begin another", f"kismet {noun} start")
            )
        return found
    candidates = list(still_open(undertakings).values())
    candidates = [each for each in candidates if who in each.members] or candidates
    if not candidates:
        raise BadInput(f"No {noun} is open.").offering(Action("Begin one", f"kismet {noun} start"))
    if len(candidates) > 1:
        raise BadInput(f"{listed(each.name for each in candidates)} are open. Say which with --in NAME.")
    return candidates[0]


def party(state: State, named: list[int], but: Iterable[int] = ()) -> list[int]:
    """Those named, or else every living player character."""
    everyone = [sheet.who for sheet in KismetSheet.party(state) if not sheet.dead]
    members = list(dict.fromkeys(named)) or [who for who in everyone if who not in but]
    if not members:
        raise BadInput("No player character has a Kismet sheet. Make one, or name the party with --with.")
    return [KismetSheet.of(state, who).who for who in members]
