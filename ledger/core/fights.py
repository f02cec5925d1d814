"""What the games' commands for rounds and turns share."""

from ledger.base.errors import BadInput
from ledger.base.wording import counted
from ledger.model import registry
from ledger.model.commands import Command, Who, argument, option
from ledger.model.events import Event
from ledger.model.fights import Rounds
from ledger.model.state import State
from ledger.model.table import Table


class RoundBegan(Event, name="core.round-began"):
    game: str

    def apply(self, state: State) -> None:
        if rounds := state.games.get(self.game):
            rounds.begin_round(state)


class FightJoined(Event, name="core.fight-joined"):
    game: str
    who: int

    def apply(self, state: State) -> None:
        if rounds := state.games.get(self.game):
            rounds.join(self.who)


class TurnEnded(Event, name="core.turn-ended"):
    game: str
    who: int
    leaves: bool = False

    def apply(self, state: State) -> None:
        if rounds := state.games.get(self.game):
            rounds.done = [*rounds.done, self.who]
            rounds.left = [*rounds.left, *[self.who] * self.leaves]


class FightEnded(Event, name="core.fight-ended"):
    game: str

    def apply(self, state: State) -> None:
        if rounds := state.games.get(self.game):
            rounds.end_fight()


def join_fight(t: Table, rounds: Rounds, who: int) -> None:
    """Bring someone into the fight, if there is one."""
    if rounds.round and (who in rounds.left or who not in rounds.joined):
        t.emit(FightJoined(game=rounds.game, who=who))


def end_turn(t: Table, rounds: Rounds, who: int) -> None:
    """For an action that takes the turn, if there is a fight."""
    join_fight(t, rounds, who)
    if rounds.round and who not in rounds.done:
        t.emit(TurnEnded(game=rounds.game, who=who))


def end_fight(t: Table, rounds: Rounds) -> None:
    if rounds.round:
        t.say(f"The fighting ends after {counted(rounds.round, 'round')}.")
        t.emit(FightEnded(game=rounds.game))


class Fighting(Command):
    """A game overrides these two steps, in a base of all its commands below, where its rules add to them."""

    def begin_round(self, t: Table) -> None:
        t.emit(RoundBegan(game=self.rounds(t.state).game))

    def end_fight(self, t: Table) -> None:
        end_fight(t, self.rounds(t.state))

    def rounds(self, state: State) -> Rounds:
        rounds: Rounds = state.games[self.stored_name.split()[0]]
        return rounds

    def call_turn(self, t: Table) -> None:
        fight = self.rounds(t.state).fight(t.state)
        names = [t.state.name(who) for who in fight.waiting]
        then = f" Then {', '.join(names[1:])}." if names[1:] else ""
        t.say(f"Round {fight.round}: " + (f"{names[0]}'s turn.{then}" if names else "nobody is left to act."))
        t.report(round=fight.round, turn=names[0] if names else None)


class StartRound(Fighting):
    """A base for `GAME round start`."""

    title = "A round starts[, with {characters}]"

    characters: list[Who] = argument("The foes and others who join the fight. The party is in it.", [])

    def decide(self, t: Table) -> None:
        rounds = self.rounds(t.state)
        joining = registry.game(rounds.game).sheet.state.each(t.state, self.characters)
        if rounds.is_stale(t.state):
            self.end_fight(t)
        self.begin_round(t)
        for sheet in joining:
            join_fight(t, rounds, sheet.who)
        self.call_turn(t)


class NextTurn(Fighting):
    """A base for `GAME turn`."""

    title = "The turn passes[ from {who}][, who {leaves} the fight]"
    bookkeeping = True

    who: Who | None = argument("Whose turn ends, if they went out of order.", None)
    leaves: bool = option("They flee or yield, and get no more turns.", False)

    def turn_ends(self, t: Table, who: int) -> None:
        """For what lasts until then."""

    def decide(self, t: Table) -> None:
        state, rounds = t.state, self.rounds(t.state)
        fight = rounds.fight(state)
        if not fight.round:
            raise BadInput("No fight is under way.").offering(fight.begin)
        if self.who is None and self.leaves:
            raise BadInput("Name the one who leaves.")
        if self.who is not None and self.who not in (each.who for each in fight.order):
            raise BadInput(f"{state.name(self.who)} is not in the fight.")
        if self.who is not None and self.who not in fight.waiting and not self.leaves:
            raise BadInput(f"{state.name(self.who)} has no turn left in round {fight.round}.")
        if who := self.who or next(iter(fight.waiting), None):
            self.turn_ends(t, who)
            t.emit(TurnEnded(game=rounds.game, who=who, leaves=self.leaves))
        if not (self.leaves or rounds.fight(state).waiting):
            self.begin_round(t)
        self.call_turn(t)


class EndFight(Fighting):
    """A base for `GAME battle end`."""

    title = "The battle ends"

    def decide(self, t: Table) -> None:
        self.end_fight(t)
        if not t.events:
            raise BadInput("There is nothing to end: no round, or effect of a battle, is running.")
