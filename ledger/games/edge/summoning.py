"""Summoners: binding, the Leash, Spirit Bonds and departure (§42)."""

from typing import ClassVar

from ledger.game import Command, Creation, Event, State, Table, Who, argument, find, match, option, unused
from ledger.games.edge import house_rules
from ledger.games.edge.boons import Payment, gain_boons, pay
from ledger.games.edge.fatigue import mark_fatigue
from ledger.games.edge.records import BOND_SEGMENTS, Spirit, SpiritBond
from ledger.games.edge.scenes import once
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import expect_talent

GREATER = 3  # the Cap of a Greater spirit
MILESTONES = {2: "+1 die to communicate", BOND_SEGMENTS: "Favored, with a shorter Leash and a parting Boon"}


class SpiritBound(Creation, name="edge.spirit-bound"):
    who: int
    cap: int
    leash: int
    sustained: bool = False

    def apply(self, state: State) -> None:
        spirit = Spirit(origin=state.origin, **self.model_dump(exclude={"who"}))
        EdgeSheet.of(state, self.who).spirits[self.name] = spirit


class LeashTicked(Event, name="edge.leash-ticked"):
    who: int
    name: str
    by: int

    def apply(self, state: State) -> None:
        if spirit := EdgeSheet.of(state, self.who).spirits.get(self.name):
            spirit.ticks = state.bound(
                spirit.ticks + self.by, 0, spirit.leash - 1, f"The Leash of {self.name}"
            )


class SpiritDeparted(Event, name="edge.spirit-departed"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).spirits.pop(self.name, None)


class SpiritBondMarked(Event, name="edge.spirit-bond-marked"):
    most: ClassVar[int] = 4

    who: int
    name: str
    by: int

    def apply(self, state: State) -> None:
        bond = EdgeSheet.of(state, self.who).spirit_bonds.setdefault(
            self.name, SpiritBond(origin=state.origin)
        )
        what = f"The Spirit Bond with {self.name}"
        bond.marked = state.bound(bond.marked + self.by, 0, self.most, what)


def favored(sheet: EdgeSheet, name: str) -> bool:
    return sheet.spirit_bond(name) >= BOND_SEGMENTS


def allowed_together(sheet: EdgeSheet, cap: int) -> bool:
    """Whether one more spirit can be held without strain."""
    held = [spirit.cap for spirit in sheet.spirits.values()]
    if match("Legion Master", sheet.possessions) and len(held) < sheet.rating("presence"):
        return True
    return not held or (
        len(held) == 1 and cap not in held and bool(match("Dual Pactwright", sheet.possessions))
    )


class WithSpirit(Command):
    who: Who = argument("The summoner.")
    spirit: str = argument("The spirit, by its kind.")

    def bound(self, t: Table) -> tuple[EdgeSheet, Spirit]:
        sheet = EdgeSheet.of(t.state, self.who)
        return sheet, find(sheet.spirits, self.spirit, "bound spirit")


class Bind(WithSpirit, name="edge spirit bind"):
    """Call and bind a spirit, on a Leash of Cap + Spirit.

    A second spirit marks its Cap in Fatigue, unless Dual Pactwright or Legion Master allows it.
    """

    example = 'edge spirit bind Kestra "Fire elemental" --cap 3'
    title = "{who} binds {spirit} (Cap {cap})"

    cap: int = option("1 for a Lesser spirit, 3 for a Greater.", 1, ge=1, le=10)
    pay: Payment = option("What the binding costs.", "boon")
    sustained: bool = option("A Rite or an asset keeps it through downtime.", False)
    leash: int | None = option("The Leash, where a talent changes it.", None, ge=1, le=100)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        name = unused(sheet.spirits, match(self.spirit, sheet.spirit_bonds) or self.spirit, "bound spirit")
        expect_talent(t, sheet, "Pact-Whisperer")
        if self.cap >= GREATER:
            expect_talent(t, sheet, "Greater Pactwright")
        pay(t, sheet, self.pay, "Binding")
        if not allowed_together(sheet, self.cap):
            mark_fatigue(t, sheet, self.cap, "One spirit too many")
        rating, shorter = house_rules.LEASH.of(t.state), favored(sheet, name)
        leash = self.leash or max(1, self.cap + sheet.rating(rating) - shorter)
        made = f"Cap {self.cap} + {rating.title()} {sheet.rating(rating)}" + " - 1, Favored" * shorter
        t.say(f"Leash {leash}: {'as set' if self.leash else made}")
        t.emit(SpiritBound(who=self.who, name=name, cap=self.cap, leash=leash, sustained=self.sustained))


class TickLeash(WithSpirit, name="edge leash tick"):
    """Strain a Leash.

    When it fills, the spirit acts once to its nature and departs.
    """

    example = 'edge leash tick Kestra "Fire elemental" 2'
    title = "{who}'s Leash on {spirit} is strained"

    ticks: int | None = argument("How many ticks; by default 1.", None, ge=1, le=100)
    ward: bool = option("It crosses a ward, which by default ticks its Cap.", False)

    def decide(self, t: Table) -> None:
        sheet, spirit = self.bound(t)
        ticks = self.ticks or (spirit.cap if self.ward else 1)
        t.say(f"Leash {spirit.ticks} + {ticks} of {spirit.leash}")
        if spirit.ticks + ticks < spirit.leash:
            t.emit(LeashTicked(who=self.who, name=spirit.name, by=ticks))
            return
        t.warn(f"The Leash fills: {spirit.name} acts once to its nature, and departs.")
        t.emit(SpiritDeparted(who=self.who, name=spirit.name))
        if favored(sheet, spirit.name):
            t.say("A Favored spirit leaves a Boon")
            gain_boons(t, sheet, 1)


class Finesse(WithSpirit, name="edge leash finesse"):
    """Boon Finesse: spend a Boon to clear a tick from a Leash."""

    example = 'edge leash finesse Kestra "Fire elemental"'
    title = "{who} eases the Leash on {spirit}"

    def decide(self, t: Table) -> None:
        sheet, spirit = self.bound(t)
        if not spirit.ticks:
            t.refuse("edge.leash-slack", f"The Leash on {spirit.name} has no tick to clear.")
        pay(t, sheet, "boon", "Boon Finesse")
        if spirit.ticks:
            t.emit(LeashTicked(who=self.who, name=spirit.name, by=-1))


class Dismiss(WithSpirit, name="edge spirit dismiss"):
    """End a summons early, which earns a Boon."""

    example = 'edge spirit dismiss Kestra "Fire elemental"'
    title = "{who} parts with {spirit}"

    banished: bool = option("It was sent away by someone else, so there is no Boon.", False)

    def decide(self, t: Table) -> None:
        sheet, spirit = self.bound(t)
        t.emit(SpiritDeparted(who=self.who, name=spirit.name))
        if not self.banished:
            t.say("An honorable departure earns a Boon")
            gain_boons(t, sheet, 1)


class MarkSpiritBond(WithSpirit, name="edge spirit bond"):
    """Mark the Spirit Bond with a kind of spirit.

    At 4 that kind is Favored.
    """

    example = 'edge spirit bond Kestra "Fire elemental"'
    title = "{who}'s Bond with {spirit} grows"

    segments: int = argument("How many segments.", 1, ge=1, le=BOND_SEGMENTS)
    near_miss: bool = option("For a failed calling, which counts once a session for each kind.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        name = match(self.spirit, [*sheet.spirit_bonds, *sheet.spirits]) or self.spirit
        if self.near_miss:
            once(t, sheet, "session", f"marked a near miss with {name}", "edge.near-miss-once")
        before = sheet.spirit_bond(name)
        if marked := min(self.segments, BOND_SEGMENTS - before):
            t.emit(SpiritBondMarked(who=self.who, name=name, by=marked))
        else:
            t.say("Already Favored")
        for level, effect in MILESTONES.items():
            if before < level <= before + marked:
                t.say(f"Spirit Bond {level}: {effect}")
