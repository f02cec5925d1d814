"""Rune objects: their limits, who is attuned to them, and their end."""

from collections.abc import Iterator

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
    option,
    pick,
    unused,
)
from ledger.games.harn import runes
from ledger.games.harn.levels import index
from ledger.games.harn.records import RuneObject
from ledger.games.harn.rolls import Restriction, enforce
from ledger.games.harn.runes import KINDS, KINSTONES, LIFESTONES, Kind
from ledger.games.harn.sheet import HarnSheet, HarnTable

STARTING_ML = 50


class ObjectMade(Creation, name="harn.object-made"):
    who: int | None = None  # the crafter
    kind: Kind
    runes: list[str]
    fp: int
    range_feet: int | None = None
    starting: bool = False

    def apply(self, state: State) -> None:
        if self.who is not None:
            HarnSheet.of(state, self.who).starting_rune_fp += self.fp if self.starting else 0
        HarnTable.of(state).rune_objects[self.name] = RuneObject(
            origin=state.origin,
            name=self.name,
            kind=self.kind,
            runes=list(self.runes),
            crafter=self.who,
            fp=self.fp,
            attuned=[] if self.who is None else [self.who],
            range_feet=self.range_feet,
        )


class AttunementChanged(Event, name="harn.attunement-changed"):
    who: int
    name: str
    attuned: bool

    def apply(self, state: State) -> None:
        state.character(self.who)
        if found := HarnTable.of(state).rune_objects.get(self.name):
            others = [who for who in found.attuned if who != self.who]
            found.attuned = [*others, self.who] if self.attuned else others


class ObjectSpent(Event, name="harn.object-spent"):
    """One FP. With the last, the object loses its enchantment."""

    who: int
    name: str

    def apply(self, state: State) -> None:
        objects = HarnTable.of(state).rune_objects
        if found := objects.get(self.name):
            found.fp -= 1
            if not found.fp:
                del objects[self.name]


class ObjectEnded(Event, name="harn.object-ended"):
    name: str

    def apply(self, state: State) -> None:
        HarnTable.of(state).rune_objects.pop(self.name, None)


def object_named(state: State, name: str) -> RuneObject:
    shared = HarnTable.of(state)
    unfinished = (
        Action("It is still being engraved. See until when", "due") if match(name, shared.engravings) else ""
    )
    return find(shared.rune_objects, name, "rune object", unfinished)


def spend_from_object(t: Table, who: int, source: RuneObject) -> None:
    t.emit(ObjectSpent(who=who, name=source.name))
    if not source.fp:
        t.warn(f"{source.name} is spent: its runes lose their power, and all attunement to it ends.")


def make_object(
    t: Table,
    name: str,
    kind: Kind,
    carved: list[str],
    fp: int,
    crafter: HarnSheet | None,
    starting: bool = False,
) -> None:
    reach = crafter.skills.get("Runecraft") if crafter and kind == "edifice" else None
    who = crafter.who if crafter else None
    t.emit(
        ObjectMade(who=who, name=name, kind=kind, runes=carved, fp=fp, range_feet=reach, starting=starting)
    )
    within = f", for those attuned within {reach} feet" if reach else ""
    t.say(f"{name} holds {fp} FP for {listed(runes.powers(carved))}{within}.")


def crowding(kind: Kind, count: int, skill: int | None) -> Iterator[Restriction]:
    """Too many runes for the kind, at a crafter's Index if that is known."""
    if count > (most := runes.most_runes(kind, len(runes.RUNES) if skill is None else skill)):
        by = "" if kind == "piece" or skill is None else f" at Runecraft Index {skill}"
        yield Restriction("harn.rune-count", f"A rune {kind} bears at most {counted(most, 'rune')}{by}.")


class Designing(Command):
    kind: Kind = option("A piece holds 1 FP, a device 3 and an edifice 5.")
    rune: list[str] = option("A rune that it bears.", [])

    def checked_runes(self, t: Table, name: str, crafter: HarnSheet | None) -> list[str]:
        """The runes of a new object, held to what its kind and its crafter allow."""
        shared = HarnTable.of(t.state)
        unused([*shared.rune_objects, *shared.engravings], name, "rune object")
        carved = list(dict.fromkeys(pick(each, runes.RUNES, "rune") for each in self.rune))
        if not carved:
            raise BadInput("A rune object needs at least one rune. Add --rune NAME, such as --rune Weapon.")
        skill = index(crafter.ml(t.state, "Runecraft")) if crafter else None
        enforce(t, crowding(self.kind, len(carved), skill))
        kin = [each for each in carved if each not in LIFESTONES]
        if crafter and crafter.culture:
            if foreign := [each for each in kin if each not in KINSTONES[crafter.culture]]:
                whose = f"{t.state.name(crafter.who)}'s 25 runes are {crafter.culture.title()}"
                t.refuse("harn.kinstones", f"{whose}, and do not include {listed(foreign)}.")
        elif not any(set(kin) <= set(stones) for stones in KINSTONES.values()):
            t.refuse("harn.kinstones", f"No one culture's 25 runes include {listed(kin)}.")
        return carved


class AddObject(Designing, name="harn object add"):
    """Bring in a finished rune object."""

    example = "harn object add Medallion --kind piece --rune Weapon --attune Bran"
    title = "{name}, a rune {kind}"

    name: str = argument("What to call it.")
    fp: int = option("The FP that it holds.", 1, ge=1, le=99)
    crafter: Who | None = option("Who engraved it, and so is attuned to it.", None)
    starting: bool = option("It counts toward the crafter's starting FP of half Runecraft Index.", False)
    attune: list[Who] = option("Someone attuned to it.", [])

    def decide(self, t: Table) -> None:
        crafter = None if self.crafter is None else HarnSheet.of(t.state, self.crafter)
        carved = self.checked_runes(t, self.name, crafter)
        if self.fp > (most := KINDS[self.kind].fp):
            t.refuse("harn.object-fp", f"A rune {self.kind} holds at most {most} FP.")
        if self.starting:
            self._check_allowance(t, crafter)
        make_object(t, self.name, self.kind, carved, self.fp, crafter, self.starting)
        for who in self.attune:
            _attune(t, object_named(t.state, self.name), who)

    def _check_allowance(self, t: Table, crafter: HarnSheet | None) -> None:
        if crafter is None:
            raise BadInput("A starting object belongs to a runecrafter. Add --crafter NAME.")
        ml, name = crafter.ml(t.state, "Runecraft"), t.state.name(crafter.who)
        allowed = index(ml) // 2 if ml >= STARTING_ML else 0
        if crafter.starting_rune_fp + self.fp > allowed:
            t.refuse(
                "harn.starting-objects",
                f"Runecraft {ml} gives {name} {allowed} FP in starting objects, "
                f"and this would make {crafter.starting_rune_fp + self.fp}.",
            )


def _attune(t: Table, found: RuneObject, who: int) -> None:
    if found.kind != "edifice" and who != found.crafter:
        for earlier in [each for each in found.attuned if each not in (who, found.crafter)]:
            t.emit(AttunementChanged(who=earlier, name=found.name, attuned=False))
            t.say(f"A rune {found.kind} has one possessor, so {t.state.name(earlier)}'s attunement ends.")
    t.emit(AttunementChanged(who=who, name=found.name, attuned=True))


class AttuneToObject(Command, name="harn object attune"):
    """Attune a character to a rune object.

    `harn fate --object` may then draw on it.
    A piece or device passes from its last possessor. Any number may share an edifice.
    """

    example = "harn object attune Bran Mast"
    title = "{who} attunes to {name}"

    who: Who = argument("The character.")
    name: str = argument("The object.")

    def decide(self, t: Table) -> None:
        _attune(t, object_named(t.state, self.name), self.who)


class ReleaseObject(Command, name="harn object release"):
    """End one character's attunement to a rune object."""

    example = "harn object release Bran Mast"
    title = "{who} gives up {name}"

    who: Who = argument("The character.")
    name: str = argument("The object.")

    def decide(self, t: Table) -> None:
        found = object_named(t.state, self.name)
        if self.who not in found.attuned:
            raise BadInput(f"{t.state.name(self.who)} is not attuned to {found.name}.")
        t.emit(AttunementChanged(who=self.who, name=found.name, attuned=False))


class RemoveObject(Command, name="harn object remove"):
    """End a rune object that is dispelled or cancelled."""

    example = 'harn object remove Mast --note "Dispelled"'
    title = "{name} loses its enchantment"

    name: str = argument("The object.")

    def decide(self, t: Table) -> None:
        found = object_named(t.state, self.name)
        t.emit(ObjectEnded(name=found.name))
        t.say(f"Its {found.fp} FP are lost, and all attunement to it ends.")
