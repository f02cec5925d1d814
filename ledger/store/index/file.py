"""The index of one journal, as a SQLite file in the cache."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from ledger.store.index import folder
from ledger.store.journal.connection import connected, transaction

PATIENCE_SECONDS = 0.5  # working a piece out again is quicker than a long wait
_PIECES = "CREATE TABLE IF NOT EXISTS piece (block TEXT, name TEXT, data BLOB, PRIMARY KEY (block, name))"
_READ = "SELECT data FROM piece WHERE block = ? AND name = ?"

PieceKey = tuple[str, str]  # a block, and which of its projections


class IndexFile:
    """It never raises. What cannot be read is missing, and what cannot be written is dropped."""

    def __init__(self, journal: Path) -> None:
        self._journal, self._path = journal, folder.index_path(journal)
        self._connection: Connection | None = None
        folder.clear_away()

    def close(self) -> None:
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _open(self) -> Connection:
        if self._connection is None:
            self._connection = connected(self._path, PATIENCE_SECONDS, "PRAGMA synchronous=OFF")
        return self._connection

    @contextmanager
    def _forgiven(self) -> Iterator[None]:
        """Any trouble ends the block early. A file that is damaged is thrown away."""
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self.close()
            code = getattr(error, "sqlite_errorname", "")
            if not isinstance(error, OSError) and not code.startswith(
                ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")
            ):
                folder.discard(self._path)

    def read(self, key: PieceKey) -> bytes | None:
        with self._forgiven():
            if self._connection is not None or self._path.exists():
                found = self._open().execute(_READ, key).fetchall()
                return found[0][0] if found else None
        return None

    def write(self, pieces: Mapping[PieceKey, bytes], keep_only: Collection[str] | None) -> bool:
        with self._forgiven():
            if not self._path.exists():
                self.close()
            folder.claim(self._path, self._journal)
            with transaction(connection := self._open()):
                connection.execute(_PIECES)
                if keep_only is not None:
                    kept = json.dumps(list(keep_only))
                    connection.execute(
                        "DELETE FROM piece WHERE block NOT IN (SELECT value FROM json_each(?))", [kept]
                    )
                rows = ((*key, data) for key, data in pieces.items())
                connection.executemany("INSERT OR REPLACE INTO piece VALUES (?, ?, ?)", rows)
            return True
        return False
