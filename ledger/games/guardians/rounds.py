"""Rounds, initiative, and the one fast action that each round allows."""

from collections.abc import Iterator

from ledger.game import (
    Action,
    BadInput,
    Character,
    Command,
    Due,
    EndFight,
    Event,
    Fighting,
    NextTurn,
    StartRound,
    State,
    Table,
    Who,
    argument,
    counted,
    label_for,
    lists_due,
    long_span,
    on,
    option,
)
from ledger.games.guardians.draws import REGAIN, card_for, next_cards, play
from ledger.games.guardians.house_rules import ROUND_SECONDS
from ledger.games.guardians.records import SlowAction, Turn
from ledger.games.guardians.sheet import Battle, GuardianSheet
from ledger.games.guardians.skills import Speed


def _sheets(state: State) -> list[GuardianSheet]:
    return [part for _, part in state.parts() if isinstance(part, GuardianSheet)]


class RoundStarted(Event, name="guardians.round-started"):
    def apply(self, state: State) -> None:
        Battle.of(state).begin_round(state)
        for sheet in _sheets(state):
            sheet.turn, sheet.declarations = Turn(), []
            sheet.hindrances = {key: each for key, each in sheet.hindrances.items() if not each.next_round}
            for hindrance in sheet.hindrances.values():
                hindrance.next_round = True
            if sheet.slow and sheet.slow.rounds_left:
                sheet.slow.rounds_left -= 1


class BattleEnded(Event, name="guardians.battle-ended"):
    def apply(self, state: State) -> None:
        Battle.of(state).end_fight()
        for sheet in _sheets(state):
            sheet.turn, sheet.slow, sheet.blow = Turn(), None, None
            sheet.enhancements, sheet.hindrances, sheet.declarations = {}, {}, []


class InitiativeDrawn(Event, name="guardians.initiative-drawn"):
    who: int
    value: int

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).turn.initiative = self.value
        Battle.of(state).join(self.who)


class Acted(Event, name="guardians.acted"):
    who: int
    by: int = 1  # -1 when Change of mind takes the action back

    def apply(self, state: State) -> None:
        turn = GuardianSheet.of(state, self.who).turn
        turn.actions = max(0, turn.actions + self.by)
        Battle.of(state).join(self.who)


class ActionForgone(Event, name="guardians.action-forgone"):
    who: int
    forgone: bool = True

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).turn.forgone = self.forgone


class SlowStarted(Event, name="guardians.slow-started"):
    who: int
    what: str
    rounds: int

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).slow = SlowAction(
            origin=state.origin, what=self.what, rounds_left=self.rounds - 1
        )


class SlowDelayed(Event, name="guardians.slow-delayed"):
    who: int
    rounds: int

    def apply(self, state: State) -> None:
        if slow := GuardianSheet.of(state, self.who).slow:
            slow.rounds_left += self.rounds


class SlowEnded(Event, name="guardians.slow-ended"):
    who: int

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).slow = None


def in_battle(state: State) -> bool:
    return Battle.of(state).round > 0


def need_battle(state: State) -> None:
    if not in_battle(state):
        raise BadInput("No round is running.").offering(Action("Start one", "guardians round start"))


def need_able(t: Table, sheet: GuardianSheet) -> None:
    if sheet.helpless:
        condition = "fatally injured" if sheet.injuries["fatal"] else "incapacitated"
        t.refuse(
            "guardians.incapacitated",
            f"{t.state.name(sheet.who)} is {condition}, and cannot act until healed.",
        )


def take_time(t: Table, sheet: GuardianSheet, speed: Speed) -> None:
    """Use the round's action. Outside a battle, time is not short."""
    if speed == "free" or not in_battle(t.state):
        return
    name, slow = t.state.name(sheet.who), sheet.slow
    if speed == "slow" and slow is None:
        t.refuse(
            "guardians.slow",
            "A slow action takes more than a round.",
            Action("Begin it", "guardians slow start", {"who": name}),
            Action("Or leave rounds", "guardians battle end"),
        )
    elif slow and speed == "fast":
        t.refuse(
            "guardians.busy",
            f"{name} is busy with {slow.what}.",
            Action("Drop it", "guardians slow end", {"who": name}),
        )
    elif slow:
        if slow.rounds_left:
            t.refuse(
                "guardians.slow", f"{name} needs {counted(slow.rounds_left, 'more round')} for {slow.what}."
            )
        t.emit(SlowEnded(who=sheet.who))
    if sheet.turn.actions_left < 1:
        done = "given up" if sheet.turn.forgone else "taken"
        t.refuse(
            "guardians.one-action",
            f"{name} has {done} this round's fast action.",
            Action("Begin the next round", "guardians round start"),
        )
    t.emit(Acted(who=sheet.who))


def _slow_action(state: State, who: int) -> SlowAction:
    if (slow := GuardianSheet.of(state, who).slow) is None:
        raise BadInput(f"{state.name(who)} has no slow action in progress.")
    return slow


def end_battle(t: Table) -> None:
    """A fight that was played without rounds leaves its effects behind all the same."""
    if rounds := Battle.of(t.state).round:
        t.say(f"The battle took {counted(rounds, 'round')}: {long_span(rounds * ROUND_SECONDS.of(t.state))}.")
    if rounds or any(sheet.enhancements or sheet.hindrances or sheet.blow for sheet in _sheets(t.state)):
        t.emit(BattleEnded())


class InBattle(Fighting):
    def begin_round(self, t: Table) -> None:
        t.emit(RoundStarted())

    def end_fight(self, t: Table) -> None:
        end_battle(t)


class NewRound(InBattle, StartRound, name="guardians round start"):
    """Begin a battle, or its next round.

    Fast actions, defence penalties and cumulative costs start afresh.
    """

    example = "guardians round start Bandit"


class PassTurn(InBattle, NextTurn, name="guardians turn"):
    """Go on to the next turn of a battle, and after the last to the next round.

    A fast action ends its own turn, so this is for one who does nothing that the ledger keeps.
    """

    example = "guardians turn"


class EndBattle(InBattle, EndFight, name="guardians battle end"):
    """Stop keeping rounds, and end all enhancements.

    Storm, Deluge and Fury end too, whether or not rounds were kept. The end of a scene or session does the same.
    """

    example = "guardians battle end"


class Initiative(Command, name="guardians initiative"):
    """Draw for the order of this round: a card plus speed.

    The lowest declares first, so the highest chooses with most knowledge. NPCs declare first in a tie.
    """

    example = 'guardians initiative Mei Bao --dice "Mei=fire-6 Bao=air-2"'
    title = "Initiative for {characters}"
    dice = {"NAME": card_for("for initiative")}
    choices = REGAIN

    characters: list[Who] = argument("Who draws.", min_length=1)

    def decide(self, t: Table) -> None:
        need_battle(t.state)
        values = {}
        for who in dict.fromkeys(self.characters):
            sheet = GuardianSheet.of(t.state, who)
            card, speed = play(t, sheet, next_cards(t, sheet, label_for(who))), sheet.attribute("speed")
            values[who] = card.value + speed
            t.say(f"{t.state.name(who)}: {card.name}, speed {speed:+} = {values[who]}")
            t.emit(InitiativeDrawn(who=who, value=values[who]))
        order = sorted(values, key=lambda who: (values[who], not t.state.character(who).npc))
        t.say(f"They declare their places in this order: {', '.join(map(t.state.name, order))}.")
        t.report(order=[t.state.name(who) for who in order])
        if len(set(values.values())) < len(values):
            # No event holds how a tie broke. It is told by place, which a change of name leaves alone.
            places = (str(list(values).index(who) + 1) for who in order)
            t.report(outcome=f"a tie, declared in the order {', '.join(places)}")


class Forgo(Command, name="guardians forgo"):
    """Give up this round's fast action for +3 on defences."""

    example = "guardians forgo Mei"
    title = "{who} gives up the fast action to defend"

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        need_battle(t.state)
        sheet = GuardianSheet.of(t.state, self.who)
        if sheet.turn.forgone or sheet.turn.actions or sheet.slow:
            t.refuse(
                "guardians.one-action", f"{t.state.name(self.who)} has no fast action to give up this round."
            )
        t.emit(ActionForgone(who=self.who))


class StartSlow(Command, name="guardians slow start"):
    """Begin a slow action during a battle.

    In its last round, record it with its usual command, which pays the cost.
    """

    example = "guardians slow start Bao Feat"
    title = "{who} begins a slow action: {what}"

    who: Who = argument("The character.")
    what: str = argument("The skill or deed.")
    rounds: int = option("How many rounds it takes, this one included.", 2, ge=2, le=1000)

    def decide(self, t: Table) -> None:
        need_battle(t.state)
        sheet = GuardianSheet.of(t.state, self.who)
        need_able(t, sheet)
        take_time(t, sheet, "fast")
        t.emit(SlowStarted(who=self.who, what=self.what, rounds=self.rounds))
        t.say(f"It can be resolved in round {Battle.of(t.state).round + self.rounds - 1}.")


class DelaySlow(Command, name="guardians slow delay"):
    """Put off a slow action that was interrupted."""

    example = "guardians slow delay Bao 1"
    title = "{who}'s slow action is delayed"

    who: Who = argument("The character.")
    rounds: int = argument("By how many rounds.", 1, ge=1, le=1000)

    def decide(self, t: Table) -> None:
        slow = _slow_action(t.state, self.who)
        t.emit(SlowDelayed(who=self.who, rounds=self.rounds))
        t.say(f"{slow.what} can be resolved in round {Battle.of(t.state).round + slow.rounds_left}.")


class EndSlow(Command, name="guardians slow end"):
    """Drop a slow action unfinished."""

    example = "guardians slow end Bao"
    title = "{who} drops the slow action"

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        _slow_action(t.state, self.who)
        t.emit(SlowEnded(who=self.who))


@on("scene end")
def end_any_battle(t: Table, present: list[Character]) -> None:
    end_battle(t)


@lists_due
def slow_actions(state: State) -> Iterator[Due]:
    for sheet in GuardianSheet.active(state):
        if sheet.slow:
            ready = Battle.of(state).round + sheet.slow.rounds_left
            yield Due(
                None,
                f"{sheet.slow.what} can be resolved in round {ready}",
                sheet.who,
                secret=sheet.slow.origin.secret,
            )
