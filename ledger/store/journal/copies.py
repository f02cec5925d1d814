"""What any command may ask about copies: whose a file is, and whether today's backup has been made."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from platformdirs import user_data_path

from ledger.store.journal.connection import uri_of

STAMP = "%Y%m%dT%H%M%S.%fZ"  # begins a backup's name, so that names sort by age


def mark_as_copy(copy: Connection, original: Path) -> None:
    copy.execute("DROP TABLE IF EXISTS copy_of")
    copy.execute("CREATE TABLE copy_of AS SELECT ? AS path", (os.fsencode(original.resolve()),))


def peek(path: Path, query: str, *values: object) -> Any:
    """One value, or None. It takes no lock, so that looking at a file neither waits for it nor changes it."""
    uri = f"{uri_of(path.absolute())}&immutable=1"
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(uri, uri=True)) as file:
        for (value,) in file.execute(query, values):
            return value
    return None


def original_of(path: Path) -> Path | None:
    original = peek(path, "SELECT CAST(path AS BLOB) FROM copy_of WHERE path != ''")
    return Path(os.fsdecode(original)) if original else None


def data_folder() -> Path:
    return Path(os.environ.get("CAMPAIGN_DATA") or user_data_path("campaign-ledger", False)).absolute()


def backups_folder() -> Path:
    return data_folder() / "backups"


def shelf_of(journal: Path) -> Path:
    """The folder of one journal's backups. It goes by the path, which is all that is left of a lost one."""
    path = journal.resolve()
    return backups_folder() / f"{path.stem[:40]}-{sha256(os.fsencode(path)).hexdigest()[:8]}"


def wants_backups() -> bool:
    return os.environ.get("CAMPAIGN_BACKUPS") != "off"


def has_backup_today(journal: Path) -> bool:
    """By the GM's own day. One that a wrong clock dated ahead does not count."""
    now = datetime.now()
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    first, last = (moment.astimezone(UTC).strftime(STAMP) for moment in (midnight, now))
    with suppress(OSError):
        return any(first <= file.name.partition("-")[0] <= last for file in shelf_of(journal).iterdir())
    return False
