"""Who is in the campaign. A character is known by the number of the entry that added them."""

from collections.abc import Iterable
from typing import TypeVar

from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.core.aliases import give_aliases
from ledger.model import registry
from ledger.model.coins import sum_text
from ledger.model.commands import Command, Who, argument, option
from ledger.model.events import Event, TimelineEvent
from ledger.model.sheets import Sheet
from ledger.model.state import Character, State
from ledger.model.subjects import free_name
from ledger.model.table import Table
from ledger.model.timeline import Timeline
from ledger.model.versioned import Fields

AnySheet = TypeVar("AnySheet", bound=Sheet)


class CharacterAdded(TimelineEvent, name="core.character-added"):
    name: str
    npc: bool = False

    @classmethod
    def characters(cls, fields: Fields, entry: int) -> Iterable[int]:
        return (entry,)

    def move(self, timeline: Timeline, entry: int) -> None:
        if not self.npc:
            timeline.members = timeline.members | {entry: timeline.group}

    def apply(self, state: State) -> None:
        super().apply(state)
        who, names = state.entry, [(self.name, state.origin)]
        state.characters[who] = Character(
            id=who, name=self.name, names=names, npc=self.npc, secret=state.secret
        )
        state.world.call(who, (self.name, who), is_alias=False)


class CharacterRenamed(Event, name="core.character-renamed"):
    reaches_others = True

    who: int
    name: str

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.names.append((self.name, state.origin))
        character.name = self.name
        state.world.call(self.who, (self.name, state.entry), is_alias=False)


class RetirementSet(Event, name="core.retirement-set"):
    who: int
    retired: bool

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.retired, character.dead = self.retired, character.dead and self.retired


class Died(Event, name="core.died"):
    who: int

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.retired = character.dead = True


class SheetOpened(Event, name="core.sheet-opened"):
    who: int
    game: str

    def apply(self, state: State) -> None:
        sheets = state.character(self.who).sheets
        if self.game not in sheets:
            sheets[self.game] = registry.game(self.game).sheet.state(who=self.who)


def open_sheet(t: Table, kind: type[AnySheet], who: int) -> tuple[AnySheet, bool]:
    """A character's sheet, made if need be, and whether it is new."""
    new = kind.game not in t.state.character(who).sheets
    if new:
        t.emit(SheetOpened(who=who, game=kind.game))
    return kind.of(t.state, who), new


class AddCharacter(Command, name="character add"):
    """Add a character, who can then have a sheet in each game."""

    example = "character add Ylsa --npc"
    title = "{name} joins the campaign"
    reveals_no_sheet = claims_name = True
    name: str = argument("The character's name.")
    npc: bool = option("The GM plays them.", False)
    alias: list[str] = option("Another name for them. It may be repeated.", [])

    def foreseen(self) -> list[TimelineEvent]:
        return [CharacterAdded(name=self.name, npc=self.npc)]

    def decide(self, t: Table) -> None:
        t.emit(CharacterAdded(name=free_name(self.name, t.state), npc=self.npc))
        give_aliases(t, t.state.entry, self.alias)
        t.say(f"{self.name} is {'an NPC' if self.npc else 'a player character'}.")


class RenameCharacter(Command, name="character rename"):
    """Give a character a new name. Their history follows them."""

    example = 'character rename Bran "Bran of Aleath"'
    title = "{new} is renamed"
    reveals_no_sheet = claims_name = True
    old: Who = argument("The name that they have.")
    new: str = argument("The name that they take.")

    def decide(self, t: Table) -> None:
        t.say(f"{t.state.name(self.old)} is now {self.new}.")
        t.emit(CharacterRenamed(who=self.old, name=free_name(self.new, t.state, self.old)))


class RetireCharacter(Command, name="character retire"):
    """Take a character out of play. Their sheets and history stay."""

    example = 'character retire Bran --note "Took a farm near Aleath"'
    title = "{name} leaves play"
    reveals_no_sheet = True
    name: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        if t.state.character(self.name).retired:
            raise BadInput(f"{t.state.name(self.name)} is retired already.")
        t.emit(RetirementSet(who=self.name, retired=True))


class CharacterDies(Command, name="character die"):
    """Record a death. They leave play, and the games' commands refuse them."""

    example = 'character die Bran --note "Drowned off Aleath"'
    title = "{name} dies"
    reveals_no_sheet = True
    name: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        character = t.state.character(self.name)
        if character.dead:
            raise BadInput(f"{character.name} is dead already.")
        t.emit(Died(who=self.name))
        if character.purse:
            paying = Action("Hand it on", "pay", {"payer": character.name})
            t.say(f"Their purse holds {sum_text(t.state, character.purse)}.", paying)


class RestoreCharacter(Command, name="character restore"):
    """Bring a retired or dead character back into play."""

    example = "character restore Bran"
    title = "{name} returns to play"
    reveals_no_sheet = True
    name: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        if not t.state.character(self.name).retired:
            raise BadInput(f"{t.state.name(self.name)} is not retired.")
        t.emit(RetirementSet(who=self.name, retired=False))
