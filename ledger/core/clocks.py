"""Clocks: so many segments, filled one by one. Games build on `start_clock` and `tick_clock`."""

from collections.abc import Iterator

from ledger.base.names import unused
from ledger.model import registry
from ledger.model.commands import Command, Who, argument, option
from ledger.model.events import Creation, Event
from ledger.model.game import Due, lists_due
from ledger.model.holdings import Clock
from ledger.model.state import State
from ledger.model.table import Table


class ClockAdded(Creation, name="core.clock-added"):
    who: int | None = None
    segments: int

    def apply(self, state: State) -> None:
        clock = Clock(origin=state.origin, name=self.name, segments=self.segments)
        state.holdings(self.who).clocks[self.name] = clock


class ClockTicked(Event, name="core.clock-ticked"):
    who: int | None = None
    name: str
    by: int

    def apply(self, state: State) -> None:
        if clock := state.holdings(self.who).clocks.get(self.name):
            clock.filled = state.bound(clock.filled + self.by, 0, clock.segments, self.name)


class ClockRemoved(Event, name="core.clock-removed"):
    who: int | None = None
    name: str

    def apply(self, state: State) -> None:
        state.holdings(self.who).clocks.pop(self.name, None)


def find_clock(state: State, name: str, who: int | None = None) -> Clock:
    clock: Clock = state.thing("clock", name, who)
    return clock


def start_clock(t: Table, name: str, segments: int, who: int | None = None) -> Clock:
    t.emit(ClockAdded(who=who, name=unused(t.state.holdings(who).clocks, name, "clock"), segments=segments))
    return find_clock(t.state, name, who)


def tick_clock(t: Table, name: str, by: int, who: int | None = None) -> Clock:
    """Fill segments, or with a negative number clear them, as far as the clock has room."""
    clock = find_clock(t.state, name, who)
    moved = max(-clock.filled, min(by, clock.segments - clock.filled))
    if moved:
        t.emit(ClockTicked(who=who, name=clock.name, by=moved))
    if moved != by:
        t.say(f"{clock.name} has room for only {abs(moved)} of {abs(by)}.")
    if by > 0 and clock.filled == clock.segments:
        t.warn(f"The clock {clock.name} is full.")
        for hook in registry.hooks(t.state.games, "full clock") if moved and who is None else ():
            hook(t, clock.name)
    return clock


class _OnClock(Command):
    holdings = ("clocks",)
    name: str = argument("The clock.")
    of: Who | None = option("Whose it is; otherwise the campaign's.", None)


class AddClock(_OnClock, name="clock add"):
    """Start a clock of so many segments."""

    example = 'clock add "The Alarm" 6'
    title = "New clock: {name}[ of {of}]"
    segments: int = argument("How many segments it has.", ge=1, le=1000)

    def decide(self, t: Table) -> None:
        start_clock(t, self.name, self.segments, self.of)


class TickClock(_OnClock, name="clock tick"):
    """Fill segments of a clock."""

    example = 'clock tick "The Alarm" 2'
    title = "{name}[ of {of}] ticks {segments}"
    segments: int = argument("How many.", 1, ge=1)

    def decide(self, t: Table) -> None:
        tick_clock(t, self.name, self.segments, self.of)


class ClearClock(_OnClock, name="clock clear"):
    """Empty segments of a clock."""

    example = 'clock clear "The Alarm" 1'
    title = "{name}[ of {of}] is cleared[ by {segments}]"
    segments: int | None = argument("How many; otherwise all.", None, ge=1)

    def decide(self, t: Table) -> None:
        tick_clock(t, self.name, -(self.segments or find_clock(t.state, self.name, self.of).filled), self.of)


class RemoveClock(_OnClock, name="clock remove"):
    """Take a clock off the table."""

    example = 'clock remove "The Alarm"'
    title = "Clock removed: {name}[ of {of}]"

    def decide(self, t: Table) -> None:
        t.emit(ClockRemoved(who=self.of, name=find_clock(t.state, self.name, self.of).name))


@lists_due
def full_clocks(state: State) -> Iterator[Due]:
    for who in (None, *state.characters):
        for clock in state.holdings(who).clocks.values():
            if clock.filled == clock.segments:
                done = RemoveClock(name=clock.name, of=who)
                yield Due(None, f"The clock {clock.name} is full", who, secret=clock.origin.secret, done=done)
