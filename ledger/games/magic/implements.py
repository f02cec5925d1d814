"""Wands and staffs: holding them, spending their Power and repairing them."""

from collections.abc import Iterator

from ledger.game import (
    DAY,
    Action,
    BadInput,
    Command,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    counted,
    find,
    lists_due,
)
from ledger.games.magic.health import able
from ledger.games.magic.house_rules import MOST_DICE
from ledger.games.magic.records import Item
from ledger.games.magic.sheet import MagicSheet


class ImplementHeld(Event, name="magic.implement-held"):
    who: int
    name: str | None

    def apply(self, state: State) -> None:
        for item in MagicSheet.of(state, self.who).items.values():
            item.held = item.is_implement and item.name == self.name


class PowerSpent(Event, name="magic.power-spent"):
    who: int
    name: str
    points: int

    def apply(self, state: State) -> None:
        if item := MagicSheet.of(state, self.who).items.get(self.name):
            item.power = state.bound(item.power - self.points, 0, None, f"{self.name}'s Power")


class RepairSet(Event, name="magic.repair-set"):
    """Work turns to one implement, or stops."""

    who: int
    name: str | None

    def apply(self, state: State) -> None:
        for item in MagicSheet.of(state, self.who).items.values():
            item.repair_from = state.now if item.name == self.name else None


class Repaired(Event, name="magic.repaired"):
    who: int
    name: str
    days: int

    def apply(self, state: State) -> None:
        if item := MagicSheet.of(state, self.who).items.get(self.name):
            item.power = state.bound(item.power + self.days, 0, item.max_power, f"{self.name}'s Power")
            if item.repair_from is not None:
                item.repair_from = (
                    None if item.power == item.max_power else item.repair_from + self.days * DAY
                )


def drain(t: Table, sheet: MagicSheet, implement: Item, points: int) -> None:
    if points:
        t.emit(PowerSpent(who=sheet.who, name=implement.name, points=points))
        if not implement.power:
            t.warn(f"{implement.name} is at Power 0, and grants no MD until it is repaired.")


def _implement(sheet: MagicSheet, name: str) -> Item:
    implements = {key: item for key, item in sheet.items.items() if item.is_implement}
    return find(implements, name, "wand or staff")


def _pay(t: Table, sheet: MagicSheet, points: int) -> None:
    implement, name = sheet.implement, t.state.name(sheet.who)
    if implement is None:
        raise BadInput(f"{name} holds no wand or staff.").offering(
            Action("Take one up", "magic item ready", {"who": name})
        )
    message = f"That takes {points} Power, and {implement.name} has {implement.power}. Repair it first."
    drain(t, sheet, implement, t.afford(points, implement.power, "magic.not-enough-power", message))


def _repair(sheet: MagicSheet) -> tuple[Item, int] | None:
    """The implement being worked on, and when its next day of work is done."""
    for item in sheet.items.values():
        if item.repair_from is not None:
            return item, item.repair_from + DAY
    return None


def _repair_in_hand(t: Table, sheet: MagicSheet) -> tuple[Item, int]:
    if repair := _repair(sheet):
        return repair
    name = t.state.name(sheet.who)
    raise BadInput(f"{name} is repairing nothing.").offering(
        Action("Begin", "magic repair start", {"who": name})
    )


def _credit(t: Table, sheet: MagicSheet, item: Item, due: int, at_least: int = 0) -> None:
    """Restore Power for the days of work that are done."""
    days = min(max(at_least, (t.state.now - due) // DAY + 1), item.max_power - item.power)
    if days:
        t.say(f"{counted(days, 'day')} of work on {item.name}, at 1 Power a day.")
        t.emit(Repaired(who=sheet.who, name=item.name, days=days))


class ReadyItem(Command, name="magic item ready"):
    """Take a wand or staff in hand, in place of any other."""

    example = 'magic item ready Harvald "Oaken staff"'
    title = "{who} readies {item}"

    who: Who = argument("The character.")
    item: str = argument("The implement.")

    def decide(self, t: Table) -> None:
        t.emit(ImplementHeld(who=self.who, name=_implement(MagicSheet.of(t.state, self.who), self.item).name))


class StowItem(Command, name="magic item stow"):
    """Put away a wand or staff, and its MD with it."""

    example = 'magic item stow Harvald "Oaken staff"'
    title = "{who} stows {item}"

    who: Who = argument("The character.")
    item: str = argument("The implement.")

    def decide(self, t: Table) -> None:
        item = _implement(MagicSheet.of(t.state, self.who), self.item)
        if not item.held:
            raise BadInput(f"{item.name} is put away already.")
        t.emit(ImplementHeld(who=self.who, name=None))


class Nullify(Command, name="magic nullify"):
    """Cancel an enemy's spell outright, for 1 Power a die."""

    example = "magic nullify Harvald 3"
    title = "{who} nullifies a spell of {count} MD"

    who: Who = argument("The character, who holds an implement.")
    count: int = argument("The MD in the enemy's spell.", ge=1, le=MOST_DICE)

    def decide(self, t: Table) -> None:
        _pay(t, able(t, self.who), self.count)
        t.report(outcome="cancelled")


class SpendPower(Command, name="magic power spend"):
    """Take Power from the implement in hand."""

    example = "magic power spend Harvald 1"
    title = "{who} spends {points} Power"

    who: Who = argument("The character.")
    points: int = argument("How much.", ge=1, le=99)

    def decide(self, t: Table) -> None:
        _pay(t, MagicSheet.of(t.state, self.who), self.points)


class StartRepair(Command, name="magic repair start"):
    """Begin to repair an implement, at 1 Power a day."""

    example = 'magic repair start Harvald "Oaken staff"'
    title = "{who} starts to repair {item}"

    who: Who = argument("The character, who has the materials.")
    item: str = argument("The implement.")

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        item = _implement(sheet, self.item)
        if item.power == item.max_power:
            raise BadInput(f"{item.name} is at its full Power of {item.power}, and needs no repair.")
        if repair := _repair(sheet):
            raise BadInput(f"{repair[0].name} is under repair already.").offering(
                Action("Finish it, or stop", "magic repair end", {"who": t.state.name(self.who)})
            )
        t.say(f"It will be whole after {counted(item.max_power - item.power, 'day')} of work.")
        t.emit(RepairSet(who=self.who, name=item.name))


class RepairDay(Command, name="magic repair day"):
    """Restore 1 Power for each full day of work that is done."""

    example = "magic repair day Harvald"
    title = "{who} repairs an implement"

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        item, due = _repair_in_hand(t, sheet)
        if t.state.now < due:
            t.refuse(
                "magic.repair-daily", f"The day's work on {item.name} ends on {t.state.calendar.when(due)}."
            )
        _credit(t, sheet, item, due, at_least=1)
        if item.repair_from is not None and item.power == item.max_power:  # a correction made it whole
            t.emit(RepairSet(who=self.who, name=None))


class EndRepair(Command, name="magic repair end"):
    """Break off a repair, keeping the full days of work."""

    example = "magic repair end Harvald"
    title = "{who} stops repairing"

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        _credit(t, sheet, *_repair_in_hand(t, sheet))
        t.emit(RepairSet(who=self.who, name=None))


@lists_due
def repairs(state: State) -> Iterator[Due]:
    for sheet in MagicSheet.living(state):
        if repair := _repair(sheet):
            item, due = repair
            yield Due(
                due, f"{item.name} regains 1 Power", sheet.who, RepairDay(who=sheet.who), item.origin.secret
            )
