"""Who holds what: the world's items, and the games' own gear."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ledger.model.sheets import Belonging, Sheet
from ledger.model.state import State
from ledger.model.world import HELD, PARTY, Tie


class Holding(NamedTuple):
    name: str
    holder: int
    amount: int
    entry: int  # by which the holder got it
    since: int
    item: int = 0  # the subject, or else
    game: str = ""  # whose gear it is


def _of_tie(tie: Tie, state: State) -> Holding:
    return Holding(state.name(tie.a), tie.b, tie.amount, tie.entry, tie.since, tie.a)


def _gear_on(sheets: dict[str, Sheet], holder: int) -> Iterator[Holding]:
    for game, sheet in sheets.items():
        for each in shelf(sheet).values() if sheet.gear_field else ():
            if each.is_portable:
                amount = getattr(each, each.stack) if each.stack else 1
                yield Holding(each.name, holder, amount, each.origin.entry, each.origin.at, game=game)


def shelf(sheet: Sheet) -> dict[str, Belonging]:
    gear: Any = getattr(sheet, sheet.gear_field)
    return gear  # type: ignore[no-any-return]


def loot_of(holder: int, state: State) -> list[Holding]:
    """What no game's sheet shows."""
    if not (state.world.ties or state.stashes):
        return []
    ties = state.world.current(state.now, HELD, b=holder)
    return [*(_of_tie(tie, state) for tie in ties), *_gear_on(state.stashes.get(holder, {}), holder)]


def held_by(holder: int, state: State) -> list[Holding]:
    character = state.characters.get(holder)
    return [
        *loot_of(holder, state),
        *_gear_on(character.sheets if character and not character.unseen else {}, holder),
    ]


def holders_of(item: int, state: State) -> list[Holding]:
    return [_of_tie(tie, state) for tie in state.world.current(state.now, HELD, a=item)]


def all_gear(state: State) -> list[Holding]:
    holders = dict.fromkeys((*state.characters, *state.stashes))
    return [each for holder in holders for each in held_by(holder, state) if each.game]


def inventory(state: State) -> list[Holding]:
    """The party's own, and that of each PC who is in play."""
    pcs = (each.id for each in state.characters.values() if not (each.npc or each.retired))
    return [each for holder in (PARTY, *pcs) for each in held_by(holder, state)]


def drawn_on(held: Sequence[Holding], source: int, count: int) -> Iterator[tuple[Holding, int]]:
    """How many come out of which holding. A viewer who missed a move believes in other holders than the source."""
    for holding in [each for each in held if each.holder == source] or held:
        if count > 0:
            yield holding, min(count, holding.amount)
        count -= holding.amount
