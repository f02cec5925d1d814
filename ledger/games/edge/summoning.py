"""Summoners: binding, the Leash, Spirit Bonds and departure (§42)."""

from itertools import chain, count
from typing import ClassVar

from ledger.game import Command, Creation, Event, State, Table, Who, argument, find, match, option
from ledger.games.edge import house_rules
from ledger.games.edge.boons import Payment, earn_boon, pay
from ledger.games.edge.fatigue import mark_fatigue, worse_first
from ledger.games.edge.records import BOND_SEGMENTS, Spirit, SpiritBond, unnumbered
from ledger.games.edge.scenes import once
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import expect_talent

LESSER = 1  # the Cap of a Lesser spirit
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


class SpiritBondReset(Event, name="edge.spirit-bond-reset"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        if bond := EdgeSheet.of(state, self.who).spirit_bonds.get(self.name):
            bond.marked, bond.resets = 0, bond.resets + 1


class LeashShortened(Event, name="edge.leash-shortened"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        if spirit := EdgeSheet.of(state, self.who).spirits.get(self.name):
            spirit.leash = state.bound(spirit.leash - 1, spirit.ticks + 1, None, f"The Leash of {self.name}")


def kind_of(sheet: EdgeSheet, name: str) -> str:
    """Spirits of a kind share one Bond."""
    kind = unnumbered(name)
    return match(name, sheet.spirit_bonds) or match(kind, [*sheet.spirit_bonds, *sheet.spirits]) or kind


def favored(sheet: EdgeSheet, name: str) -> bool:
    bond = sheet.spirit_bonds.get(kind_of(sheet, name))
    return bond is not None and bond.favored


def depart(t: Table, sheet: EdgeSheet, spirit: Spirit) -> None:
    """It leaves as an ally, which starts a full Bond again."""
    kind = kind_of(sheet, spirit.name)
    t.emit(SpiritDeparted(who=sheet.who, name=spirit.name))
    if sheet.spirit_bond(kind) >= BOND_SEGMENTS:
        t.emit(SpiritBondReset(who=sheet.who, name=kind))


def slip_leash(t: Table, sheet: EdgeSheet, spirit: Spirit) -> None:
    t.warn(f"The Leash fills: {spirit.name} acts once to its nature, and departs.")
    if sheet.spirit_bond(kind_of(sheet, spirit.name)) >= BOND_SEGMENTS:
        earn_boon(t, sheet, "A full Spirit Bond leaves a Boon")
    depart(t, sheet, spirit)


def allowed_together(sheet: EdgeSheet, cap: int) -> bool:
    """Whether one more spirit can be held without strain."""
    held = [spirit.cap for spirit in sheet.spirits.values()]
    if match("Legion Master", sheet.possessions) and len(held) < sheet.rating("presence"):
        return True
    return not held or (
        len(held) == 1 and cap not in held and bool(match("Dual Pactwright", sheet.possessions))
    )


def hold(
    t: Table, sheet: EdgeSheet, spirit: str, cap: int, stated: int | None = None, sustained: bool = False
) -> None:
    """Put a spirit on its Leash, once it is paid for."""
    name = match(spirit, [*sheet.spirit_bonds, *sheet.spirits]) or spirit
    names = chain([name], (f"{kind_of(sheet, name)} {number}" for number in count(2)))
    name = next(each for each in names if not match(each, sheet.spirits))
    rating, shorter = house_rules.LEASH.of(t.state), favored(sheet, name)
    leash = stated or max(1, cap + sheet.rating(rating) - shorter)
    made = f"Cap {cap} + {rating.title()} {sheet.rating(rating)}" + " - 1, Favored" * shorter
    t.say(f"Leash {leash}: {'as set' if stated else made}")
    if (bond := sheet.spirit_bonds.get(kind_of(sheet, name))) and bond.resets:
        t.say("It returns as an ally, with +1 Effect")
    t.emit(SpiritBound(who=sheet.who, name=name, cap=cap, leash=leash, sustained=sustained))


class WithSpirit(Command):
    who: Who = argument("The summoner.")
    spirit: str = argument("The spirit, by its kind.")

    def bound(self, t: Table) -> tuple[EdgeSheet, Spirit]:
        sheet = EdgeSheet.of(t.state, self.who)
        return sheet, find(sheet.spirits, self.spirit, "bound spirit")


class Bind(WithSpirit, name="edge spirit bind"):
    """Call and bind a spirit, on a Leash of Cap + Spirit.

    A second spirit marks its Cap in Fatigue, unless Dual Pactwright or Legion Master allows it.
    A second Imp is called "Imp 2".
    """

    example = 'edge spirit bind Kestra "Fire elemental" --cap 3'
    title = "{who} binds {spirit} (Cap {cap})"

    cap: int = option("1 for a Lesser spirit, 3 for a Greater.", 1, ge=1, le=10)
    pay: Payment = option("What the binding costs.", "boon")
    sustained: bool = option("A Rite or an asset keeps it through downtime.", False)
    leash: int | None = option("The Leash, where a talent changes it.", None, ge=1, le=100)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        expect_talent(t, sheet, "Pact-Whisperer")
        expect_talent(t, sheet, *["Lesser Pactwright"] * (self.cap == LESSER), "Greater Pactwright")
        crowded = not allowed_together(sheet, self.cap)
        pays_last = crowded and self.pay == "fatigue" and self.cap > 1 and not worse_first(sheet)
        if not pays_last:
            pay(t, sheet, self.pay, "Binding")
        if crowded:
            mark_fatigue(t, sheet, self.cap, "One spirit too many")
        if pays_last:
            pay(t, sheet, self.pay, "Binding")
        hold(t, sheet, self.spirit, self.cap, self.leash, self.sustained)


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
        else:
            slip_leash(t, sheet, spirit)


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
        if self.banished:
            t.emit(SpiritDeparted(who=self.who, name=spirit.name))
        else:
            depart(t, sheet, spirit)
            earn_boon(t, sheet, "An honorable departure earns a Boon")


class MarkSpiritBond(WithSpirit, name="edge spirit bond"):
    """Mark the Spirit Bond with a kind of spirit.

    At 4 that kind is Favored for good, and its Leash is 1 shorter. The Bond resets when one next departs.
    """

    example = 'edge spirit bond Kestra "Fire elemental"'
    title = "{who}'s Bond with {spirit} grows"

    segments: int = argument("How many segments.", 1, ge=1, le=BOND_SEGMENTS)
    near_miss: bool = option("For a failed calling, which counts once a session for each kind.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        name = kind_of(sheet, self.spirit)
        if self.near_miss:
            once(t, sheet, "session", f"marked a near miss with {name}", "edge.near-miss-once")
        before, was_favored = sheet.spirit_bond(name), favored(sheet, name)
        if marked := min(self.segments, BOND_SEGMENTS - before):
            t.emit(SpiritBondMarked(who=self.who, name=name, by=marked))
        else:
            t.say("Already Favored")
        for level, effect in MILESTONES.items():
            if before < level <= before + marked:
                t.say(f"Spirit Bond {level}: {effect}")
        if favored(sheet, name) and not was_favored:
            for spirit in [each for each in sheet.spirits.values() if kind_of(sheet, each.name) == name]:
                if spirit.ticks < spirit.leash - 1:
                    t.emit(LeashShortened(who=self.who, name=spirit.name))
                elif spirit.ticks:
                    slip_leash(t, sheet, spirit)
