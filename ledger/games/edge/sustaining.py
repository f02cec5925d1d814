"""An Invoker's ongoing rituals, of which Spirit can be sustained at once (§61.3)."""

from ledger.game import Command, Creation, Event, State, Table, Who, argument, find, match
from ledger.games.edge.obligation import mark_obligation
from ledger.games.edge.records import Ongoing
from ledger.games.edge.sheet import EdgeSheet


class RitualSustained(Creation, name="edge.ritual-sustained"):
    who: int
    patron: str

    def apply(self, state: State) -> None:
        ritual = Ongoing(origin=state.origin, name=self.name, patron=self.patron)
        EdgeSheet.of(state, self.who).sustained[self.name] = ritual


class RitualReleased(Event, name="edge.ritual-released"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).sustained.pop(self.name, None)


def sustain(t: Table, sheet: EdgeSheet, patron: str, name: str) -> None:
    if again := match(name, sheet.sustained):
        t.emit(RitualReleased(who=sheet.who, name=again))
    if sheet.sustained and len(sheet.sustained) >= sheet.rating("spirit"):
        oldest = next(iter(sheet.sustained.values()))
        t.say(
            f"Spirit {sheet.rating('spirit')} sustains no more: the oldest ritual ends, or marks 1 Obligation"
        )
        if t.choose("oldest", ["end", "keep"], "end", "The oldest ritual") == "end":
            t.emit(RitualReleased(who=sheet.who, name=oldest.name))
        else:
            mark_obligation(t, sheet, oldest.patron, 1)
    t.emit(RitualSustained(who=sheet.who, name=again or name, patron=patron))


class Release(Command, name="edge rites release"):
    """Stop sustaining a ritual before the scene ends."""

    example = 'edge rites release Vex "Umbral Veil"'
    title = "{who} lets go of {rite}"

    who: Who = argument("The Invoker.")
    rite: str = argument("The Rite's name.")

    def decide(self, t: Table) -> None:
        ritual = find(EdgeSheet.of(t.state, self.who).sustained, self.rite, "sustained ritual")
        t.emit(RitualReleased(who=self.who, name=ritual.name))
