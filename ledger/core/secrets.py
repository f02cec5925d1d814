"""Letting a secret out, on the day that it comes out."""

from collections.abc import Sequence

from ledger.model.audience import EVERYONE
from ledger.model.commands import Command, EntryNumber, Who, argument, option
from ledger.model.events import Event
from ledger.model.state import State
from ledger.model.table import Table
from ledger.model.visibility import declassify


class Revealed(Event, name="core.revealed"):
    entry: int
    to: list[int] = []  # everyone, if nobody

    def apply(self, state: State) -> None:
        # Those who are told also know that they were, wherever they are.
        for number in (self.entry, state.entry):
            state.knowledge.told[number] = sorted(
                {*state.knowledge.told.get(number, ()), *(self.to or [EVERYONE])}
            )
        state.knowledge.confide(self.to)
        if state.knowledge.secrets and not self.to:
            declassify(state)


class Reveal(Command, name="reveal"):
    """Make an entry known from now on, with what it made and what was secret only on its account.

    Views of earlier days still hide it. To say that it never was secret, use amend N --no-secret.
    """

    example = "reveal 12 --to Maude"
    title = "#{entry} is revealed[ to {to}]"
    public = True
    reveals_no_sheet = crosses_groups = True
    entry: EntryNumber = argument("The entry.", ge=1, metavar="N")
    to: list[Who] = option("A character who learns of it. Otherwise everyone does.", [])

    def confidants(self) -> Sequence[int]:
        return self.to

    def decide(self, t: Table) -> None:
        t.emit(Revealed(entry=self.entry, to=self.to))
