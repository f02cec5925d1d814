"""Where journals lie when none is named."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_documents_path

from ledger.base.output import is_database, is_journal
from ledger.store.index.folder import was_opened
from ledger.store.index.open_campaign import OpenCampaign
from ledger.store.journal.conflicts import is_conflicted_copy
from ledger.store.journal.copies import original_of

if TYPE_CHECKING:
    from ledger.store.journal.backups import Backup

CAMPAIGNS = Path("campaigns")
SUFFIXES = (".db", ".sqlite", ".sqlite3")


def home_folder() -> Path:
    return Path(os.environ.get("CAMPAIGN_HOME") or user_documents_path() / "Campaigns")


def in_download() -> bool:
    """Whether this is the ledger's own folder, which a GM will delete or swap for a newer one."""
    with suppress(OSError):
        top = Path.cwd().parent if Path.cwd().name == CAMPAIGNS.name else Path()
        return b'\nname = "campaign-ledger"' in (top / "pyproject.toml").read_bytes()
    return False


def usual_path(campaign: OpenCampaign) -> Path:
    name = re.sub(r"[^\w' -]+", "-", campaign.latest.state.title).strip("- ") or "campaign"
    return (home_folder() if in_download() else CAMPAIGNS) / f"{name[:60]}.db"


def journals_in(*folders: Path) -> list[Path]:
    """Without their copies. Where there are only copies, the journals that they were made from, even if gone."""
    files = sorted(file for folder in folders for suffix in SUFFIXES for file in folder.glob(f"*{suffix}"))
    # One whose first bytes are ruined is still the campaign, or its commands would go to another.
    found = [file for file in files if is_journal(file) or (not is_database(file) and was_opened(file))]
    found = [file for file in found if not any(is_conflicted_copy(file, other) for other in found)]
    originals = {file: _original(file, found, folders) for file in found}
    journals = [file for file, original in originals.items() if original is None]
    return journals or list(dict.fromkeys(filter(None, originals.values())))


def _original(file: Path, found: list[Path], folders: tuple[Path, ...]) -> Path | None:
    """The journal of these folders, or of the home folder, that a file is a copy of."""
    original = original_of(file)
    if original is None or original == file.resolve():
        return None
    # By its name, since the whole folder may have moved.
    beside = (other for other in found if other.name == original.name and other != file)
    placed = (
        folder / original.name for folder in (*folders, home_folder()) if folder.resolve() == original.parent
    )
    return next(beside, None) or next(placed, None)


def own_journals() -> list[Path]:
    """Those that belong to the working folder."""
    return journals_in(Path(), CAMPAIGNS, *[home_folder()] * in_download())


def journals_meant() -> list[Path]:
    return own_journals() or journals_in(home_folder())


def backups_meant(backups: list["Backup"]) -> list["Backup"]:
    """Those of the journals that are in the working folder or once were, or else of the home folder's."""

    def made_in(*folders: Path) -> list["Backup"]:
        places = {folder.resolve() for folder in folders}
        return [each for each in backups if each.journal.parent in places]

    own = own_journals()
    found = made_in(Path(), CAMPAIGNS, *(journal.resolve().parent for journal in own))
    return found if found or own else made_in(home_folder())
