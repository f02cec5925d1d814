"""Patron's Gift and Borrowed Grace (§57.3, §58). The dice that they lend go in a roll's --mod."""

from ledger.game import Action, BadInput, Command, Event, State, Table, Who, argument, option
from ledger.games.edge import house_rules
from ledger.games.edge.beats import bank
from ledger.games.edge.boons import Payment, pay
from ledger.games.edge.obligation import WithPatron, mark_obligation, tires_first
from ledger.games.edge.patrons import grants_magic
from ledger.games.edge.records import COMPROMISED
from ledger.games.edge.scenes import once
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import expect_talent


class GiftExtended(Event, name="edge.gift-extended"):
    """Patron's Gift lasts one scene more."""

    who: int

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).gift_scenes += 1


class Gift(Command, name="edge gift"):
    """Patron's Gift: for a Boon, imbue an item until the scene ends."""

    example = "edge gift Vessa --push"
    title = "{who} calls on Patron's Gift"

    who: Who = argument("The character.")
    push: bool = option("Make it last a scene more, for 1 Obligation. It may be running already.", False)

    def decide(self, t: Table) -> None:
        sheet, name = EdgeSheet.of(t.state, self.who), t.state.name(self.who)
        if sheet.patron is None:
            raise BadInput(f"{name} has no patron.").offering(
                Action("Name one", "edge patron add", {"who": name})
            )
        if sheet.gift_scenes and not self.push:
            t.refuse(
                "edge.gift-once", f"{name}'s Gift is running, and does not stack. Extend it with --push."
            )
        if not (sheet.gift_scenes and self.push):
            expect_talent(t, sheet, "Familiar", "Thiasos")
            if house_rules.GIFT_COST.of(t.state) == "boon":
                pay(t, sheet, "boon", "Patron's Gift")
            else:
                bank(t, 1, "Patron's Gift")
        if not sheet.gift_scenes:
            t.emit(GiftExtended(who=self.who))
        t.say(f"+1 Melee, and +1 die to the skill that {sheet.patron} favors")
        if self.push:
            once(t, sheet, "scene", "Pushed the Gift", "edge.gift-push-once")
            t.emit(GiftExtended(who=self.who))
            mark_obligation(t, sheet, sheet.patron, 1)


class Grace(WithPatron, name="edge grace"):
    """Borrowed Grace: a Symbol lends a die to one action.

    It marks 1 Obligation, and can be used once a scene.
    """

    example = "edge grace Vex Ikasha --pay fatigue"
    title = "{who} borrows grace from {patron}"

    pay: Payment = option("What it costs besides.", "boon")

    def decide(self, t: Table) -> None:
        sheet, patron = self.parties(t)
        grants_magic(t, sheet, patron)
        symbol = sheet.symbol_of(patron)
        if symbol is None or symbol.wear == COMPROMISED:
            t.refuse("edge.symbol-needed", f"{t.state.name(self.who)} has no working Symbol of {patron}.")
        once(t, sheet, "scene", "used Borrowed Grace", "edge.grace-once")
        owed = int(house_rules.GRACE_OBLIGATION.of(t.state))
        if self.pay == "fatigue" and tires_first(t.state, sheet, patron, owed) is False:
            mark_obligation(t, sheet, patron, owed)
            owed = 0
        pay(t, sheet, self.pay, "Borrowed Grace")
        mark_obligation(t, sheet, patron, owed)
