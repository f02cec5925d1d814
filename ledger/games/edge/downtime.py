"""Downtime: Corruption fades, summons end, and what gets no upkeep decays (§41, §42, §63.2)."""

from collections.abc import Iterator

from ledger.game import Action, BadInput, Command, Due, Event, State, Table, counted, lists_due, long_span
from ledger.games.edge.corruption import fade
from ledger.games.edge.records import COMPROMISED
from ledger.games.edge.sheet import EdgeSheet, EdgeTable
from ledger.games.edge.summoning import depart
from ledger.games.edge.upkeep import efficient_upkeep, set_wear


class DowntimeChanged(Event, name="edge.downtime-changed"):
    under_way: bool

    def apply(self, state: State) -> None:
        EdgeTable.of(state).downtime = self.under_way
        for sheet in EdgeSheet.active(state):
            for thing in sheet.possessions.values():
                thing.upkeep_due = self.under_way and thing.needs_upkeep


class StartDowntime(Command, name="edge downtime start"):
    """Begin a downtime.

    Corruption fades by 1, summons end, and upkeep falls due.
    """

    example = "edge downtime start"
    title = "Downtime begins"

    def decide(self, t: Table) -> None:
        if EdgeTable.of(t.state).downtime:
            raise BadInput("A downtime is under way.").offering(Action("End it first", "edge downtime end"))
        t.emit(DowntimeChanged(under_way=True))
        for sheet in EdgeSheet.active(t.state):
            fade(t, sheet)
            for spirit in [each for each in sheet.spirits.values() if not each.sustained]:
                depart(t, sheet, spirit)
        if owing := sum(not each.secret for each in upkeep_due(t.state)):
            t.say(f"Upkeep is due on {counted(owing, 'holding')}.", Action("See on what", "due"))


class EndDowntime(Command, name="edge downtime end"):
    """End a downtime.

    An asset without upkeep becomes Neglected, then Compromised; a follower Wary, then Seized.
    Training whose days are not over is pointed out.
    """

    example = "edge downtime end"
    title = "Downtime ends"

    def decide(self, t: Table) -> None:
        if not EdgeTable.of(t.state).downtime:
            raise BadInput("No downtime is under way.").offering(Action("Begin one", "edge downtime start"))
        for sheet in EdgeSheet.active(t.state):
            for thing in sheet.possessions.values():
                if thing.upkeep_due and thing.wear < COMPROMISED:
                    set_wear(t, sheet.who, thing, thing.wear + 1)
        t.emit(DowntimeChanged(under_way=False))
        for line in unfinished(t.state):
            t.warn(line)


def unfinished(state: State) -> Iterator[str]:
    """Players may read the entry, so what is hidden from them is left to `due`."""
    for sheet in EdgeSheet.active(state):
        character = state.character(sheet.who)
        for each in () if character.npc or character.secret else sheet.without_secrets().training:
            if (left := (each.until or state.now) - state.now) > 0:
                yield (
                    f"{character.name}'s downtime for {each.name} is unfinished, with {long_span(left)} to go. "
                    "It runs on as time passes."
                )


def upkeep_due(state: State) -> Iterator[Due]:
    for sheet in EdgeSheet.active(state):
        for thing in sheet.possessions.values():
            if thing.upkeep_due:
                text = (
                    f"Upkeep on {thing.name}: {efficient_upkeep(state, thing.xp)} XP, or 1 XP and an action"
                )
                yield Due(None, text, sheet.who, secret=thing.origin.secret)


UPKEEP = lists_due(upkeep_due)
