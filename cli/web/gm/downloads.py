"""A command that writes a file, as a download whose name says who may read it."""

import shutil
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from cli.web.gm.attempts import Attempt
from cli.web.gm.forms import file_name
from cli.web.gm.visit import Visit
from ledger.base.errors import BadInput
from ledger.syntax.line import Line


def _name(visit: Visit, line: Line) -> str:
    """Each part is cut short by itself, so that a long title cannot push out whose copy it is."""
    if (present := visit.present) is None:
        return f"{file_name(visit.workspace.path().stem, '')} (GM's copy)"
    viewpoint = visit.workspace.viewpoint(line)

    def known_as(name: str) -> str:
        character = viewpoint.state.characters.get(present.called(name).id)
        return character.name if character else "a player"

    only, reader = line.text("character"), line.text("seen_by")
    subject = known_as(only) if only else "handouts" * (line.model.stored_name == "handouts")
    name = file_name(f"{viewpoint.state.title} {subject}", "")
    if viewpoint.player:
        return f"{name} for {file_name(known_as(reader), '') if reader else 'players'}"
    return f"{name} (GM's copy)"


def download(visit: Visit, attempt: Attempt, line: Line, field: str) -> Response:
    made = attempt.folder / file_name("made", f".{line.text('format') or 'db'}")
    line.texts[field] = [str(made)]
    attempt.perform(line, visit.workspace)
    if made.is_dir():
        made = Path(shutil.make_archive(str(attempt.folder / "packed"), "zip", made))
    elif not made.exists():
        raise BadInput("There was nothing to write.")
    name = _name(visit, line) + made.suffix
    # It is the response's to remove, so that a second click cannot take it away halfway.
    folder, attempt.folder = attempt.folder, attempt.folder.with_suffix(".sent")
    return FileResponse(
        made, filename=name, background=BackgroundTask(shutil.rmtree, folder, ignore_errors=True)
    )
