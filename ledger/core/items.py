"""Loot: things and stacks that are gained, handed over, stashed and lost."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Self

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.errors import BadInput, Missing
from ledger.base.names import find, fold
from ledger.base.results import present
from ledger.base.wording import listed
from ledger.core.aliases import give_aliases
from ledger.core.gear import move_gear
from ledger.core.lore import Adding
from ledger.model.audience import EVERYONE
from ledger.model.commands import Command, Subject, argument, option
from ledger.model.events import Event
from ledger.model.loot import Holding, all_gear, drawn_on, holders_of
from ledger.model.state import State
from ledger.model.subjects import adding, answering_to, kind_of, names_to_pick
from ledger.model.table import Table
from ledger.model.versioned import Fields
from ledger.model.world import HELD, ITEM, PARTY, Tie


class ItemMoved(Event, name="core.item-moved"):
    """With no source it is gained, and with no target it is lost."""

    item: int
    name: str
    count: int = 1
    source: int | None = None
    target: int | None = None
    quietly: bool = False  # players do not know that the source had it, so the entry is not in that log

    @classmethod
    def characters(cls, fields: Fields, entry: int) -> Iterable[int]:
        source = None if fields.get("quietly") else fields.get("source")
        return filter(None, (fields["item"], source, fields.get("target")))

    def apply(self, state: State) -> None:
        world = state.world
        known = world.subjects.get(self.item)
        # Whoever sees it change hands knows of it, though it was made in secret or out of their sight.
        if not known or not (state.secret or state.knowledge.knows_of(EVERYONE, known.entry)):
            world.put(self.item, ITEM, [(self.name, state.entry)])
        if self.source is not None:
            for holding, taken in drawn_on(holders_of(self.item, state), self.source, self.count):
                self._change(state, holding.holder, -taken)
        if self.target is not None and self.count:
            self._change(state, self.target, self.count)

    def _change(self, state: State, holder: int, by: int) -> None:
        world, entry = state.world, state.entry
        if not (held := world.current(state.now, HELD, a=self.item, b=holder)):
            world.tie(Tie(self.item, HELD, holder, entry, state.now, amount=by))
        elif amount := held[0].amount + by:
            world.change(held[0], amount=amount, entry=entry)
        else:
            world.end(held, entry, state.now)


def _items_called(name: str, state: State) -> list[int]:
    return [each for each in answering_to(name, state) if kind_of(each, state) == ITEM]


def _open_name(item: int, typed: str, state: State) -> str:
    """Its present name. If that is a secret which the GM did not type, the latest that players know."""
    names = state.world.subjects[item].names
    knows = partial(state.knowledge.knows_of, EVERYONE)
    fit = (name for name, entry in names[::-1] if fold(name) == fold(typed) or knows(entry))
    return next(fit, names[-1][0])


def _refuse_circle(item: int, holder: int, state: State) -> None:
    outer = [holder]
    for each in outer:
        if each == item:
            raise BadInput(f"{state.name(item)} would be inside itself. Choose another holder.")
        outer += (
            [held.holder for held in holders_of(each, state) if held.holder not in outer] if each < 0 else []
        )


def _who_holds(held: Iterable[Holding], state: State) -> str:
    return listed(f"{state.name(each.holder)} has {each.amount:,}" for each in held)


class AddItem(Adding, name="item add"):
    """Record a thing that is found, bought or made, or more of one."""

    example = 'item add "Silver arrow" --count 12 --to Bran --note "From the barrow"'
    title = "{to} gains {how_many}{name}"
    crosses_groups = False
    holdings = ("items",)

    to: Subject = option("Who has it: a character, a place, a faction or the party.", PARTY, metavar="HOLDER")
    count: int = option("How many.", 1, ge=1, le=limits.NUMBER)

    @property
    def how_many(self) -> str:
        return f"{self.count:,} × " * (self.count > 1)

    def decide(self, t: Table) -> None:
        state = t.state
        same = [each for each in _items_called(self.name, state) if fold(state.name(each)) == fold(self.name)]
        item = same[0] if same else self.add(t, ITEM)
        give_aliases(t, item, self.alias)
        _refuse_circle(item, self.to, state)
        if self.count == 1 and (
            others := [each for each in holders_of(item, state) if each.holder != self.to]
        ):
            giving = Action(
                "To hand that over, undo and", "item give", {"item": self.name, "holder": state.name(self.to)}
            )
            t.warn(f"This is another one: {_who_holds(others, state)}.", giving)
        t.emit(ItemMoved(item=item, name=state.name(item), count=self.count, target=self.to))


class _Moving(Command):
    holdings = ("items",)
    reveals_no_sheet = of_the_world = True

    item: str = argument("The item, or a piece of a game's gear.")
    count: int | None = option("How many, if not all that the holder has.", None, ge=1, le=limits.NUMBER)
    source: Subject | None = option("Whose it is, if several have some.", None, flag="from", metavar="HOLDER")

    @property
    def how_many(self) -> str:
        return f"{self.count:,} × " if self.count else ""

    def _held(self, state: State) -> tuple[str, list[Holding]]:
        name, gear = self.item, all_gear(state)
        if not _items_called(name, state):
            names = {each: each for each in names_to_pick(state, ITEM)}
            name = find(names, name, ITEM, *adding(name, ITEM), partly=True)
        items = _items_called(name, state)
        name = _open_name(items[0], name, state) if items else name
        loot = [held for item in items for held in holders_of(item, state)]
        return name, loot + [each for each in gear if fold(each.name) == fold(name)]

    def resolve(self, state: State) -> Self:
        with suppress(Missing):
            return self.model_copy(update={"item": self._held(state)[0]})
        return self

    def move(self, t: Table, target: int | None) -> None:
        state = t.state
        name, everyones = self._held(state)
        if not everyones:
            raise BadInput(f"Nobody has {name}.").offering(
                Action("If it is found", "item add", {"name": name})
            )
        held = [each for each in everyones if each.holder != target and self.source in (None, each.holder)]
        if not held:
            whose = "It is theirs already"
            if self.source not in (None, target):
                whose = f"{state.name(self.source)} has no {name} to give"
            raise BadInput(f"{whose}: {_who_holds(everyones, state)}.")
        if len({each.holder for each in held}) > 1:
            holder = None if target is None else state.name(target)
            given = present(item=name, holder=holder, count=self.count)
            sources = (state.name(each.holder) for each in held[:8])
            ways = (Action(f"From {whose}", self.stored_name, given | {"source": whose}) for whose in sources)
            raise BadInput(f"Several have {name}: {_who_holds(held, state)}.").offering(*ways)
        holding = held[0]
        state.timeline.group_of(filter(None, (holding.holder, target)))  # refuses two who are apart
        if holding.since > state.now and state.timeline.others:
            later = state.calendar.when(holding.since)
            t.refuse(
                "core.not-yet",
                f"{state.name(holding.holder)} gets {name} only on {later}, by another group's clock.",
            )
        count = self.count or holding.amount
        short = f"There are not {count:,} of {name}: {_who_holds([holding], state)}."
        count = t.afford(count, holding.amount, "core.items-short", short)
        quietly = self.source is None and not state.knowledge.knows_of(EVERYONE, holding.entry)
        if holding.game:
            move_gear(t, holding, target, count, quietly)
            return
        if target is not None:
            _refuse_circle(holding.item, target, state)
        item, source = holding.item, holding.holder
        t.emit(ItemMoved(item=item, name=name, count=count, source=source, target=target, quietly=quietly))


class GiveItem(_Moving, name="item give"):
    """Hand a thing over, or stash it in a place. With --secret, players go on thinking that it has not moved."""

    example = 'item give "Silver arrow" Maude --count 4'
    title = "{holder} gets {how_many}{item}[ from {source}]"

    holder: Subject = argument("Who gets it: a character, a place, a faction or the party.")

    def decide(self, t: Table) -> None:
        self.move(t, self.holder)


class LoseItem(_Moving, name="item lose"):
    """Record that a thing is lost, sold, broken or used up."""

    example = 'item lose "Silver arrow" --count 2 --note "Left in the wight"'
    title = "Gone: {how_many}{item}[, from {source}]"

    def decide(self, t: Table) -> None:
        self.move(t, None)
