"""Named conditions, and the fear track (§43.5)."""

from ledger.game import (
    Command,
    Creation,
    Event,
    Span,
    State,
    Table,
    Who,
    argument,
    find,
    match,
    option,
    unused,
)
from ledger.games.edge.records import FEARS, Condition
from ledger.games.edge.sheet import EdgeSheet

PANICKED = len(FEARS) - 1
FEAR_EFFECTS = (
    *("Freeze", "Flee", "Drop", "Beg", "Hide"),
    *("Attack in Panic", "Blunder", "Obey", "Break Down", "Catatonia"),
)


class ConditionAdded(Creation, name="edge.condition-added"):
    who: int
    span: int | None = None
    scene: bool = False

    def apply(self, state: State) -> None:
        until = None if self.span is None else state.now + self.span
        condition = Condition(origin=state.origin, name=self.name, until=until, scene=self.scene)
        EdgeSheet.of(state, self.who).conditions[self.name] = condition


class ConditionRemoved(Event, name="edge.condition-removed"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).conditions.pop(self.name, None)


def inflict(t: Table, sheet: EdgeSheet, name: str, *, scene: bool = False, span: int | None = None) -> None:
    """A condition that a rule gives. One that is there already stays as it is."""
    if not match(name, sheet.conditions):
        t.emit(ConditionAdded(who=sheet.who, name=name, scene=scene, span=span))


class AddCondition(Command, name="edge condition add"):
    """Give a character a named condition.

    Any dice that it costs go in a roll's --mod.
    """

    example = "edge condition add Kael Dazzled --scene"
    title = "{who} is {condition}"

    who: Who = argument("The character.")
    condition: str = argument("Its name.")
    span: Span | None = option("How long it lasts.", None, flag="for", ge=1)
    scene: bool = option("It ends with the scene.", False)

    def decide(self, t: Table) -> None:
        name = unused(EdgeSheet.of(t.state, self.who).conditions, self.condition, "condition")
        t.emit(ConditionAdded(who=self.who, name=name, span=self.span, scene=self.scene))


class RemoveCondition(Command, name="edge condition remove"):
    """End a condition."""

    example = "edge condition remove Kael Dazzled"
    title = "{who} is no longer {condition}"

    who: Who = argument("The character.")
    condition: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        condition = find(EdgeSheet.of(t.state, self.who).conditions, self.condition, "condition")
        t.emit(ConditionRemoved(who=self.who, name=condition.name))


class MarkFear(Command, name="edge fear mark"):
    """Move up the fear track: Shaken, Frightened, Panicked."""

    example = "edge fear mark Kael"
    title = "{who} marks {steps} fear"
    dice = {"effect": "d10 on the table of effects, which changes no value"}

    who: Who = argument("The character.")
    steps: int = argument("How many steps.", 1, ge=1, le=PANICKED)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        if not t.change(sheet, "fear", self.steps):
            t.say("Already Panicked, where the track ends")
        if rolled := t.roll_if_known("effect", 1, 10):
            t.say(f"Effect {rolled[0]}: {FEAR_EFFECTS[rolled[0] - 1]}")


class ClearFear(Command, name="edge fear clear"):
    """Move down the fear track."""

    example = "edge fear clear Kael"
    title = "{who} clears {steps} fear"

    who: Who = argument("The character.")
    steps: int = argument("How many steps.", 1, ge=1, le=PANICKED)

    def decide(self, t: Table) -> None:
        if not t.change(EdgeSheet.of(t.state, self.who), "fear", -self.steps):
            t.say("No fear is marked")
