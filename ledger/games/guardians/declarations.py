"""Declaring a round's action, and placing it among the others."""

from ledger.game import (
    BadInput,
    Command,
    Event,
    State,
    Table,
    Text,
    Who,
    argument,
    listed,
    option,
)
from ledger.games.guardians.records import Declaration
from ledger.games.guardians.rounds import need_able, need_battle
from ledger.games.guardians.sheet import Battle, GuardianSheet


class Declared(Event, name="guardians.declared"):
    who: int
    what: str
    rank: float

    def apply(self, state: State) -> None:
        declaration = Declaration(origin=state.origin, what=self.what, rank=self.rank)
        GuardianSheet.of(state, self.who).declarations = [declaration]
        Battle.of(state).join(self.who)


class Declare(Command, name="guardians declare"):
    """Declare this round's action, or place it before or after another.

    A new declaration goes last. After `guardians initiative`, the lowest chooses a place first.
    """

    example = 'guardians declare Bao "Cut the rope" --ahead-of Bandit'
    title = "{who} declares[: {what}][, ahead of {ahead_of}][, behind {behind}]"

    who: Who = argument("The character.")
    what: Text | None = argument("The action; leave it out to move one that is declared.", None)
    ahead_of: Who | None = option("It comes just before this character's action.", None)
    behind: Who | None = option("It comes just after this character's action.", None)

    def decide(self, t: Table) -> None:
        state = t.state
        need_battle(state)
        sheet = GuardianSheet.of(state, self.who)
        need_able(t, sheet)
        what = self.what or next((each.what for each in sheet.declarations), None)
        if what is None:
            raise BadInput(f"{state.name(self.who)} has declared nothing. Give the action after the name.")
        t.emit(Declared(who=self.who, what=what, rank=self._rank(t, sheet)))
        order = [state.name(each.who) for each in GuardianSheet.in_declared_order(state)]
        t.say(f"The order is {', '.join(order)}.")
        t.report(order=order)

    def _rank(self, t: Table, sheet: GuardianSheet) -> float:
        """Halfway between its neighbours, so that no other declaration has to change."""
        others = [each for each in GuardianSheet.in_declared_order(t.state) if each is not sheet]
        ranks = {each.who: each.declarations[0].rank for each in others}
        if self.ahead_of and self.behind:
            raise BadInput("Give either --ahead-of or --behind.")
        if (neighbour := self.ahead_of or self.behind) is None:
            return sheet.declarations[0].rank if sheet.declarations else max(ranks.values(), default=0) + 1
        if neighbour not in ranks:
            names = listed(map(t.state.name, ranks))
            advice = f"Choose from {names}." if ranks else "Nobody else has declared one yet."
            raise BadInput(f"It must be placed beside another character's action. {advice}")
        rank = ranks[neighbour]
        if self.ahead_of:
            return (rank + max((each for each in ranks.values() if each < rank), default=rank - 2)) / 2
        return (rank + min((each for each in ranks.values() if each > rank), default=rank + 2)) / 2
