"""Named pools of FP and timed modifiers, for sources of fate outside the divination rules."""

from ledger.game import Command, Creation, Event, Span, State, Table, Who, argument, find, match, option
from ledger.games.harn.fate_points import npc_bars
from ledger.games.harn.records import FateModifier, Pool
from ledger.games.harn.rolls import enforce
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.skills import Group


class PoolFilled(Creation, name="harn.pool-filled"):
    who: int
    by: int

    def apply(self, state: State) -> None:
        pools = HarnSheet.of(state, self.who).pools
        pools.setdefault(self.name, Pool(origin=state.origin, name=self.name)).fp += self.by


class PoolSpent(Event, name="harn.pool-spent"):
    who: int
    name: str
    by: int

    def apply(self, state: State) -> None:
        if pool := HarnSheet.of(state, self.who).pools.get(self.name):
            pool.fp = state.bound(pool.fp - self.by, 0, None, f"{state.name(self.who)}'s {self.name}")


class ModifierAdded(Creation, name="harn.modifier-added"):
    who: int
    by: int
    seconds: int | None = None
    group: Group | None = None

    def apply(self, state: State) -> None:
        until = None if self.seconds is None else state.now + self.seconds
        HarnSheet.of(state, self.who).modifiers[self.name] = FateModifier(
            origin=state.origin, until=until, name=self.name, by=self.by, group=self.group
        )


class ModifierRemoved(Event, name="harn.modifier-removed"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        HarnSheet.of(state, self.who).modifiers.pop(self.name, None)


class PoolCommand(Command):
    who: Who = argument("The character.")
    pool: str = argument("The pool's name.")
    points: int = argument("How many FP.", ge=1, le=99)


class GainPool(PoolCommand, name="harn pool gain"):
    """Put FP in a named pool, such as a Nagarith's.

    A pool is apart from personal FP and from the querent limit. Draw on it with `harn fate --pool`.
    """

    example = "harn pool gain Bran Nagarith 3"
    title = "{who} gains {points} FP in {pool}"

    def decide(self, t: Table) -> None:
        pools = HarnSheet.of(t.state, self.who).pools
        enforce(t, npc_bars(t.state, self.who))
        t.emit(PoolFilled(who=self.who, name=match(self.pool, pools) or self.pool, by=self.points))


class SpendPool(PoolCommand, name="harn pool spend"):
    """Take FP from a named pool."""

    example = "harn pool spend Bran Nagarith 1"
    title = "{who} spends {points} FP from {pool}"

    def decide(self, t: Table) -> None:
        pool = find(HarnSheet.of(t.state, self.who).pools, self.pool, "pool")
        message = f"{pool.name} holds {pool.fp} FP, and cannot give {self.points}."
        if spent := t.afford(self.points, pool.fp, "harn.no-fp", message):
            t.emit(PoolSpent(who=self.who, name=pool.name, by=spent))


class AddModifier(Command, name="harn modifier add"):
    """Give a named bonus or penalty to Fate Rolls.

    It replaces a running one of the same name.
    """

    example = "harn modifier add Bran Harmony --by 10 --for 6h"
    title = "{name} modifies {who}'s Fate Rolls"

    who: Who = argument("The character.")
    name: str = argument("Its source.")
    by: int = option("The bonus, or a negative penalty.", ge=-100, le=100)
    span: Span | None = option("How long it lasts. By default, until removed.", None, flag="for", ge=1)
    group: Group | None = option("The only skill group that it helps.", None)

    def decide(self, t: Table) -> None:
        name = match(self.name, HarnSheet.of(t.state, self.who).modifiers) or self.name
        t.emit(ModifierAdded(who=self.who, name=name, by=self.by, seconds=self.span, group=self.group))
        if self.span:
            t.say(f"It lasts until {t.state.calendar.when(t.state.now + self.span)}.")


class RemoveModifier(Command, name="harn modifier remove"):
    """End a named Fate modifier early."""

    example = "harn modifier remove Bran Harmony"
    title = "{name} no longer modifies {who}'s Fate Rolls"

    who: Who = argument("The character.")
    name: str = argument("Its source.")

    def decide(self, t: Table) -> None:
        running = find(HarnSheet.of(t.state, self.who).modifiers, self.name, "Fate modifier")
        t.emit(ModifierRemoved(who=self.who, name=running.name))
