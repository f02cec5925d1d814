"""One handout for each player character."""

from pathlib import Path
from typing import Literal

from ledger.app.exports.command import Export
from ledger.app.exports.own_files import require_replaceable
from ledger.app.exports.vault import NoteNames
from ledger.app.workspace import Task, Workspace
from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.model.commands import FilePath, Report, argument, option
from ledger.model.visibility import PLAYERS, Viewer
from ledger.syntax.line import Line
from ledger.write.call import Call


class Handouts(Task, name="handouts"):
    """Write each player character's handout: their sheet, their secrets, and the story as they know it.

    Each is what export --seen-by NAME writes. Give each player their own, and no other.
    """

    example = "handouts table --as-of session:3"
    takes = "reading"
    writes = "folder"
    folder: FilePath = argument("Where they go.", metavar="FOLDER")
    format: Literal["html", "markdown", "json", "csv", "sqlite"] = option("What each one is.", "html")

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        if line.texts.keys() & {"player", "seen_by"}:
            raise BadInput("Each handout has its own viewer. Leave out --player and --seen-by.")
        viewpoint, names, paths = workspace.viewpoint(line), NoteNames(), dict[int, Path]()
        for who in viewpoint.state.timeline.members:
            if (character := viewpoint.last_state(Viewer(who)).character(who)).retired:
                continue
            # Others may see the file's name, so it is the one that they know.
            name = names.new(viewpoint.last_state(PLAYERS).characters.get(who, character).name)
            paths[who] = self.folder / (name if self.format == "markdown" else f"{name}.{self.format}")
            require_replaceable(paths[who])
        if not paths:
            raise BadInput("There are no player characters.").offering(Action("Add one", "character add"))
        for who, path in paths.items():
            own = Line(Export, line.texts | {"seen_by": [viewpoint.latest.state.name(who)]})
            Export(format=self.format, out=path).perform(workspace, own, call)
        written = {viewpoint.state.name(who): str(path) for who, path in paths.items()}
        table = [("player", "file"), *written.items()]
        return Report("Each is for one player alone", {"handouts": written}, table=table)
