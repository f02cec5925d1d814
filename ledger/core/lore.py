"""Places, factions and anything else that has a name."""

from collections.abc import Iterable

from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.base.names import fold
from ledger.base.wording import article
from ledger.core.aliases import give_aliases
from ledger.core.ties import make_tie
from ledger.model.commands import Command, Place, Subject, argument, option
from ledger.model.events import Creation, Event
from ledger.model.state import State
from ledger.model.subjects import CHARACTER, free_name
from ledger.model.table import Table
from ledger.model.versioned import Fields
from ledger.model.world import FACTION, IN, PARTY, PLACE


class SubjectAdded(Creation, name="core.subject-added"):
    on_sheets = False

    kind: str

    @classmethod
    def characters(cls, fields: Fields, entry: int) -> Iterable[int]:
        return (-entry,)

    def apply(self, state: State) -> None:
        state.world.put(-state.entry, self.kind, [(self.name, state.entry)])


class SubjectRenamed(Event, name="core.subject-renamed"):
    subject: int
    name: str

    def apply(self, state: State) -> None:
        if known := state.world.subjects.get(self.subject):
            state.world.put(self.subject, known.kind, [*known.names, (self.name, state.entry)])


class Adding(Command):
    """Puts a subject in the world. Its --note says what it is."""

    reveals_no_sheet = claims_name = of_the_world = crosses_groups = True

    name: str = argument("Its name.")
    alias: list[str] = option("Another name for it. It may be repeated.", [])

    def add(self, t: Table, kind: str) -> int:
        if fold(self.name) == "party":
            raise BadInput("That name means the party itself. Choose a different one.")
        t.emit(SubjectAdded(name=free_name(self.name, t.state), kind=kind))
        give_aliases(t, -t.state.entry, self.alias)
        return -t.state.entry


class AddPlace(Adding, name="place add"):
    """Add a place, which may lie within another."""

    example = 'place add "The Old Mill" --in Aleath --note "Burnt out, and said to be haunted"'
    title = "A place: {name}[, in {within}]"

    within: Place | None = option("The place that it is in.", None, flag="in")

    def decide(self, t: Table) -> None:
        place = self.add(t, PLACE)
        if self.within:
            make_tie(t, place, IN, self.within)


class AddFaction(Adding, name="faction add"):
    """Add a guild, a house, a cult or any other body that has members."""

    example = 'faction add "The Red Hand" --alias "the Hand"'
    title = "A faction: {name}"

    def decide(self, t: Table) -> None:
        self.add(t, FACTION)


class AddLore(Adding, name="lore add"):
    """Add anything else that has a name, such as a god, a ship or a war."""

    example = 'lore add "The Heron" --kind ship'
    title = "{name}, {what}"

    kind: str = option("What it is, in a word.", "topic", metavar="WORD")

    @property
    def what(self) -> str:
        return article(self.kind)

    def decide(self, t: Table) -> None:
        if fold(self.kind) in (CHARACTER, "party"):
            raise BadInput(f"{self.kind} is not a kind of lore. Choose another word, or add a character.")
        self.add(t, self.kind.lower())


class RenameSubject(Command, name="lore rename"):
    """Give a place, faction or thing a new name from now on. It still answers to the old one.

    To mend a name that was mistyped, use rename.
    """

    example = 'lore rename "The Old Mill" "Miller\'s Rest"'
    title = "{new} is renamed"
    reveals_no_sheet = claims_name = of_the_world = crosses_groups = True

    old: Subject = argument("The name that it has.")
    new: str = argument("The name that it takes.")

    def decide(self, t: Table) -> None:
        if self.old == PARTY:
            raise BadInput("The party has no other name.")
        if self.old > 0:
            renaming = Action(
                "Rename them", "character rename", {"old": t.state.name(self.old), "new": self.new}
            )
            raise BadInput(f"{t.state.name(self.old)} is a character.").offering(renaming)
        t.say(f"{t.state.name(self.old)} is now {self.new}.")
        t.emit(SubjectRenamed(subject=self.old, name=free_name(self.new, t.state, self.old)))
