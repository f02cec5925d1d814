"""The command that plans a downtime, and plays it."""

from collections.abc import Callable, Iterator

from ledger.game import Command, Report, Routine, State, option
from ledger.games.harn.planning.downtime import Downtime
from ledger.games.harn.planning.playing import Playing
from ledger.games.harn.planning.report import report_of
from ledger.games.harn.planning.terms import Terms


class PlanDowntime(Routine, Terms, name="harn plan"):
    """Plan a downtime: who is read by whom and when, for the most FP at its end.

    It keeps to every limit and to the purses. With --record the ledger plays it, choosing again after each roll.
    """

    example = 'harn plan --until "10 Agrazhar" --for Bran --budget 540d'

    in_full: bool = option("List the unlikely and slight steps too.", False, flag="all")

    def answer(self, state: State) -> Report:
        return report_of(Downtime(state, self, self.allowances(state)), self.in_full)

    def play(self, present: Callable[[], State]) -> Iterator[Command | int]:
        return Playing(self, present).moves()
