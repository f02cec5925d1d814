"""Riding mounts and vehicles."""

from ledger.game import Action, BadInput, Command, Event, State, Table, Who, argument, find
from ledger.games.kismet.load import BurdenChanged, bearer_of, warn_if_overloaded
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.sizes import SIZES
from ledger.games.kismet.table_state import KismetTable


class RideChanged(Event, name="kismet.ride-changed"):
    who: int
    mount: int | None = None
    vehicle: str | None = None

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        sheet.mount, sheet.vehicle = self.mount, self.vehicle


def travel_speed(state: State, sheet: KismetSheet) -> int:
    """The Speed of whatever the creature rides, or else its own."""
    if mount := KismetSheet.if_any(state, sheet.mount):
        speed = mount.speed(state)
    elif vehicle := KismetTable.of(state).objects.get(sheet.vehicle or ""):
        speed = (vehicle.speed or 0) if vehicle.ht else 0
    else:
        return sheet.speed(state)
    return speed // 2 if sheet.slowed_by_card else speed


def _ride(t: Table, who: int, mount: int | None = None, vehicle: str | None = None) -> None:
    """A rider, with all that they carry, is part of the mount's load."""
    bearer = bearer_of(t.state, who)
    if bearer is not None and bearer != mount and (mount or bearer == KismetSheet.of(t.state, who).mount):
        t.emit(BurdenChanged(who=bearer, other=who, carried=False))
    t.emit(RideChanged(who=who, mount=mount, vehicle=vehicle))
    if mount is not None and bearer != mount:
        t.emit(BurdenChanged(who=mount, other=who, carried=True))
        warn_if_overloaded(t, mount)


class Mount(Command, name="kismet mount"):
    """Ride a creature.

    It carries the rider and their load, and Paces use its Speed.
    Fatigue Rolls get a Bonus Die, and the mount shares a failed one.
    """

    example = "kismet mount Azag Dobbin"
    title = "{who} mounts {mount}"
    who: Who = argument("The rider.")
    mount: Who = argument("The mount, a character with a Kismet sheet.")

    def decide(self, t: Table) -> None:
        mount = KismetSheet.of(t.state, self.mount)
        if self.mount in (self.who, *KismetSheet.of(t.state, self.who).carrying) or mount.mount is not None:
            raise BadInput(f"{t.state.name(self.mount)} cannot be both rider and mount. Name another mount.")
        _ride(t, self.who, mount=self.mount)


class Board(Command, name="kismet board"):
    """Take a seat in a vehicle.

    A large creature takes its Size squared in seats.
    """

    example = "kismet board Giles Wagon"
    title = "{who} boards {vehicle}"
    who: Who = argument("The passenger.")
    vehicle: str = argument("The vehicle.")

    def decide(self, t: Table) -> None:
        objects = KismetTable.of(t.state).objects
        vehicles = {name: each for name, each in objects.items() if each.speed is not None}
        vehicle = find(
            vehicles, self.vehicle, "vehicle", Action("Add it", "kismet vehicle add", {"name": self.vehicle})
        )
        _ride(t, self.who, vehicle=vehicle.name)
        aboard = [sheet for sheet in KismetSheet.active(t.state) if sheet.vehicle == vehicle.name]
        taken = sum(SIZES[sheet.size].multiple for sheet in aboard)
        if vehicle.seats is not None and taken > vehicle.seats:
            t.refuse(
                "kismet.seats", f"That would fill {taken} seats, and {vehicle.name} has {vehicle.seats}."
            )


class Dismount(Command, name="kismet dismount"):
    """Leave a mount or a vehicle."""

    example = "kismet dismount Azag"
    title = "{who} goes on foot"
    who: Who = argument("The rider.")

    def decide(self, t: Table) -> None:
        sheet = KismetSheet.of(t.state, self.who)
        if sheet.mount is None and sheet.vehicle is None:
            raise BadInput(f"{t.state.name(self.who)} is already on foot.")
        _ride(t, self.who)
