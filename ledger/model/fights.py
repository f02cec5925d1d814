"""Rounds and turns, for a game that has them. The game says only what the order is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.base.actions import Action
from ledger.model.sheets import SheetLine, TableState
from ledger.model.state import State

LULL = 600  # seconds: so long after a round began, the fight is over


class Fighter(NamedTuple):
    who: int
    note: str = ""  # why they stand here in the order, or what they mean to do
    done: bool = False  # they have had this round's turn
    out: bool = False  # they cannot take one


@dataclass(frozen=True)
class Fight:
    """A game's fight as it stands. While there is none, `round` is 0 and only `begin` is of use."""

    title: str
    round: int
    order: Sequence[Fighter]
    begin: Action
    end: Action
    more: Sequence[Action] = ()  # what else the GM does in a fight
    moves: Sequence[Action] = ()  # what a fighter does, with the character in the field that `who` names

    @property
    def waiting(self) -> list[int]:
        """Those who are still to act. It is the first one's turn."""
        return [each.who for each in self.order if not (each.done or each.out)]


class Rounds(TableState):
    """A table's state that keeps a fight. Its lists are replaced and never changed, since groups share them."""

    per_group = ("round", "round_began", "joined", "done", "left")

    round: int = 0  # 0 while there is no fight
    round_began: int = 0
    joined: list[int] = []  # the party is in it even if they are not here
    done: list[int] = []
    left: list[int] = []

    def begin_round(self, state: State) -> None:
        self.round, self.round_began, self.done = self.round + 1, state.now, []

    def join(self, who: int) -> None:
        if self.round:
            self.joined = list(dict.fromkeys([*self.joined, who]))
            self.left = [each for each in self.left if each != who]

    def end_fight(self) -> None:
        self.round, self.joined, self.done, self.left = 0, [], [], []

    def is_stale(self, state: State) -> bool:
        return self.round > 0 and state.now - self.round_began >= LULL

    def fighter(self, who: int, note: str = "", *, done: bool = False, out: bool = False) -> Fighter:
        return Fighter(who, note, done or who in self.done, out or who in self.left)

    def present(self, state: State) -> list[int]:
        """The party, then the others as they joined."""
        able = {each.id: each for each in state.active() if self.game in each.sheets}
        party = [who for who, each in able.items() if not each.npc]
        return [who for who in dict.fromkeys([*party, *self.joined]) if who in able]

    def order(self, state: State) -> list[Fighter]:
        return [self.fighter(who) for who in self.present(state)]

    def fight(self, state: State) -> Fight:
        return Fight(
            "Battle",
            self.round,
            self.order(state) if self.round else [],
            Action("Begin a battle", f"{self.game} round start"),
            Action("End the battle", f"{self.game} battle end", at_once=True),
            moves=[Action("Out of the fight", f"{self.game} turn", {"leaves": True}, at_once=True)],
        )

    def fight_lines(self, state: State) -> list[SheetLine]:
        """For the table's sheet."""
        fight = self.fight(state)
        if not fight.round:
            return []
        lines = [SheetLine(fight.title, f"round {fight.round}", headline=True)]
        for place, each in enumerate(fight.order, 1):
            mark = "out" if each.out else "done" if each.done else "now" * (each.who == fight.waiting[0])
            text = f"{each.note} ({mark})" if each.note and mark else each.note or mark or "to come"
            lines.append(SheetLine(f"  {place}. {state.name(each.who)}", text))
        return lines
