"""The Obsidian vaults that the screen may offer."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from cli.web.gm.controls import Control, Option
from cli.web.gm.fields import Field
from ledger.app.imports.obsidian.files import read_files
from ledger.base.errors import BadInput

MOST_FOLDERS = 40


def vaults_near(journal: Path) -> list[Path]:
    """One that the journal lies in, and those in its folder. The GM put them there, so no browser names a place."""
    home, found = journal.resolve().parent, list[Path]()
    with suppress(OSError):
        for each in (home, *home.parents, *sorted(home.iterdir())):
            with suppress(OSError):
                found += [each] * (each / ".obsidian").is_dir()
    return found


def _folders_in(upload: Path) -> list[str]:
    """Those that hold notes: the topmost, and the next ones down if they are not too many."""
    found = set[PurePosixPath]()
    with suppress(BadInput):
        found = {
            folder for place in read_files(upload).readers for folder in PurePosixPath(place).parents[:-1]
        }
    depth = next((each for each in (3, 2) if sum(len(one.parts) <= each for one in found) <= MOST_FOLDERS), 1)
    return sorted(str(each) for each in found if len(each.parts) <= depth)


def with_folders(fields: list[Field], upload: Path | None) -> list[Field]:
    """Folders are ticked, once there is a zip to list them from."""
    folders = Control("select", list(map(Option, _folders_in(upload) if upload else ())))
    return [
        replace(each, shape="checks", control=folders.led_by(each.values)) if each.param.many else each
        for each in fields
        if folders.options or each.values or not each.param.many
    ]
