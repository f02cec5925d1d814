"""The other names that a character, place or thing answers to."""

from collections.abc import Iterable

from ledger.base.errors import BadInput
from ledger.base.names import match
from ledger.base.wording import listed
from ledger.model.commands import Command, Subject, argument
from ledger.model.events import Event
from ledger.model.state import State
from ledger.model.subjects import free_name
from ledger.model.table import Table
from ledger.model.world import PARTY


class AliasGiven(Event, name="core.alias-given"):
    on_sheets = False

    subject: int
    name: str

    def apply(self, state: State) -> None:
        if state.has(self.subject):
            state.world.call(self.subject, (self.name, state.entry), is_alias=True)


def give_aliases(t: Table, subject: int, aliases: Iterable[str]) -> None:
    for alias in aliases:
        if match(alias, (name for name, _ in t.state.world.names(subject))) is None:
            t.emit(AliasGiven(subject=subject, name=free_name(alias, t.state)))


class AddAlias(Command, name="lore alias"):
    """Give a character or any other subject another name that it answers to."""

    example = 'lore alias Odo "the Ferryman"'
    title = "{subject} is also called {aliases}"
    reveals_no_sheet = claims_name = of_the_world = crosses_groups = True

    subject: Subject = argument("Who or what it is.", metavar="NAME")
    aliases: list[str] = argument("The other names.", metavar="ALIAS")

    def decide(self, t: Table) -> None:
        if self.subject == PARTY:
            raise BadInput("The party has no other name.")
        give_aliases(t, self.subject, self.aliases)
        if not t.events:
            raise BadInput(f"{t.state.name(self.subject)} is called {listed(self.aliases)} already.")
