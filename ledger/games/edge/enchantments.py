"""Enchanted gear, which is kept up like an asset (§37.9)."""

from ledger.game import Command, Event, State, Table, Who, argument, counted, limits, option
from ledger.games.edge.experience import spend_xp
from ledger.games.edge.harm import ARMOR
from ledger.games.edge.possessions import owned
from ledger.games.edge.sheet import EdgeSheet


class Enchanted(Event, name="edge.enchanted"):
    who: int
    name: str
    xp: int

    def apply(self, state: State) -> None:
        if thing := EdgeSheet.of(state, self.who).possessions.get(self.name):
            thing.enchantments += 1
            thing.xp += self.xp


class Enchant(Command, name="edge item enchant"):
    """Buy an enchantment for a piece of gear.

    Its price is added to the item's, which takes upkeep from the next downtime on. Light, medium and
    heavy armor hold 1, 2 and 3.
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
        if item.armor and item.enchantments >= ARMOR[item.armor]:
            most = counted(ARMOR[item.armor], "enchantment")
            t.refuse("edge.enchantments", f"{item.name} is {item.armor} armor, which holds {most}.")
        if not self.free:
            spend_xp(t, sheet, self.xp, "To add it without paying, use --free.")
        t.emit(Enchanted(who=self.who, name=item.name, xp=self.xp))
