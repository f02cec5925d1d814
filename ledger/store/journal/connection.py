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
from ledger.story.chain import Damaged

PATIENCE_SECONDS = 12.0
NO_JOURNAL = "is not a campaign journal. Check the name. If it was one, it is damaged."
REPLACED = "was moved or replaced while the command ran, so nothing was recorded. Try again."
# By the beginning of SQLite's name for the error. The first that fits is taken.
_CAUSES = {
    ("BUSY", "LOCKED", "PROTOCOL"): "is locked by another program. Close that program, then try again.",
    ("READONLY_DBMOVED",): REPLACED,
    (
        "READONLY",
        "PERM",
    ): "cannot be opened for writing. Check that you may write to the file and its folder.",
    ("CANTOPEN",): "cannot be opened. Check that it is there, and that you may use the file and its folder.",
    ("IOERR_LOCK", "IOERR_RDLOCK", "IOERR_UNLOCK", "IOERR_CHECKRESERVEDLOCK"): (
        "cannot be locked, as happens on some network drives. Reconnect the drive, or move the file off it."
    ),
    ("IOERR_READ", "IOERR_SHORT_READ", "IOERR_FSTAT", "IOERR_ACCESS", "IOERR_SEEK"): (
        "could not be read. Check that its drive is connected, then try again."
    ),
    ("FULL", "IOERR_WRITE", "IOERR_FSYNC", "IOERR_TRUNCATE"): (
        "could not be written: the disk is full or failing. Nothing was recorded. Free some space."
    ),
}


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a shared drive's stays in the path."""
    posix = path.as_posix()
    return f"file://{quote(os.fsencode(posix if posix.startswith('/') else f'/{posix}'), '/:')}?mode=rw"


def connected(path: Path, patience_seconds: float, pragmas: str, *, any_text: bool = False) -> Connection:
    def open_file() -> sqlite3.Connection:
        # mode=rw: a typo must not create a file, and only a writable open recovers from a crash.
        raw = sqlite3.connect(
            uri_of(path.absolute()),
            uri=True,
            isolation_level=None,
            timeout=patience_seconds,
            check_same_thread=False,  # `Campaign` makes its threads take turns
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


def driver(connection: Connection) -> sqlite3.Connection:
    return connection.connection.driver_connection  # type: ignore[return-value]


@contextmanager
def transaction(connection: Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.exec_driver_sql(f"BEGIN {kind}")
    raw = driver(connection)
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
        raise _trouble(path, getattr(error, "orig", error)) from error
    except OSError as error:
        raise JournalError(
            f"{path} cannot be reached: {error.strerror}. Check its folder and drive."
        ) from None


def _trouble(path: Path, cause: Exception) -> JournalError:
    code, words = getattr(cause, "sqlite_errorname", "").removeprefix("SQLITE_"), str(cause)[:80]
    for codes, trouble in _CAUSES.items():
        if code.startswith(codes):
            return JournalError(f"{path} {trouble}")
    if code == "NOTADB":
        return Damaged(f"{path} {NO_JOURNAL}")
    # ERROR is a table or column that is not there. Text that is not UTF-8 has no code.
    if code.startswith(("CORRUPT", "ERROR", "TOOBIG")) or "decode" in words:
        return Damaged(f"{path} is damaged ({words}).")
    return JournalError(f"{path} could not be used: {words}. Try again.")
