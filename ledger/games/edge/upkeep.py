"""The state of assets, followers, gear and Symbols: upkeep, decay and repair (§57.1, §63.2)."""

from typing import Literal

from ledger.game import Action, BadInput, Command, Event, State, Table, Who, argument, option
from ledger.games.edge import house_rules
from ledger.games.edge.experience import spend_xp
from ledger.games.edge.pools import DEFAULT_DV
from ledger.games.edge.possessions import owned
from ledger.games.edge.records import COMPROMISED, MAINTAINED, NEGLECTED, SHATTERED, Attribute, Possession
from ledger.games.edge.rolls import Rolling
from ledger.games.edge.scenes import need_downtime
from ledger.games.edge.sheet import EdgeSheet

ENCHANTED_DV = 4  # §33.10.1
Standing = Literal["maintained", "normal", "neglected", "wary", "compromised", "seized", "shattered", "lost"]
WEAR: dict[Standing, int] = {
    "maintained": MAINTAINED,
    "normal": MAINTAINED,
    "neglected": NEGLECTED,
    "wary": NEGLECTED,
    "compromised": COMPROMISED,
    "seized": COMPROMISED,
    "shattered": SHATTERED,
    "lost": SHATTERED,
}


class WearSet(Event, name="edge.wear-set"):
    who: int
    name: str
    wear: int

    def apply(self, state: State) -> None:
        if thing := EdgeSheet.of(state, self.who).possessions.get(self.name):
            thing.wear = self.wear
            thing.upkeep_due &= thing.needs_upkeep


class UpkeepPaid(Event, name="edge.upkeep-paid"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        if thing := EdgeSheet.of(state, self.who).possessions.get(self.name):
            thing.upkeep_due = False


def efficient_upkeep(state: State, xp: int) -> int:
    return max(1, (xp + 2) // 3 if house_rules.UPKEEP.of(state) == "up" else xp // 3)


def set_wear(t: Table, who: int, thing: Possession, wear: int) -> None:
    if wear != thing.wear:
        t.emit(WearSet(who=who, name=thing.name, wear=wear))


class SetState(Command, name="edge state"):
    """Set the state of an asset, follower, item or Symbol.

    This costs nothing.
    """

    example = "edge state Kael Brigandine neglected"
    title = "{who}'s {name} is {state}"

    who: Who = argument("The character.")
    name: str = argument("What changes.")
    state: Standing = argument("Its state. A follower's are Maintained, Wary, Seized and Lost.")

    def decide(self, t: Table) -> None:
        thing = owned(EdgeSheet.of(t.state, self.who), self.name)
        if thing.kind == "talent":
            raise BadInput(f"{thing.name} is a talent, which has no state.")
        set_wear(t, self.who, thing, WEAR[self.state])


class Upkeep(Command, name="edge upkeep"):
    """Pay this downtime's upkeep on an asset, follower, Symbol or enchanted item.

    Efficient upkeep costs a third of the price. Intensive upkeep costs 1 XP and a downtime action.
    """

    example = "edge upkeep Kael Safehouse --intensive"
    title = "{who} pays upkeep on {name}"

    who: Who = argument("The character.")
    name: str = argument("What is kept up.")
    intensive: bool = option("See to it in person.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        thing = owned(sheet, self.name)
        if not thing.upkeep_due:
            message, rule = f"No upkeep is due on {thing.name}.", "edge.upkeep-not-due"
            if thing.needs_upkeep:
                t.refuse(
                    rule,
                    f"{message} It falls due once, as a downtime starts.",
                    Action("Begin one", "edge downtime start"),
                )
            else:
                t.refuse(
                    rule,
                    f"{message} Only assets, followers, Symbols and enchanted items take it, while they last.",
                )
        xp = 1 if self.intensive else efficient_upkeep(t.state, thing.xp)
        t.say(
            "Intensive: 1 XP and a downtime action" if self.intensive else f"Efficient: {xp} XP of {thing.xp}"
        )
        spend_xp(t, sheet, xp)
        if MAINTAINED < thing.wear < SHATTERED:
            repair = Action("Repair it", "edge repair", {"who": t.state.name(self.who), "name": thing.name})
            t.say(f"{thing.name} stays {thing.standing} until it is repaired.", repair)
        if thing.upkeep_due:
            t.emit(UpkeepPaid(who=self.who, name=thing.name))


class Repair(Rolling, name="edge repair"):
    """Restore a Symbol, asset, follower or item.

    It takes a test, or 1 XP. A success leaves it Maintained, a Partial Neglected, and a Miss as it was.
    Only gear can be mended outside downtime, and not once its enchantments are Compromised.
    """

    example = "edge repair Vex Ikasha --skill arcana"
    title = "{who} repairs {name}"
    stored_version = 2
    upcasters = {1: lambda fields: {"dv": 3} | fields}  # version 1 had one DV for everything

    name: str = argument("What is repaired; for a Symbol, its patron will do.")
    pay: bool = option("Spend 1 XP instead of rolling.", False)
    attribute: Attribute = option("The attribute rolled.", "wits")
    skill: str = option("The skill rolled.", "craft")
    dv: int | None = option("The DV, if not 3, or 4 for Compromised enchanted gear.", None, ge=1, le=30)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        thing = owned(sheet, self.name)
        if thing.wear == MAINTAINED:
            t.refuse("edge.undamaged", f"{thing.name} needs no repair.")
        if thing.wear == SHATTERED:
            t.refuse("edge.shattered", f"{thing.name} is {thing.standing}, and must be replaced.")
        dormant = bool(thing.enchantments) and thing.wear == COMPROMISED
        if thing.kind != "item" or dormant:
            need_downtime(t, f"Restoring {thing.name}")
        dv = self.dv or (ENCHANTED_DV if dormant else DEFAULT_DV)
        if self.pay:
            spend_xp(t, sheet, 1)
            set_wear(t, self.who, thing, MAINTAINED)
        elif (result := self.attempt(t, [self.attribute, self.skill], dv)).outcome != "miss":
            set_wear(t, self.who, thing, MAINTAINED if result.succeeded else min(thing.wear, NEGLECTED))
