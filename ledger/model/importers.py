"""How a game brings in another tool's files."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import ClassVar, Protocol

from ledger.base.documents import Node
from ledger.base.files import ENCODING_HELP
from ledger.model.commands import CommandModel, FilePath, argument, option
from ledger.model.state import State


class PlainCommand:
    """A command with values by field name. They are never parsed as words, so a name stays a name."""

    def __init__(self, name: str, /, **values: object) -> None:
        self.name = name
        self.values: Mapping[str, object] = values


class Import(Protocol):
    """An import under way. All of it is recorded, or none."""

    left_out: list[str]
    warnings: list[str]

    @property
    def state(self) -> State:
        """The campaign with what has been added so far."""

    def at(self, place: str) -> AbstractContextManager[None]:
        """Trouble inside is noted under this place in the file, and the import goes on to look for more."""

    def source(self, *values: object, of: object = None) -> str:
        """A fingerprint of something in the file, by which a later import knows it.

        Of values that may change and change back, say what they are `of`: only the latest then count as imported.
        """

    def has(self, source: str) -> bool:
        """Whether an earlier import brought it in."""

    def is_new(self, source: str) -> bool:
        """As `not has`, and counts it as imported or as skipped."""

    def add(self, command: PlainCommand, source: str = "") -> None:
        """Of a sheet that was imported before, only the values that the file has changed are set."""

    def attempt(self, what: str, command: PlainCommand, source: str = "") -> bool:
        """Add a detail, or leave it out if the game will not have it."""

    def objection(self, command: PlainCommand) -> str | None:
        """The refusal or warning that a command would bring. Nothing is added."""

    def claim_name(self, name: str) -> None:
        """Refuse a second character of one name in the file, who would be merged into the first."""

    def ensure_character(self, name: str, npc: bool) -> None: ...


class Importer(CommandModel):
    """Declared as `class Foundry(Importer, name="import foundry")`. It reads a JSON or YAML file."""

    records = True
    noun: ClassVar[str] = "character"  # what the file holds

    source: FilePath = argument("The file; - reads standard input.", metavar="FILE")
    encoding: str | None = option(ENCODING_HELP, None)
    npc: bool = option("Add new characters as NPCs.", False)
    again: bool = option("Record even what an earlier import brought in.", False)
    dry_run: bool = option("Show what would happen, and record nothing.", False)

    def bring_in(self, document: Node, work: Import) -> None:
        raise NotImplementedError
