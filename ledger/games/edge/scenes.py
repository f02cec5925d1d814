"""What is counted by the scene or the session, and the read-out that opens a session (§19.6)."""

from collections.abc import Iterator

from ledger.game import Action, Character, Event, State, Table, on
from ledger.games.edge.records import LAST_STAND, Period
from ledger.games.edge.sheet import EdgeSheet, EdgeTable

CLOCK_WORTH_READING = 3


class Tallied(Event, name="edge.tallied"):
    """Something was done that a scene or a session allows only so often."""

    who: int
    period: Period
    what: str
    by: int = 1

    def apply(self, state: State) -> None:
        tallies = EdgeSheet.of(state, self.who).tallies(self.period)
        tallies[self.what] = tallies.get(self.what, 0) + self.by


# These three are emitted whether or not there is anything to reset, so that a correction
# inside a scene does not make the scene's end differ.
class SceneClosed(Event, name="edge.scene-closed"):
    def apply(self, state: State) -> None:
        shared = EdgeTable.of(state)
        shared.spent_in_scene = shared.drawn_in_scene = 0
        for sheet in EdgeSheet.active(state):
            sheet.this_scene = {}
            sheet.spell = None
            sheet.sustained = {}
            sheet.gift_scenes = max(0, sheet.gift_scenes - 1)
            sheet.conditions = {name: each for name, each in sheet.conditions.items() if not each.scene}
            _refresh(sheet, "scene")


class SessionClosed(Event, name="edge.session-closed"):
    def apply(self, state: State) -> None:
        for sheet in EdgeSheet.active(state):
            _refresh(sheet, "session")


class SessionOpened(Event, name="edge.session-opened"):
    """A session's tallies last until the next one, since Boons are converted in the downtime after it."""

    def apply(self, state: State) -> None:
        shared = EdgeTable.of(state)
        shared.spent_in_session = shared.spent_in_scene = shared.drawn_in_scene = 0
        for sheet in EdgeSheet.active(state):
            sheet.this_session, sheet.this_scene = {}, {}
            _refresh(sheet, "scene")


def _refresh(sheet: EdgeSheet, period: Period) -> None:
    for thing in sheet.possessions.values():
        if thing.per == period:
            thing.used = 0


def sheets_of(characters: list[Character]) -> list[EdgeSheet]:
    return [each.sheets[EdgeSheet.game] for each in characters if EdgeSheet.game in each.sheets]


def once(t: Table, sheet: EdgeSheet, period: Period, what: str, rule: str) -> None:
    """Count something that may be done once in a scene or session. `what` reads after "has"."""
    if what in sheet.tallies(period):
        t.refuse(rule, f"{t.state.name(sheet.who)} has {what} this {period}, and may again in the next.")
    t.emit(Tallied(who=sheet.who, period=period, what=what))


def need_downtime(t: Table, what: str) -> None:
    """The time between sessions is downtime, whether or not one was begun."""
    if t.state.in_session and not EdgeTable.of(t.state).downtime:
        message = f"{what} takes downtime, and a scene is being played."
        remedies = Action("Begin a downtime", "edge downtime start"), Action("End the session", "session end")
        t.refuse("edge.needs-downtime", message, *remedies)


def _clocks(holder: Character | State) -> Iterator[str]:
    for clock in holder.without_secrets().clocks.values():
        if clock.filled >= CLOCK_WORTH_READING:
            yield f"{clock.name} {clock.filled}/{clock.segments}"


def _standing(sheet: EdgeSheet) -> Iterator[str]:
    if owed := [f"{patron} {count}" for patron, count in sheet.obligation.items() if count]:
        yield f"Obligation {', '.join(owed)} (capacity {sheet.capacity})"
    if sheet.corruption:
        yield f"Corruption {sheet.corruption}/{sheet.corruption_track}"
    for thing in sheet.possessions.values():
        if thing.needs_upkeep or thing.wear:
            yield f"{thing.name} {thing.standing}"


@on("session start")
def read_out(t: Table, present: list[Character]) -> None:
    """It leaves out NPCs and secret things."""
    t.emit(SessionOpened())
    for sheet in sheets_of(present):
        character = t.state.character(sheet.who)
        if not (character.npc or character.secret) and (
            facts := [*_standing(sheet.without_secrets()), *_clocks(character)]
        ):
            t.say(f"{character.name}: {'; '.join(facts)}")
    if clocks := list(_clocks(t.state)):
        t.say(f"Clocks: {'; '.join(clocks)}")


@on("scene end")
def close_scene(t: Table, present: list[Character]) -> None:
    for sheet in EdgeSheet.party(t.state):
        character = t.state.character(sheet.who)
        if LAST_STAND in sheet.without_secrets().conditions and not character.secret:
            death = Action("Record it", "character die", {"name": character.name})
            t.warn(f"{character.name}'s Last Stand ends in death.", death)
    t.emit(SceneClosed())


@on("session end")
def close_session(t: Table, present: list[Character]) -> None:
    t.emit(SessionClosed())
