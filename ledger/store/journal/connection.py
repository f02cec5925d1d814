"""Connecting to a journal file, and putting SQLite's complaints into a GM's words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from sqlite3 import Connection
from urllib.parse import quote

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


def connected(path: Path, patience_seconds: float, pragmas: str) -> Connection:
    # mode=rw: a typo must not create a file, and only a writable open recovers from a crash.
    # `Campaign` makes its threads take turns.
    connection = sqlite3.connect(
        uri_of(path.absolute()),
        timeout=patience_seconds,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )
    try:
        connection.executescript(pragmas)
    except BaseException:
        connection.close()
        raise
    return connection


def connect(path: Path, *, salvaging: bool = False) -> Connection:
    # GMs copy and mail the file, so it stays in rollback mode: a copy of an open WAL file loses commits.
    pragmas = "PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON"
    if salvaging:
        # Lets SQLite read a file that is shorter than its header says.
        pragmas = f"PRAGMA writable_schema=ON; PRAGMA query_only=ON; {pragmas}"
    with explained(path):
        connection = connected(path, PATIENCE_SECONDS, pragmas)
    if salvaging:
        connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


@contextmanager
def transaction(connection: Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    with connection:  # it commits, or else rolls back
        yield


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _trouble(path, error) from error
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
