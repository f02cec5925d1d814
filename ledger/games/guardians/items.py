"""Owning, wearing and holding items."""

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
    counted,
    find,
    listed,
    match,
    on_gear,
    option,
    pick,
    quoted,
    suggestion,
)
from ledger.games.guardians.gear import CATALOGUE
from ledger.games.guardians.records import Bonus, Gear, Item, ItemKind
from ledger.games.guardians.sheet import GuardianSheet
from ledger.games.guardians.skills import SKILLS

HANDS = 2


class ItemAdded(Creation, name="guardians.item-added"):
    who: int
    gear: Gear
    charges: int = 0

    def apply(self, state: State) -> None:
        items = GuardianSheet.of(state, self.who).items
        if self.name in items and self.gear.single_use:
            items[self.name].charges += self.charges
        else:
            gear = self.gear.model_copy(deep=True)
            items[self.name] = Item(name=self.name, gear=gear, charges=self.charges, origin=state.origin)


class ItemRemoved(Event, name="guardians.item-removed"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).items.pop(self.name, None)


class ItemReadied(Event, name="guardians.item-readied"):
    who: int
    name: str
    ready: bool

    def apply(self, state: State) -> None:
        if item := GuardianSheet.of(state, self.who).items.get(self.name):
            item.ready = self.ready


class ChargesChanged(Event, name="guardians.charges-changed"):
    who: int
    name: str
    by: int

    def apply(self, state: State) -> None:
        items = GuardianSheet.of(state, self.who).items
        if item := items.get(self.name):
            most = None if item.gear.single_use else item.gear.capacity
            item.charges = state.bound(item.charges + self.by, 0, most, f"The charges of {self.name}")
            if not item.charges and item.gear.single_use:
                del items[self.name]


def owned(sheet: GuardianSheet, name: str) -> Item:
    return find(sheet.items, name, "item on that sheet", "" if sheet.items else "It has no items.")


def need_in_use(t: Table, sheet: GuardianSheet, item: Item) -> None:
    if not item.in_use:
        ready = Action(
            "Take it out", "guardians item ready", {"who": t.state.name(sheet.who), "item": item.name}
        )
        t.refuse("guardians.not-ready", f"{item.name} is packed away.", ready)


def in_the_way(sheet: GuardianSheet, gear: Gear) -> list[str]:
    """The items that leave no room to wear or hold another."""
    rivals = [item for item in sheet.items.values() if item.ready and item.gear.kind == gear.kind]
    full = gear.kind == "outfit" or gear.hands + sum(item.gear.hands for item in rivals) > HANDS
    return [item.name for item in rivals] if full else []


def _stacks(held: Item, gear: Gear) -> bool:
    return gear.single_use and gear.model_dump() == held.gear.model_dump()


def _ready_if_room(t: Table, sheet: GuardianSheet, name: str, gear: Gear) -> None:
    if rivals := in_the_way(sheet, gear):
        t.say(f"It is packed away, as there is no room beside {listed(rivals)}.")
    elif gear.kind != "carried":
        t.emit(ItemReadied(who=sheet.who, name=name, ready=True))


def _part_with(t: Table, who: int, item: Item, count: int) -> int:
    """Returns the charges that leave with it."""
    held = item.charges if item.gear.single_use else 1
    message = f"{t.state.name(who)} has {held} of {item.name}, not {count}."
    taken = t.afford(count, held, "guardians.not-enough-items", message)
    if item.gear.single_use:
        t.emit(ChargesChanged(who=who, name=item.name, by=-taken))
        return taken
    t.emit(ItemRemoved(who=who, name=item.name))
    return item.charges


class AddItem(Command, name="guardians item add"):
    """Give a character an item.

    It is worn or held at once if there is room. `guardians catalogue` lists the rulebook's items. Any other
    needs --like, --kind or --scroll.
    """

    example = 'guardians item add Bao "Steel sword"'
    title = "{who} gets {item}"

    who: Who = argument("The character.")
    item: str = argument("Its name.")
    like: str | None = option("The rulebook item that it is a copy of.", None)
    kind: ItemKind | None = option("What sort of item it is.", None)
    hands: int | None = option("Hands needed to hold it; 1 if left out.", None, ge=1, le=HANDS)
    weapon: bool = option("It can attack.", False)
    ranged: bool = option("It is a missile weapon.", False)
    bonus: dict[Bonus, int] = option("A bonus that it gives.", {})
    charges: int | None = option("Its charges when full.", None, ge=1, le=100)
    left: int | None = option("The charges that it has now, if it is not full.", None, ge=0, le=100)
    rechargeable: bool = option("Chi projection restores its charges.", False)
    single_use: bool = option("It is gone once used.", False)
    scroll: str | None = option("It is a scroll of this skill.", None)
    count: int = option("How many, of a single-use item.", 1, ge=1, le=100)

    def decide(self, t: Table) -> None:
        sheet = GuardianSheet.of(t.state, self.who)
        name = match(self.item, [*sheet.items, *CATALOGUE]) or self.item
        held = sheet.items.get(name)
        gear = self._gear(held.gear if held else CATALOGUE.get(name))
        if held and not _stacks(held, gear):
            raise BadInput(
                f"{t.state.name(self.who)} already has {name}. Give another a new name, with --like."
            )
        if self.count > 1 and not gear.single_use:
            raise BadInput(
                "Only single-use items are counted. Add each of these under its own name, with --like."
            )
        t.emit(ItemAdded(who=self.who, name=name, gear=gear, charges=self._charges(name, gear)))
        if (
            self.charges
            and self.left is None
            and name in CATALOGUE
            and self.charges < CATALOGUE[name].capacity
        ):
            t.warn(
                f"This {name} is full at {self.charges}, and the rulebook's at {CATALOGUE[name].capacity}. "
                "For one that is partly used, give --left instead of --charges."
            )
        _ready_if_room(t, sheet, name, gear)

    def _charges(self, name: str, gear: Gear) -> int:
        if self.left is None:
            return self.count if gear.single_use else gear.capacity
        if gear.single_use:
            raise BadInput("A single-use item has no charges. Give --count for how many are carried.")
        if self.left > gear.capacity or not gear.capacity:
            raise BadInput(
                f"{name} holds {counted(gear.capacity, 'charge')} when full. If this one holds more, add --charges."
            )
        return self.left

    def _gear(self, known: Gear | None) -> Gear:
        if self.like is not None:
            known = CATALOGUE[pick(self.like, CATALOGUE, "item")]
        armed = self.weapon or self.ranged
        if known is None and not (self.kind or self.scroll or armed):
            raise BadInput(
                f"{quoted(self.item)} is not in the rulebook.{suggestion(self.item, CATALOGUE)} "
                "For an item of your own, add --kind or --like."
            )
        if any(abs(value) > 100 for value in self.bonus.values()):
            raise BadInput("An item's bonus is from -100 to 100.")
        gear = (known or Gear()).model_copy(deep=True)
        gear.kind = self.kind or ("held" if armed else gear.kind)
        gear.weapon, gear.ranged = gear.weapon or armed, gear.ranged or self.ranged
        if gear.kind != "held" and (self.hands or gear.weapon):
            raise BadInput("A weapon, or anything that takes hands, is of --kind held.")
        gear.hands = (self.hands or gear.hands or 1) if gear.kind == "held" else 0
        gear.bonuses.update(self.bonus)
        gear.capacity = self.charges or gear.capacity
        gear.rechargeable |= self.rechargeable
        gear.single_use |= self.single_use or self.scroll is not None
        if self.scroll is not None:
            gear.scroll = pick(self.scroll, SKILLS, "skill")
        if gear.single_use and gear.capacity:
            raise BadInput("A single-use item has no charges. Give --count for how many are carried.")
        if gear.rechargeable and not gear.capacity:
            raise BadInput("A rechargeable item needs --charges.")
        return gear


class RemoveItem(Command, name="guardians item remove"):
    """Take an item from a character."""

    example = 'guardians item remove Bao "Steel sword"'
    title = "{who} parts with {item}"

    who: Who = argument("The character.")
    item: str = argument("Its name.")
    count: int = option("How many, of a single-use item.", 1, ge=1, le=100)

    def decide(self, t: Table) -> None:
        _part_with(t, self.who, owned(GuardianSheet.of(t.state, self.who), self.item), self.count)


class GiveItem(Command, name="guardians item give"):
    """Hand an item to another character, with the charges that it has left.

    It is worn or held at once if there is room.
    """

    example = 'guardians item give Bao Mei "Steel sword"'
    title = "{who} hands {item} to {receiver}"

    who: Who = argument("The giver.")
    receiver: Who = argument("Who gets it.")
    item: str = argument("Its name.")
    count: int = option("How many, of a single-use item.", 1, ge=1, le=100)
    new_name: str | None = option("Its name from now on, if the receiver has one too.", None, flag="as")

    def decide(self, t: Table) -> None:
        if self.receiver == self.who:
            raise BadInput(f"{t.state.name(self.who)} needs someone else to give it to.")
        item = owned(GuardianSheet.of(t.state, self.who), self.item)
        sheet, wanted = GuardianSheet.of(t.state, self.receiver), self.new_name or item.name
        name = match(wanted, sheet.items) or wanted
        if name in sheet.items and not _stacks(sheet.items[name], item.gear):
            raise BadInput(
                f"{t.state.name(self.receiver)} already has {name}. Rename this one with --as NAME."
            )
        charges = _part_with(t, self.who, item, self.count)
        t.emit(ItemAdded(who=self.receiver, name=name, gear=item.gear.model_copy(deep=True), charges=charges))
        _ready_if_room(t, sheet, name, item.gear)


class ReadyItem(Command, name="guardians item ready"):
    """Wear an item or take it in hand."""

    example = "guardians item ready Bao Shortbow"
    title = "{who} readies {item}"

    who: Who = argument("The character.")
    item: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        sheet = GuardianSheet.of(t.state, self.who)
        item = owned(sheet, self.item)
        if item.in_use:
            raise BadInput(f"{item.name} is ready as it is.")
        if rivals := in_the_way(sheet, item.gear):
            t.refuse(
                "guardians.one-outfit" if item.gear.kind == "outfit" else "guardians.two-hands",
                f"There is no room for {item.name} beside {listed(rivals)}.",
                Action(
                    "Make room", "guardians item stow", {"who": t.state.name(self.who), "item": rivals[0]}
                ),
            )
        t.emit(ItemReadied(who=self.who, name=item.name, ready=True))


class StowItem(Command, name="guardians item stow"):
    """Pack away an item that is worn or held."""

    example = 'guardians item stow Bao "Steel sword"'
    title = "{who} stows {item}"

    who: Who = argument("The character.")
    item: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        item = owned(GuardianSheet.of(t.state, self.who), self.item)
        if not item.ready:
            raise BadInput(f"{item.name} is neither worn nor held.")
        t.emit(ItemReadied(who=self.who, name=item.name, ready=False))


@on_gear
def handed(t: Table, sheet: GuardianSheet, name: str) -> None:
    if not sheet.items[name].ready:
        _ready_if_room(t, sheet, name, sheet.items[name].gear)
