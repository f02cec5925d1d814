"""A side's tallies, and the Effort that waits for its next Skill Roll, whatever that is for."""

from ledger.game import Event, State, Table
from ledger.games.kismet.table_state import KismetTable
from ledger.games.kismet.undertakings import still_open


class ProgressChanged(Event, name="kismet.progress-changed"):
    """The tallies of the side that `who` is on. Fails are theirs, to add or to take away."""

    who: int
    encounter: str
    successes: int = 0
    fails: int = 0
    pending: int = 0
    lost: int = 0
    extra: int = 0

    def apply(self, state: State) -> None:
        encounter = KismetTable.of(state).encounters.get(self.encounter)
        if encounter is None or (faction := encounter.faction_of(self.who)) is None:
            return
        side = encounter.sides[faction]
        side.successes = state.bound(
            side.successes + self.successes, 0, None, f"{self.encounter}'s successes"
        )
        side.fails += [self.who] * self.fails
        for _ in range(min(-self.fails, side.fails.count(self.who))):
            del side.fails[-1 - side.fails[::-1].index(self.who)]
        side.pending += self.pending
        side.lost = max(0, side.lost + self.lost)
        side.extra = max(0, side.extra + self.extra)


def _pending(state: State, who: int) -> dict[str, int]:
    encounters = still_open(KismetTable.of(state).encounters).items()
    sides = ((name, side) for name, each in encounters for side in each.sides.values())
    return {name: side.pending for name, side in sides if side.pending and who in side.members}


def efforts(state: State, who: int) -> list[tuple[str, int]]:
    return [
        (f"{'Inspiring' if by > 0 else 'Demoralizing'} Effort", by) for by in _pending(state, who).values()
    ]


def spend_efforts(t: Table, who: int) -> None:
    for encounter, by in _pending(t.state, who).items():
        t.emit(ProgressChanged(who=who, encounter=encounter, pending=-by))
