"""A game's own gear changes hands with its rules. A holder who has no sheet in that game keeps it in a stash."""

from collections.abc import Iterable
from typing import Any, get_args

from ledger.base.errors import Taken
from ledger.base.names import match
from ledger.model import registry
from ledger.model.events import Creation
from ledger.model.loot import Holding, all_gear, drawn_on, shelf
from ledger.model.sheets import Belonging, Sheet
from ledger.model.state import State
from ledger.model.table import Table
from ledger.model.versioned import Fields


def _keeper(state: State, holder: int, game: str, name: str) -> Sheet:
    """The sheet that has a piece of a holder's gear, or would get it."""
    stashed: Sheet | None = state.stashes.get(holder, {}).get(game)
    own: Sheet | None = state.characters[holder].sheets.get(game) if holder in state.characters else None
    if own and not (stashed and name in shelf(stashed)):
        return own
    return stashed or state.stashes.setdefault(holder, {}).setdefault(
        game, registry.game(game).sheet.state(who=holder)
    )


class GearMoved(Creation, name="core.gear-moved"):
    game: str
    record: dict[str, Any]  # as the target gets it
    source: int
    target: int | None = None
    quietly: bool = False  # as for an item

    @classmethod
    def characters(cls, fields: Fields, entry: int) -> Iterable[int]:
        return filter(None, (None if fields.get("quietly") else fields["source"], fields.get("target")))

    def apply(self, state: State) -> None:
        sheet = registry.game(self.game).sheet.state
        kind: type[Belonging] = get_args(sheet.model_fields[sheet.gear_field].annotation)[-1]
        moved = kind.model_validate(self.record | {"name": self.name, "origin": state.origin})
        held = [each for each in all_gear(state) if (each.game, each.name) == (self.game, self.name)]
        for holding, taken in drawn_on(held, self.source, getattr(moved, moved.stack) if moved.stack else 1):
            gear = shelf(_keeper(state, holding.holder, self.game, self.name))
            if taken == holding.amount:
                del gear[self.name]
            else:
                setattr(gear[self.name], gear[self.name].stack, holding.amount - taken)
        if self.target is not None:
            had = shelf(_keeper(state, self.target, self.game, self.name)).setdefault(self.name, moved)
            if had is not moved and moved.stack:
                setattr(had, moved.stack, getattr(had, moved.stack) + getattr(moved, moved.stack))


def _rules(gear: Belonging) -> dict[str, Any]:
    return gear.model_dump(mode="json", exclude={"name", "origin", gear.in_hand, gear.stack})


def move_gear(t: Table, holding: Holding, target: int | None, count: int, quietly: bool) -> None:
    state, game, name = t.state, holding.game, holding.name
    gear = shelf(_keeper(state, holding.holder, game, name))[name]
    theirs = shelf(_keeper(state, target, game, name)) if target is not None else {}
    if (same := match(name, theirs)) and not (
        same == name and gear.stack and _rules(theirs[same]) == _rules(gear)
    ):
        raise Taken(f"{state.name(target or 0)} has another {same} already. Rename one of them first.")
    record = _rules(gear) | ({gear.stack: count} if gear.stack else {})
    t.emit(
        GearMoved(name=name, game=game, record=record, source=holding.holder, target=target, quietly=quietly)
    )
    if target in state.characters and game in (sheets := state.characters[target].sheets):
        for hook in registry.hooks([game], "gear"):
            hook(t, sheets[game], name)
