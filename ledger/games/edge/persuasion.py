"""Persuasion: a clock toward agreement, and perhaps another of opposition (§35.8)."""

from typing import Literal

from ledger.game import (
    ClockRemoved,
    Command,
    Table,
    argument,
    find_clock,
    match,
    on_full_clock,
    option,
    start_clock,
    tick_clock,
)
from ledger.games.edge.pools import DEFAULT_DV
from ledger.games.edge.records import Attribute
from ledger.games.edge.rolls import CHOICES, Rolling

SEGMENTS = {"easy": 4, "moderate": 6, "hard": 8}
PROGRESS = {"clean": 2, "cost": 2, "partial": 1, "miss": 0}


def opposition(goal: str) -> str:
    return f"Opposition: {goal}"


@on_full_clock
def hardens(t: Table, name: str) -> None:
    if name.startswith(opposition("")):
        t.say("The other side hardens: Position worsens a step, or the request narrows")


class StartPersuasion(Command, name="edge persuasion start"):
    """Start a persuasion clock.

    It has 4 segments if easy, 6 if moderate and 8 if hard.
    """

    example = 'edge persuasion start "Safe passage" --difficulty easy --opposition 4'
    title = "A persuasion begins: {goal}"

    goal: str = argument("What is asked for, which names the clock.")
    difficulty: Literal["easy", "moderate", "hard"] = option("How firm the other side is.", "moderate")
    opposition: int | None = option("The size of an Opposition clock, if there is one.", None, ge=1, le=100)

    def decide(self, t: Table) -> None:
        start_clock(t, self.goal, SEGMENTS[self.difficulty])
        if self.opposition:
            start_clock(t, opposition(self.goal), self.opposition)


class Persuade(Rolling, name="edge persuade"):
    """Make an appeal: a success ticks the clock 2, and a Partial 1.

    When it fills, the other side agrees and both clocks are put away.
    """

    example = 'edge persuade Vessa "Safe passage"'
    title = "{who} argues for {goal}"
    choices = CHOICES | {"miss": "on a Miss: nothing, setback (the clock loses 1) or opposition (it gains 1)"}

    goal: str = argument("The persuasion clock.")
    attribute: Attribute = option("The attribute rolled.", "presence")
    skill: str = option("The skill rolled.", "sway")
    dv: int = option("The successes needed.", DEFAULT_DV, ge=1, le=30)

    def decide(self, t: Table) -> None:
        clock = find_clock(t.state, self.goal)
        goal = clock.name
        against = match(opposition(goal), t.state.clocks)
        progress = PROGRESS[self.attempt(t, [self.attribute, self.skill], self.dv).outcome]
        if not progress:
            options = ["nothing", "setback", *["opposition"] * bool(against)]
            cost = t.choose("miss", options, "nothing", "What the Miss costs")
            if cost == "setback":
                tick_clock(t, goal, -1)
            elif cost == "opposition" and against:
                tick_clock(t, against, 1)
        elif tick_clock(t, goal, progress).filled == clock.segments:
            t.say("The other side agrees")
            for name in filter(None, [goal, against]):
                t.emit(ClockRemoved(name=name))
