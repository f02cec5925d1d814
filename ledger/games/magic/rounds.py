"""A battle's rounds and turns, and the miracles and songs that end with them."""

from ledger.game import Character, EndFight, Fighting, NextTurn, StartRound, Table, end_fight, end_turn, on
from ledger.games.magic.effects import end_effects
from ledger.games.magic.records import Effect
from ledger.games.magic.sheet import Homebrew

ROUND = 10  # seconds


def _end_battle(t: Table) -> None:
    end_fight(t, Homebrew.of(t.state))
    end_effects(t, lambda effect: effect.battle)


def _round_has_passed(t: Table, who: int) -> None:
    """What lasts one round ends at its maker's next turn."""

    def ends(effect: Effect) -> bool:
        return effect.source == who and effect.until is not None and effect.until - effect.origin.at <= ROUND

    end_effects(t, ends)


def take_turn(t: Table, who: int) -> None:
    battle = Homebrew.of(t.state)
    if battle.round and who not in battle.done:
        _round_has_passed(t, who)
    end_turn(t, battle, who)


class InBattle(Fighting):
    def end_fight(self, t: Table) -> None:
        _end_battle(t)


class NewRound(InBattle, StartRound, name="magic round start"):
    """Begin a battle, or its next round. The party acts, and then its foes."""

    example = "magic round start Wight"


class PassTurn(InBattle, NextTurn, name="magic turn"):
    """Go on to the next turn of a battle, and after the last to the next round.

    An attack, spell, miracle or song ends its own turn, so this is for one who does something else.
    """

    example = "magic turn"

    def turn_ends(self, t: Table, who: int) -> None:
        _round_has_passed(t, who)


class EndBattle(InBattle, EndFight, name="magic battle end"):
    """End a battle, and the miracles and songs that last for one. The end of a scene does the same."""

    example = "magic battle end"


@on("scene end")
def end_any_battle(t: Table, present: list[Character]) -> None:
    _end_battle(t)


@on("time passes")
def move_on(t: Table, present: list[Character]) -> None:
    if Homebrew.of(t.state).is_stale(t.state):
        _end_battle(t)
