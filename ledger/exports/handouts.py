"""One handout for each player character."""

from dataclasses import dataclass
from typing import Literal

from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.exports.command import Export
from ledger.exports.vault import NoteNames
from ledger.model.commands import FilePath, argument, option
from ledger.syntax.line import Line
from ledger.workspace import Task, Workspace


@dataclass(frozen=True)
class HandedOut(Result):
    handouts: dict[str, str]  # each PC's file or folder


class Handouts(Task, name="handouts"):
    """Write each player character's handout: their sheet, their secrets, and the story as they know it.

    Each is what export --seen-by NAME writes. Give each player their own, and no other.
    """

    example = "handouts table --as-of session:3"
    takes = "reading"
    writes = "folder"
    folder: FilePath = argument("Where they go.", metavar="FOLDER")
    format: Literal["html", "markdown", "json", "csv", "sqlite"] = option("What each one is.", "html")

    def perform(self, workspace: Workspace, line: Line) -> Result:
        if line.texts.keys() & {"player", "seen_by"}:
            raise BadInput("Each handout has its own viewer. Leave out --player and --seen-by.")
        party = [
            each
            for each in workspace.viewpoint(line).state.characters.values()
            if not (each.npc or each.retired)
        ]
        if not party:
            raise BadInput("There are no player characters. Add one with: character add NAME")
        names, written = NoteNames(), {}
        for character in party:
            path = self.folder / (
                names.new(character.name) + ("" if self.format == "markdown" else f".{self.format}")
            )
            now_called = workspace.campaign().latest.state.name(character.id)
            own = Line(Export, line.texts | {"seen_by": [now_called]})
            Export(format=self.format, out=path).perform(workspace, own)
            written[character.name] = str(path)
        return HandedOut(written)
