"""Enchanted gear, which is kept up like an asset (§37.9)."""

from ledger.game import BadInput, Command, Event, State, Table, Who, argument, counted, limits, listed, option
from ledger.games.edge.experience import spend_xp
from ledger.games.edge.possessions import owned
from ledger.games.edge.rolls import Rolling
from ledger.games.edge.scenes import need_downtime
from ledger.games.edge.sheet import EdgeSheet

HOLDS = {"light": 1, "medium": 2, "heavy": 3, "buckler": 1, "heater": 2, "pavise": 3}
LEVEL_STARTS = (1, 6, 10)  # the least price of a minor, a major and a prestige enchantment
REMOVAL_DV = 4


class Enchanted(Event, name="edge.enchanted"):
    who: int
    name: str
    xp: int

    def apply(self, state: State) -> None:
        if thing := EdgeSheet.of(state, self.who).possessions.get(self.name):
            thing.enchantments.append(self.xp)
            thing.xp += self.xp


class Disenchanted(Event, name="edge.disenchanted"):
    who: int
    name: str
    xp: int

    def apply(self, state: State) -> None:
        thing = EdgeSheet.of(state, self.who).possessions.get(self.name)
        if thing and self.xp in thing.enchantments:
            thing.enchantments.remove(self.xp)
            thing.xp -= self.xp
            thing.upkeep_due &= thing.needs_upkeep


class Enchant(Command, name="edge item enchant"):
    """Buy an enchantment for a piece of gear.

    Its price is added to the item's, which takes upkeep from the next downtime on. Light, medium and
    heavy armor and weapons hold 1, 2 and 3.
    """

    example = 'edge item enchant Kael Brigandine 2 --note "Shadowweave"'
    title = "{who}'s {name} is enchanted"

    who: Who = argument("The character.")
    name: str = argument("The item.")
    xp: int = argument("The enchantment's price.", ge=1, le=limits.COUNT)
    free: bool = option("Take no XP, as for a gift or an existing sheet.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        item = owned(sheet, self.name, "item")
        if (grade := item.armor or item.weapon or item.shield) and len(item.enchantments) >= HOLDS[grade]:
            what = f"{grade} armor" if item.armor else f"a {grade}" + " weapon" * bool(item.weapon)
            most = counted(HOLDS[grade], "enchantment")
            t.refuse("edge.enchantments", f"{item.name} is {what}, which holds {most}.")
        if not self.free:
            spend_xp(t, sheet, self.xp, hint="To add it without paying, use --free.")
        t.emit(Enchanted(who=self.who, name=item.name, xp=self.xp))


class Disenchant(Rolling, name="edge item disenchant"):
    """Remove an enchantment, with Wits + Arcana against DV 4.

    A success costs 1 XP for a minor one, 2 for a major (6 XP or more) and 3 for a prestige (10 or more).
    """

    example = "edge item disenchant Kael Brigandine"
    title = "{who} unpicks an enchantment of {name}"

    name: str = argument("The item.")
    xp: int | None = argument("The enchantment, by its price; by default the latest.", None, ge=1)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        item = owned(sheet, self.name, "item")
        if not item.enchantments:
            raise BadInput(f"{item.name} has no enchantment to remove.")
        if (xp := self.xp or item.enchantments[-1]) not in item.enchantments:
            raise BadInput(
                f"{item.name} has enchantments of {listed(item.enchantments)} XP. Give one of those."
            )
        need_downtime(t, "Removing an enchantment")
        if self.attempt(t, ["wits", "arcana"], REMOVAL_DV).succeeded:
            spend_xp(t, sheet, sum(xp >= start for start in LEVEL_STARTS))
            t.emit(Disenchanted(who=self.who, name=item.name, xp=xp))
