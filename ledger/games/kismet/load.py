"""Carrying Capacity and Encumbrance: items, and creatures that are carried."""

from ledger.game import (
    Action,
    BadInput,
    Command,
    Creation,
    Event,
    State,
    Table,
    Who,
    argument,
    find,
    match,
    on_gear,
    option,
)
from ledger.games.kismet.sheet import Item, KismetSheet


class ItemAdded(Creation, name="kismet.item-added"):
    who: int
    encumbrance: int
    capacity: int
    count: int

    def apply(self, state: State) -> None:
        new = Item(origin=state.origin, name=self.name, encumbrance=self.encumbrance, capacity=self.capacity)
        KismetSheet.of(state, self.who).items.setdefault(self.name, new).count += self.count


class ItemRemoved(Event, name="kismet.item-removed"):
    who: int
    name: str
    count: int

    def apply(self, state: State) -> None:
        items = KismetSheet.of(state, self.who).items
        if item := items.get(self.name):
            item.count = state.bound(
                item.count - self.count, 0, None, f"{state.name(self.who)}'s {self.name}"
            )
            if not item.count:
                del items[self.name]


class BurdenChanged(Event, name="kismet.burden-changed"):
    who: int
    other: int
    carried: bool

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        sheet.carrying = [each for each in sheet.carrying if each != self.other]
        if self.carried:
            sheet.carrying.append(self.other)


def bearer_of(state: State, who: int) -> int | None:
    return next((sheet.who for sheet in KismetSheet.active(state) if who in sheet.carrying), None)


def warn_if_overloaded(t: Table, who: int) -> None:
    sheet = KismetSheet.of(t.state, who)
    if (load := sheet.load(t.state)) > (capacity := sheet.capacity(t.state)):
        t.warn(f"{t.state.name(who)} carries {load} with a capacity of {capacity}, and has Speed 0.")


class AddItem(Command, name="kismet item add"):
    """Give a character an item, or more of one."""

    example = 'kismet item add Azag "Great sword" --encumbrance 3'
    title = "{who} takes {item}"
    who: Who = argument("The character.")
    item: str = argument("The item.")
    encumbrance: int | None = option("Of each one; 0 unless given.", None, ge=0, le=1000)
    capacity: int | None = option("The Carrying Capacity that a pack or bag adds.", None, ge=0, le=1000)
    count: int = option("How many.", 1, ge=1, le=100_000)

    def decide(self, t: Table) -> None:
        items = KismetSheet.of(t.state, self.who).items
        name = match(self.item, items) or self.item
        encumbrance, capacity = self.encumbrance or 0, self.capacity or 0
        if held := items.get(name):
            encumbrance, capacity = held.encumbrance, held.capacity
            if self.encumbrance not in (None, encumbrance) or self.capacity not in (None, capacity):
                raise BadInput(
                    f"The {name} already held has Encumbrance {encumbrance} and adds {capacity} capacity. "
                    "Give a different item a different name."
                )
        t.emit(
            ItemAdded(who=self.who, name=name, encumbrance=encumbrance, capacity=capacity, count=self.count)
        )
        warn_if_overloaded(t, self.who)


class RemoveItem(Command, name="kismet item remove"):
    """Take an item from a character."""

    example = 'kismet item remove Azag "Great sword"'
    title = "{who} parts with {item}"
    who: Who = argument("The character.")
    item: str = argument("The item.")
    count: int = option("How many.", 1, ge=1)

    def decide(self, t: Table) -> None:
        item = find(KismetSheet.of(t.state, self.who).items, self.item, "item")
        short = f"{t.state.name(self.who)} has only {item.count} of {item.name}."
        count = t.afford(self.count, item.count, "kismet.items-held", short)
        t.emit(ItemRemoved(who=self.who, name=item.name, count=count))
        warn_if_overloaded(t, self.who)


class StartCarrying(Command, name="kismet carry start"):
    """Pick up a creature, with all that it carries."""

    example = "kismet carry start Azag Giles"
    title = "{who} picks up {other}"
    who: Who = argument("The bearer.")
    other: Who = argument("The one carried.")

    def decide(self, t: Table) -> None:
        name = t.state.name(KismetSheet.of(t.state, self.other).who)
        if (bearer := bearer_of(t.state, self.other)) is not None:
            raise BadInput(f"{t.state.name(bearer)} is carrying {name}.").offering(
                Action(
                    "Put them down first", "kismet carry end", {"who": t.state.name(bearer), "other": name}
                )
            )
        above: int | None = self.who
        for _ in t.state.characters:
            if above == self.other:
                raise BadInput(f"{name} cannot be both the bearer and the burden. Name someone else.")
            above = None if above is None else bearer_of(t.state, above)
        t.emit(BurdenChanged(who=self.who, other=self.other, carried=True))
        warn_if_overloaded(t, self.who)


class EndCarrying(Command, name="kismet carry end"):
    """Put a creature down."""

    example = "kismet carry end Azag Giles"
    title = "{who} puts {other} down"
    who: Who = argument("The bearer.")
    other: Who = argument("The one carried.")

    def decide(self, t: Table) -> None:
        if self.other not in KismetSheet.of(t.state, self.who).carrying:
            raise BadInput(f"{t.state.name(self.who)} is not carrying {t.state.name(self.other)}.")
        if KismetSheet.of(t.state, self.other).mount == self.who:
            rider = t.state.name(self.other)
            raise BadInput(f"{rider} is riding.").offering(
                Action("Dismount", "kismet dismount", {"who": rider})
            )
        t.emit(BurdenChanged(who=self.who, other=self.other, carried=False))


@on_gear
def handed(t: Table, sheet: KismetSheet, name: str) -> None:
    warn_if_overloaded(t, sheet.who)
