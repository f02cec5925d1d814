"""The mark by which a copy that the ledger made is told from the journal that it lies beside."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from ledger.store.journal.connection import uri_of


def mark_as_copy(copy: Connection, original: Path) -> None:
    copy.execute("DROP TABLE IF EXISTS copy_of")
    copy.execute("CREATE TABLE copy_of AS SELECT ? AS path", (os.fsencode(original.resolve()),))


def original_of(path: Path) -> Path | None:
    """It is read without locks, so that looking for a journal neither waits for one nor changes it."""
    uri = f"{uri_of(path.absolute())}&immutable=1"
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(uri, uri=True)) as file:
        for (original,) in file.execute("SELECT CAST(path AS BLOB) FROM copy_of WHERE path != ''"):
            return Path(os.fsdecode(original))
    return None
