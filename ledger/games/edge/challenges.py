"""Extended challenges: a clock that rolls fill, and complications set back (§30.2)."""

from ledger.game import ClockRemoved, Command, Table, argument, find_clock, option, start_clock, tick_clock
from ledger.games.edge.persuasion import PROGRESS
from ledger.games.edge.pools import DEFAULT_DV
from ledger.games.edge.records import Attribute
from ledger.games.edge.rolls import CHOICES, Rolling


class StartChallenge(Command, name="edge challenge start"):
    """Start an extended challenge, a task that takes several rolls."""

    example = 'edge challenge start "The vault door" --segments 8'
    title = "A challenge begins: {task}"

    task: str = argument("The task, which names its clock.")
    segments: int = option("The size of its clock, from 4 to 8 in the SRD.", 6, ge=1, le=100)

    def decide(self, t: Table) -> None:
        start_clock(t, self.task, self.segments)


class Attempt(Rolling, name="edge challenge roll"):
    """Work at an extended challenge: a success ticks its clock 2, and a Partial 1.

    A Miss or a Story Beat may set it back 1. When it fills, the task is done and the clock is put away.
    """

    example = 'edge challenge roll Kael "The vault door" wits craft'
    title = "{who} works at {task}"
    choices = CHOICES | {"complication": "after a Miss or a 1: nothing, or setback (the clock loses 1)"}

    task: str = argument("The challenge's clock.")
    attribute: Attribute = argument("The attribute.")
    skill: str | None = argument("The skill, or a second attribute.", None)
    dv: int = option("The successes needed.", DEFAULT_DV, ge=1, le=30)

    def decide(self, t: Table) -> None:
        clock = find_clock(t.state, self.task)
        result = self.attempt(t, [self.attribute, *filter(None, [self.skill])], self.dv)
        progress = PROGRESS[result.outcome]
        if (result.beats or not progress) and clock.filled + progress:
            question = "What the complication costs"
            progress -= t.choose("complication", ["nothing", "setback"], "nothing", question) == "setback"
        if tick_clock(t, clock.name, progress).filled == clock.segments:
            t.say("The task is done")
            t.emit(ClockRemoved(name=clock.name))
