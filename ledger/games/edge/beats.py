"""Story Beats: the GM's bank (§43.1)."""

from ledger.game import (
    Action,
    Character,
    Command,
    Event,
    State,
    Table,
    Text,
    argument,
    counted,
    limits,
    on,
    option,
)
from ledger.games.edge import house_rules
from ledger.games.edge.scenes import sheets_of
from ledger.games.edge.sheet import EdgeSheet, EdgeTable

BASE_BUDGET, SCENE_LIMIT, CLIMAX_LIMIT, SESSION_LIMIT = 4, 12, 16, 20
DRAWS_IN_A_SCENE = 3
WORTH_A_DRAW = 2  # Story Beats spent at once


class BeatsBanked(Event, name="edge.beats-banked"):
    by: int

    def apply(self, state: State) -> None:
        EdgeTable.of(state).story_beats += self.by


class BeatsSpent(Event, name="edge.beats-spent"):
    by: int

    def apply(self, state: State) -> None:
        shared = EdgeTable.of(state)
        shared.story_beats = state.bound(shared.story_beats - self.by, 0, None, "The bank of Story Beats")
        shared.spent_in_scene += self.by
        shared.spent_in_session += self.by


def bank(t: Table, beats: int, why: str = "") -> None:
    if beats:
        t.emit(BeatsBanked(by=beats))
        if why:
            t.say(f"{why}: {counted(beats, 'Story Beat')}")


def offer_draw(t: Table, trigger: str) -> None:
    """§11."""
    if EdgeTable.of(t.state).drawn_in_scene < DRAWS_IN_A_SCENE:
        t.say(f"{trigger} allows a card.", Action("Draw from the Deck", "edge deck draw"))


def party_tier(state: State) -> int:
    return max((sheet.tier(state) for sheet in EdgeSheet.party(state)), default=1)


def spend_beats(t: Table, beats: int, climax: bool) -> None:
    shared = EdgeTable.of(t.state)
    message = f"The bank holds {counted(shared.story_beats, 'Story Beat')}, not {beats}."
    if spent := t.afford(beats, shared.story_beats, "edge.beats-held", message):
        t.emit(BeatsSpent(by=spent))
    scene, session = shared.spent_in_scene, shared.spent_in_session
    budget, limit = BASE_BUDGET + party_tier(t.state), CLIMAX_LIMIT if climax else SCENE_LIMIT
    t.say(f"Spent {scene} this scene (budget {budget}), {session} this session (limit {SESSION_LIMIT})")
    if scene > limit:
        t.warn(f"{scene} Story Beats in one scene is past the limit of {limit}.")
    elif scene > budget and not climax:
        t.warn(f"{scene} Story Beats in one scene is past the budget of {budget} ({BASE_BUDGET} + Tier).")
    if session > SESSION_LIMIT:
        t.warn(f"{session} Story Beats in one session is past the limit of {SESSION_LIMIT}.")
    if beats >= WORTH_A_DRAW:
        offer_draw(t, f"Spending {beats} Story Beats at once")


class GainBeats(Command, name="edge beats gain"):
    """Bank Story Beats that no recorded roll gave."""

    example = 'edge beats gain 2 "The bargain with the ferryman"'
    title = "The GM banks {beats:Story Beat}[: {reason}]"

    beats: int = argument("How many.", ge=1, le=limits.COUNT)
    reason: Text | None = argument("Where they came from.", None)

    def decide(self, t: Table) -> None:
        bank(t, self.beats)


class SpendBeats(Command, name="edge beats spend"):
    """Spend Story Beats on a complication.

    Passing the scene's or the session's budget brings a warning, never a refusal.
    """

    example = 'edge beats spend 2 "The alarm is raised"'
    title = "The GM spends {beats:Story Beat}: {reason}"

    beats: int = argument("How many.", ge=1, le=limits.COUNT)
    reason: Text = argument("What they buy.")
    climax: bool = option("The scene is a climax, with a limit of 16 rather than 12.", False)

    def decide(self, t: Table) -> None:
        spend_beats(t, self.beats, self.climax)


@on("scene start")
def bank_complications(t: Table, present: list[Character]) -> None:
    counts = [sheet.complications for sheet in sheets_of(present) if sheet.complications]
    each = house_rules.COMPLICATIONS.of(t.state) == "complication"
    bank(t, sum(counts) if each else len(counts), "Starting complications open the scene")
