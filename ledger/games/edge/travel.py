"""The legs of a journey, each on a clock (§65)."""

from ledger.game import ClockRemoved, Command, Table, argument, option, start_clock, tick_clock
from ledger.games.edge.crown import advance_campaign


class StartLeg(Command, name="edge travel start"):
    """Start a leg of a journey."""

    example = 'edge travel start "The salt road"'
    title = "The party sets out: {leg}"

    leg: str = argument("The leg, which names its clock.")
    segments: int = option("The size of its clock.", 4, ge=1, le=100)

    def decide(self, t: Table) -> None:
        start_clock(t, self.leg, self.segments)


class TickLeg(Command, name="edge travel tick"):
    """Make progress on a leg of a journey.

    When its clock fills, the party arrives and the clock is put away.
    """

    example = 'edge travel tick "The salt road" 2'
    title = "The party travels on: {leg}"

    leg: str = argument("The leg.")
    segments: int = argument("How many segments.", 1, ge=1, le=100)
    costly: bool = option("If this ends the leg, it was at great cost, and the campaign clock ticks.", False)

    def decide(self, t: Table) -> None:
        leg = tick_clock(t, self.leg, self.segments)
        if leg.filled == leg.segments:
            t.say("The party arrives")
            t.emit(ClockRemoved(name=leg.name))
            if self.costly:
                advance_campaign(t, 1)
