"""The index of one journal, as a SQLite file in the cache."""

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from ledger.store.index import folder
from ledger.store.index.pieces import WHOLE, PieceKey, Searchable, pack, unpack
from ledger.store.journal.connection import connected, transaction

PATIENCE_SECONDS = 0.5  # working a piece out again is quicker than a long wait


_PIECES = "CREATE TABLE IF NOT EXISTS piece (block TEXT, name TEXT, data BLOB, PRIMARY KEY (block, name))"
# The words are folded before they come here, so `ascii` only splits them.
_SEARCH = "CREATE VIRTUAL TABLE search USING fts5(words, tokenize=ascii, detail=none, columnsize=0)"
_SEARCHED: PieceKey = (WHOLE, "search")
_ROWS_PER_VIEWER = 2**40


class IndexFile:
    def __init__(self, journal: Path) -> None:
        self._journal, self._path = journal, folder.index_path(journal)
        self._connection: Connection | None = None
        self._checked: int | None = None  # the search table's checksum, once it has been found good
        folder.clear_away()

    def close(self) -> None:
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = self._checked = None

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

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        if not self._path.exists():
            self.close()
        folder.claim(self._path, self._journal)
        with transaction(connection := self._open()):
            connection.execute(_PIECES)
            yield connection

    def read(self, key: PieceKey) -> bytes | None:
        with self._forgiven():
            if self._connection is not None or self._path.exists():
                return _read(self._open(), key)
        return None

    def write(self, pieces: Mapping[PieceKey, bytes], keep_only: Collection[str] | None) -> bool:
        with self._forgiven():
            with self._writing() as connection:
                if keep_only is not None:
                    kept = json.dumps(list(keep_only))
                    connection.execute(
                        "DELETE FROM piece WHERE block NOT IN (SELECT value FROM json_each(?))", [kept]
                    )
                _put(connection, pieces)
            return True
        return False

    def candidates(self, story: Searchable, query: str) -> list[int] | None:
        keys, base = [key for key, _ in story.blocks], story.viewer * _ROWS_PER_VIEWER
        with self._forgiven():
            for _ in range(2):
                if self._path.exists():
                    with transaction(connection := self._open(), "DEFERRED"):
                        if self._searched(connection).get(str(story.viewer)) == keys:
                            found = connection.execute(
                                "SELECT rowid FROM search WHERE search MATCH ? AND rowid >= ? AND rowid < ?",
                                (query, base, base + _ROWS_PER_VIEWER),
                            )
                            return [row - base for (row,) in found]
                self._extend_search(story)
        return None

    def _searched(self, connection: Connection) -> dict[str, list[str]]:
        """The blocks that the search table holds for each viewer: none, if it is not as it was left."""
        packed = _read(connection, _SEARCHED)
        if data := unpack(_SEARCHED, packed):
            checksum, blocks = json.loads(data)
            if checksum == self._checked or checksum == _search_checksum(connection):
                self._checked = checksum
                return dict(blocks)
        return {}

    def _extend_search(self, story: Searchable) -> None:
        viewer, base = str(story.viewer), story.viewer * _ROWS_PER_VIEWER
        with self._writing() as connection:
            if not (searched := self._searched(connection)):
                connection.execute("DROP TABLE IF EXISTS search")
                connection.execute(_SEARCH)
            keys, held = [key for key, _ in story.blocks], searched.get(viewer, [])
            same = min(sum(one == other for one, other in zip(keys, held, strict=False)), len(keys) - 1)
            connection.execute(
                "DELETE FROM search WHERE rowid >= ? AND rowid < ?",
                (base + story.blocks[same][1], base + _ROWS_PER_VIEWER),
            )
            rows = ((base + position, words) for position, words in story.words(same))
            connection.executemany("INSERT INTO search (rowid, words) VALUES (?, ?)", rows)
            # FTS5 holds new words in memory until a commit or a savepoint.
            connection.execute("SAVEPOINT flushed")
            note = json.dumps([_search_checksum(connection), searched | {viewer: keys}])
            _put(connection, {_SEARCHED: pack(_SEARCHED, note.encode())})


def _search_checksum(connection: Connection) -> int:
    """Damage to these tables would lose matches without a word."""
    checksum = 0
    for table in ("search_data", "search_idx"):
        for row in connection.execute(f"SELECT * FROM {table}"):
            for value in row:
                checksum = zlib.crc32(value if type(value) is bytes else repr(value).encode(), checksum)
    return checksum


def _read(connection: Connection, key: PieceKey) -> bytes | None:
    found = connection.execute("SELECT data FROM piece WHERE block = ? AND name = ?", key).fetchall()
    return found[0][0] if found else None


def _put(connection: Connection, pieces: Mapping[PieceKey, bytes]) -> None:
    connection.executemany(
        "INSERT OR REPLACE INTO piece VALUES (?, ?, ?)", ((*key, data) for key, data in pieces.items())
    )
