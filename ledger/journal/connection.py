"""Connecting to a journal file, and putting SQLite's complaints into a GM's words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection, NullPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from ledger.base.errors import JournalError

PATIENCE_SECONDS = 12.0
RECOVER = "Go back to a backup, or save what can still be read with: recover NEW_FILE"


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a shared drive's stays in the path."""
    posix = path.as_posix()
    return f"file://{quote(os.fsencode(posix if posix.startswith('/') else f'/{posix}'), '/:')}?mode=rw"


def connected(path: Path, patience_seconds: float, pragmas: str, *, any_text: bool = False) -> Connection:
    def open_file() -> sqlite3.Connection:
        # mode=rw: a typo must not create a file, and only a writable open recovers from a crash.
        raw = sqlite3.connect(
            uri_of(path.absolute()), uri=True, isolation_level=None, timeout=patience_seconds
        )
        try:
            if any_text:
                raw.text_factory = lambda data: data.decode(errors="replace")
            raw.executescript(pragmas)
        except BaseException:
            raw.close()
            raise
        return raw

    return create_engine(
        "sqlite://", creator=open_file, poolclass=NullPool, isolation_level="AUTOCOMMIT"
    ).connect()


def connect(path: Path, *, salvaging: bool = False) -> Connection:
    # GMs copy and mail the file, so it stays in rollback mode: a copy of an open WAL file loses commits.
    pragmas = "PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON"
    if salvaging:
        # Lets SQLite read a file that is shorter than its header says.
        pragmas = f"PRAGMA writable_schema=ON; PRAGMA query_only=ON; {pragmas}"
    with explained(path):
        return connected(path, PATIENCE_SECONDS, pragmas, any_text=salvaging)


@contextmanager
def transaction(connection: Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.exec_driver_sql(f"BEGIN {kind}")
    raw: sqlite3.Connection = connection.connection.driver_connection  # type: ignore[assignment]
    try:
        yield
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        # Ctrl-C inside a statement makes SQLAlchemy close the connection, which rolls back by itself.
        if not connection.invalidated and raw.in_transaction:
            raw.rollback()
        raise


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, UnicodeDecodeError) as error:
        cause = getattr(error, "orig", error)
        raise JournalError(
            f"{path} {_trouble(getattr(cause, 'sqlite_errorname', ''), str(cause))}"
        ) from error


def _trouble(code: str, words: str) -> str:
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "is locked by another program. Close that program, then try again."
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return "cannot be opened for writing. Check that you may write to the file and to its folder."
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return "could not be written: the disk is full or failing. Nothing was recorded. Free some space."
    if code == "SQLITE_NOTADB":
        return "is not a campaign journal. Name a file made by init."
    return f"is damaged ({words[:80]}). {RECOVER}"
