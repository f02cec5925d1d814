"""Who is in the campaign. A character is known by the number of the entry that added them."""

from ledger.errors import BadInput
from ledger.kernel.command import Command, Who, argument, option
from ledger.kernel.events import Event
from ledger.kernel.state import Character, State
from ledger.kernel.table import Table
from ledger.names import unused


class CharacterAdded(Event, name="core.character-added"):
    name: str
    npc: bool = False

    def apply(self, state: State) -> None:
        character = Character(id=state.entry, name=self.name, npc=self.npc, secret=state.secret)
        state.characters[character.id] = character


class CharacterRenamed(Event, name="core.character-renamed"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        state.character(self.who).name = self.name


class RetirementSet(Event, name="core.retirement-set"):
    who: int
    retired: bool

    def apply(self, state: State) -> None:
        state.character(self.who).retired = self.retired


def _free(name: str, state: State, apart_from: int = 0) -> str:
    return unused(
        (each.name for each in state.characters.values() if each.id != apart_from), name, "character"
    )


class AddCharacter(Command, name="character add"):
    """Add a character, who can then have a sheet in each game."""

    example = "character add Ylsa --npc"
    title = "{name} joins the campaign"
    reveals_no_sheet = True
    name: str = argument("The character's name.")
    npc: bool = option("The GM plays them.", False)

    def decide(self, t: Table) -> None:
        t.emit(CharacterAdded(name=_free(self.name, t.state), npc=self.npc))
        t.say(f"{self.name} is {'an NPC' if self.npc else 'a player character'}.")


class RenameCharacter(Command, name="character rename"):
    """Give a character a new name. Their history follows them."""

    example = 'character rename Bran "Bran of Aleath"'
    title = "{new} is renamed"
    reveals_no_sheet = True
    old: Who = argument("The name that they have.")
    new: str = argument("The name that they take.")

    def decide(self, t: Table) -> None:
        t.say(f"{t.state.name(self.old)} is now {self.new}.")
        t.emit(CharacterRenamed(who=self.old, name=_free(self.new, t.state, self.old)))


class RetireCharacter(Command, name="character retire"):
    """Take a character out of play. Their sheets and history stay."""

    example = 'character retire Bran --note "Drowned off Aleath"'
    title = "{name} leaves play"
    reveals_no_sheet = True
    name: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        if t.state.character(self.name).retired:
            raise BadInput(f"{t.state.name(self.name)} is retired already.")
        t.emit(RetirementSet(who=self.name, retired=True))


class RestoreCharacter(Command, name="character restore"):
    """Bring a retired character back into play."""

    example = "character restore Bran"
    title = "{name} returns to play"
    reveals_no_sheet = True
    name: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        if not t.state.character(self.name).retired:
            raise BadInput(f"{t.state.name(self.name)} is not retired.")
        t.emit(RetirementSet(who=self.name, retired=False))
