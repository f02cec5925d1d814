"""Bonds, and the Boons that allies share (§20.4, §43.2.1)."""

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
    fold,
    unused,
)
from ledger.games.edge.boons import earn_boon, gain_boons, spend_boons
from ledger.games.edge.records import MOST_BOONS, Bond
from ledger.games.edge.scenes import Tallied
from ledger.games.edge.sheet import EdgeSheet


class BondMade(Creation, name="edge.bond-made"):
    who: int

    def apply(self, state: State) -> None:
        # Held by id where it can be, so that the Bond outlasts a change of name.
        partner = next(
            (each.id for each in state.characters.values() if fold(each.name) == fold(self.name)), None
        )
        EdgeSheet.of(state, self.who).bonds[self.name] = Bond(
            origin=state.origin, name=self.name, partner=partner
        )


class BondBroken(Event, name="edge.bond-broken"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).bonds.pop(self.name, None)


def bonds_of(state: State, who: int) -> dict[str, Bond]:
    return {bond.called(state): bond for bond in EdgeSheet.of(state, who).bonds.values()}


def bonded(state: State, one: int, other: int) -> bool:
    """A Bond is mutual, whichever sheet it is written on."""
    pairs = ((one, other), (other, one))
    return any(fold(name) == fold(state.name(ally)) for who, ally in pairs for name in bonds_of(state, who))


class AddBond(Command, name="edge bond add"):
    """Record a Bond, with a character or with anyone else."""

    example = "edge bond add Kael Vessa"
    title = "{who} has a Bond with {other}"

    who: Who = argument("The character.")
    other: str = argument("Whom the Bond is with.")

    def decide(self, t: Table) -> None:
        if fold(self.other) == fold(t.state.name(self.who)):
            raise BadInput("A Bond takes two. Name someone else.")
        taken = [*bonds_of(t.state, self.who), *EdgeSheet.of(t.state, self.who).bonds]
        t.emit(BondMade(who=self.who, name=unused(taken, self.other, "Bond")))


class RemoveBond(Command, name="edge bond remove"):
    """Strike a Bond from a sheet."""

    example = "edge bond remove Kael Vessa"
    title = "{who}'s Bond with {other} ends"

    who: Who = argument("The character.")
    other: str = argument("Whom the Bond is with.")

    def decide(self, t: Table) -> None:
        t.emit(BondBroken(who=self.who, name=find(bonds_of(t.state, self.who), self.other, "Bond").name))


class BondAssist(Command, name="edge bond assist"):
    """Earn a Boon for an Intricate assist.

    Each Bond pays once a session.
    """

    example = "edge bond assist Kael Vessa"
    title = "{who} assists {ally} for their Bond"

    who: Who = argument("Who assists.")
    ally: Who = argument("Who is helped.")

    def decide(self, t: Table) -> None:
        sheet, what = EdgeSheet.of(t.state, self.who), f"assisted {self.ally}"
        name, ally = t.state.name(self.who), t.state.name(self.ally)
        if not bonded(t.state, self.who, self.ally):
            t.refuse(
                "edge.bond-needed",
                f"{name} has no Bond with {ally}.",
                Action("Record one", "edge bond add", {"who": name, "other": ally}),
            )
        if what in sheet.this_session:
            t.refuse(
                "edge.bond-once", f"{name}'s Bond with {ally} has paid this session, and may in the next."
            )
        t.emit(Tallied(who=self.who, period="session", what=what))
        earn_boon(t, sheet)


class GiveBoons(Command, name="edge boon give"):
    """Give Boons to an ally: one in a scene, or two with a Bond."""

    example = "edge boon give Kael Vessa 1"
    title = "{who} gives {ally} {boons:Boon}"

    who: Who = argument("The giver.")
    ally: Who = argument("Who receives them.")
    boons: int = argument("How many.", 1, ge=1, le=MOST_BOONS)

    def decide(self, t: Table) -> None:
        if self.ally == self.who:
            raise BadInput("A gift takes two characters. Name someone else as the ally.")
        giver, ally = EdgeSheet.of(t.state, self.who), EdgeSheet.of(t.state, self.ally)
        name, other = t.state.name(self.who), t.state.name(self.ally)
        limit, given = 2 if bonded(t.state, self.who, self.ally) else 1, giver.this_scene.get("gave", 0)
        if given + self.boons > limit:
            bond = "with a Bond" if limit == 2 else "without a Bond"
            message = f"{name} may give {counted(limit, 'Boon')} in a scene {bond}, and has given {given}."
            t.refuse("edge.gift-limit", message)
        if ally.boons + self.boons > MOST_BOONS:
            t.refuse("edge.hand-full", f"{other} holds {ally.boons} Boons, and a hand holds {MOST_BOONS}.")
        if spent := spend_boons(t, giver, self.boons):
            t.emit(Tallied(who=self.who, period="scene", what="gave", by=spent))
            gain_boons(t, ally, spent)
