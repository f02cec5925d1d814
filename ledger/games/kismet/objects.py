"""Objects and vehicles, and their Hit Thresholds (HT)."""

from typing import Literal

from ledger.game import BadInput, Command, Creation, Event, State, Table, Who, argument, find, option, unused
from ledger.games.kismet.mounts import RideChanged
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.sizes import SIZES
from ledger.games.kismet.table_state import KismetTable, Object

Quality = Literal["poor", "standard", "fine", "exceptional", "superior", "masterful", "grand-masterful"]
Material = Literal["fragile", "ordinary", "strong"]
QUALITY: dict[Quality, int] = {
    "poor": -1,
    "standard": 0,
    "fine": 1,
    "exceptional": 2,
    "superior": 3,
    "masterful": 4,
    "grand-masterful": 5,
}


class ObjectAdded(Creation, name="kismet.object-added"):
    ht: int
    speed: int | None = None
    seats: int | None = None

    def apply(self, state: State) -> None:
        KismetTable.of(state).objects[self.name] = Object(
            origin=state.origin, max_ht=self.ht, **self.model_dump()
        )


class HtChanged(Event, name="kismet.ht-changed"):
    name: str
    by: int

    def apply(self, state: State) -> None:
        if thing := KismetTable.of(state).objects.get(self.name):
            thing.ht = state.bound(thing.ht + self.by, 0, thing.max_ht, f"The HT of {self.name}")


class ObjectRemoved(Event, name="kismet.object-removed"):
    name: str

    def apply(self, state: State) -> None:
        KismetTable.of(state).objects.pop(self.name, None)


def hit_threshold(encumbrance: int, quality: Quality, material: Material) -> int:
    plain = encumbrance + QUALITY[quality] + 1
    return max(1, {"fragile": plain // 2, "ordinary": plain, "strong": plain * 2}[material])


def strike(t: Table, thing: Object, hits: int) -> None:
    if hits := min(hits, thing.ht):
        t.emit(HtChanged(name=thing.name, by=-hits))
        if not thing.ht:
            t.warn(f"{thing.name} breaks.")


def _object(state: State, name: str) -> Object:
    return find(KismetTable.of(state).objects, name, "object or vehicle")


class AddObject(Command, name="kismet object add"):
    """Put an object in play.

    Its Hit Threshold is Encumbrance + quality + 1.
    """

    example = 'kismet object add "Brick wall" --encumbrance 10 --quality superior'
    title = "Object: {name}"
    name: str = argument("What to call it.")
    encumbrance: int = option("About one for each cubic foot.", ge=0, le=100_000)
    quality: Quality = option("How well it is made.", "standard")
    material: Material = option(
        "Fragile, as glass, halves the HT; strong, as adamant, doubles it.", "ordinary"
    )

    def decide(self, t: Table) -> None:
        name = unused(KismetTable.of(t.state).objects, self.name, "object")
        t.emit(ObjectAdded(name=name, ht=hit_threshold(self.encumbrance, self.quality, self.material)))


class AddVehicle(Command, name="kismet vehicle add"):
    """Put a vehicle in play.

    The object commands damage, repair and remove it.
    """

    example = "kismet vehicle add Wagon --speed 8 --ht 12 --seats 4"
    title = "Vehicle: {name}"
    name: str = argument("What to call it.")
    speed: int = option("Its Speed.", ge=0, le=1000)
    ht: int = option("Its Hit Threshold.", ge=1, le=100_000)
    seats: int | None = option("Its seats; no limit unless given.", None, ge=1, le=100_000)

    def decide(self, t: Table) -> None:
        name = unused(KismetTable.of(t.state).objects, self.name, "object")
        t.emit(ObjectAdded(name=name, ht=self.ht, speed=self.speed, seats=self.seats))


class HitObject(Rolling, name="kismet object hit"):
    """Damage an object with a weapon, or by hand.

    Bare hands deal a third of a Brawn roll. Each Size above 1 adds a Hit.
    """

    example = 'kismet object hit "Brick wall" --by Azag'
    title = "{name} is struck[ by {who}]"
    dice = dice_for("Brawn, to break it by hand")
    results = {"roll": "the total of the Brawn roll"}
    name: str = argument("The object.")
    who: Who | None = option("Who strikes.", None, flag="by")
    hits: int | None = option("The weapon's Hits; bare hands unless given.", None, ge=0, le=100_000)
    resistant: bool = option("It resists this kind of damage: one Hit fewer.", False)
    vulnerable: bool = option("It is vulnerable to this kind of damage: one Hit more.", False)

    def _base_hits(self, t: Table) -> int:
        if self.hits is not None:
            return self.hits
        if self.who is None:
            raise BadInput("Give a weapon's --hits, or say with --by NAME whose bare hands strike.")
        total = t.result_number("roll", -100, 200)
        if total is None:
            total = self.roll_skill(t, self.who, "Brawn", None).total or 0
        return max(0, total // 3)

    def decide(self, t: Table) -> None:
        thing, base = _object(t.state, self.name), self._base_hits(t)
        size = 0 if self.who is None else SIZES[KismetSheet.of(t.state, self.who).size].above_one
        hits = max(0, base + size + self.vulnerable - self.resistant)
        t.say(f"Hits: {hits}{f', with {size} for Size' if size else ''}.")
        t.report(hits=hits)
        strike(t, thing, hits)


class RepairObject(Command, name="kismet object repair"):
    """Restore an object's or a vehicle's Hit Threshold."""

    example = "kismet object repair Wagon 3"
    title = "{name} is repaired"
    name: str = argument("The object.")
    hits: int | None = argument("How much; all of it unless given.", None, ge=1)

    def decide(self, t: Table) -> None:
        thing = _object(t.state, self.name)
        if mended := min(self.hits or thing.max_ht, thing.max_ht - thing.ht):
            t.emit(HtChanged(name=thing.name, by=mended))


class RemoveObject(Command, name="kismet object remove"):
    """Take an object or a vehicle out of play.

    Its passengers go on foot.
    """

    example = 'kismet object remove "Brick wall"'
    title = "{name} leaves play"
    name: str = argument("The object.")

    def decide(self, t: Table) -> None:
        name = _object(t.state, self.name).name
        for who in t.state.characters:
            if (sheet := KismetSheet.if_any(t.state, who)) and sheet.vehicle == name:
                t.emit(RideChanged(who=who))
        t.emit(ObjectRemoved(name=name))
