"""Inventory slots, and the items, wounds and Fatigue that fill them."""

from collections.abc import Iterator
from typing import Self

from ledger.game import (
    BadInput,
    Command,
    Creation,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    counted,
    find,
    fold,
    lists_due,
    on_gear,
    option,
    unused,
)
from ledger.games.magic.health import mind_load, overload
from ledger.games.magic.records import Item, ItemKind, Severity, Wound
from ledger.games.magic.sheet import MagicSheet

FULL_POWER = {"wand": 3, "staff": 6}
WEIGHTLESS = ("trinket", "focus")


class ItemAdded(Creation, name="magic.item-added"):
    who: int
    kind: ItemKind
    slots: int
    power: int = 0

    def apply(self, state: State) -> None:
        sheet = MagicSheet.of(state, self.who)
        item = Item(
            origin=state.origin,
            name=self.name,
            kind=self.kind,
            slots=self.slots,
            power=self.power,
            max_power=self.power,
        )
        sheet.items[self.name] = item
        item.held = item.is_implement and sheet.implement is None


class ItemRemoved(Event, name="magic.item-removed"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).items.pop(self.name, None)


class WoundAdded(Creation, name="magic.wound-added"):
    who: int
    severity: Severity

    def apply(self, state: State) -> None:
        wound = Wound(origin=state.origin, name=self.name, severity=self.severity)
        MagicSheet.of(state, self.who).wounds[self.name] = wound


class WoundRemoved(Event, name="magic.wound-removed"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).wounds.pop(self.name, None)


def tire(t: Table, sheet: MagicSheet, points: int) -> None:
    if t.change(sheet, "fatigue", points):
        mind_load(t, sheet)


def refresh(t: Table, sheet: MagicSheet, points: int) -> None:
    t.change(sheet, "fatigue", -points)


def need_room(t: Table, sheet: MagicSheet, slots: int, what: str) -> None:
    if slots > (free := max(0, sheet.free_slots)):
        t.refuse(
            "magic.no-room",
            f"{t.state.name(sheet.who)} needs {counted(slots, 'empty slot')} for {what}, and has {free}. "
            "Drop something or clear Fatigue first.",
        )


class AddItem(Command, name="magic item add"):
    """Give a character an item.

    A wand or staff is taken in hand if none is held. An item called "Prayer Book" needs no --kind.
    """

    example = 'magic item add Harvald "Oaken staff" --kind staff --power 3'
    title = "{who} gets {item}"

    who: Who = argument("The character.")
    item: str = argument("Its name.")
    kind: ItemKind = option("What the rules make of it.", "gear")
    slots: int | None = option(
        "Slots filled: 2 if bulky. By default 1, or 0 for a trinket or focus.", None, ge=0, le=99
    )
    power: int | None = option(
        "An implement's Power. By default 3 for a wand, 6 for a staff.", None, ge=1, le=99
    )

    def resolve(self, state: State) -> Self:
        named = self.kind == "gear" and fold(self.item) == "prayer book"
        return self.model_copy(update={"kind": "prayer-book"}) if named else self

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        name = unused(sheet.items, self.item, "item")
        if self.power and self.kind not in FULL_POWER:
            raise BadInput("Only an implement has Power. Add --kind wand or --kind staff.")
        slots = int(self.kind not in WEIGHTLESS) if self.slots is None else self.slots
        need_room(t, sheet, slots, name)
        if self.kind == "trinket" and sheet.carries("trinket"):
            t.say("Trinkets do not stack, so this one adds no MD.")
        if self.kind == "gear" and (kind := fold(name).rpartition(" ")[2]) in FULL_POWER:
            t.warn(f"As gear it gives no MD. If it is magical, undo this and add --kind {kind}.")
        power = self.power or FULL_POWER.get(self.kind, 0)
        t.emit(ItemAdded(who=self.who, name=name, kind=self.kind, slots=slots, power=power))
        if slots:
            mind_load(t, sheet)


class RemoveItem(Command, name="magic item remove"):
    """Drop, lose or use up an item."""

    example = "magic item remove Harvald Rope"
    title = "{who} parts with {item}"

    who: Who = argument("The character.")
    item: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        item = find(MagicSheet.of(t.state, self.who).items, self.item, "item")
        t.emit(ItemRemoved(who=self.who, name=item.name))


class AddWound(Command, name="magic wound add"):
    """Record a wound, which fills one slot."""

    example = 'magic wound add Harvald "Burnt hand" --severity severe'
    title = "{who} is wounded: {wound}"

    who: Who = argument("The character.")
    wound: str = argument("A name for it.")
    severity: Severity = option("How bad it is.", "light")

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        name = unused(sheet.wounds, self.wound, "wound")
        t.emit(WoundAdded(who=self.who, name=name, severity=self.severity))
        mind_load(t, sheet)


class RemoveWound(Command, name="magic wound remove"):
    """Record that a wound has healed."""

    example = 'magic wound remove Harvald "Burnt hand"'
    title = "{who} recovers from {wound}"

    who: Who = argument("The character.")
    wound: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        wound = find(MagicSheet.of(t.state, self.who).wounds, self.wound, "wound")
        if wound.severity == "permanent":
            t.refuse("magic.permanent-wound", f"{wound.name} is permanent, and does not heal.")
        t.emit(WoundRemoved(who=self.who, name=wound.name))


class GainFatigue(Command, name="magic fatigue gain"):
    """Add Fatigue, which fills one slot a point."""

    example = "magic fatigue gain Harvald 1 --strain"
    title = "{who} faces {points} Fatigue"

    who: Who = argument("The character.")
    points: int = argument("How much.", 1, ge=1, le=99)
    strain: bool = option("It comes of climbing, exhaustion or travel, which a song can prevent.", False)

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        if self.strain and (wards := sheet.under("no-strain")):
            t.say(f"{wards[0].name} prevents it.")
        else:
            tire(t, sheet, self.points)


class ClearFatigue(Command, name="magic fatigue clear"):
    """Remove Fatigue without a meal or sleep."""

    example = "magic fatigue clear Harvald 1"
    title = "{who} clears {points} Fatigue"

    who: Who = argument("The character.")
    points: int = argument("How much.", 1, ge=1, le=99)

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        message = (
            f"{t.state.name(self.who)} has {sheet.fatigue} Fatigue, so no more than that can be cleared."
        )
        refresh(t, sheet, t.afford(self.points, sheet.fatigue, "magic.not-enough-fatigue", message))


@lists_due
def overloads(state: State) -> Iterator[Due]:
    for sheet in MagicSheet.living(state):
        if sheet.free_slots < 0:
            yield Due(None, f"Overloaded: {overload(sheet)}", sheet.who)


@on_gear
def handed(t: Table, sheet: MagicSheet, name: str) -> None:
    if sheet.items[name].slots:
        if sheet.free_slots < 0:
            t.refuse(
                "magic.no-room",
                f"{t.state.name(sheet.who)} has no room for {name}. Drop something or clear Fatigue first.",
            )
        mind_load(t, sheet)
