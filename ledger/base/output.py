"""Writing a file so that it appears whole or not at all."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.base.errors import BadInput, JournalError, LedgerError

if sys.platform == "darwin":
    import fcntl

DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", re.IGNORECASE)
OWNER_ONLY = 0o600
EXPORT_ID = 0x434C4558  # "CLEX", the application id of a SQLite export


def _header(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(72)
    return b""


def is_database(path: Path) -> bool:
    return _header(path).startswith(b"SQLite format 3\0")


def is_journal(path: Path) -> bool:
    """By SQLite's application id."""
    return _header(path)[68:] == b"CLDG"


def is_export(path: Path) -> bool:
    return _header(path)[68:] == EXPORT_ID.to_bytes(4)


def _taken(path: Path) -> BadInput:
    return BadInput(f"{path} already exists, and was left as it is. Choose another name.")


@contextmanager
def _drafted(path: Path, like: Path | None, failure: type[LedgerError]) -> Iterator[Path]:
    if sys.platform == "win32" and DEVICE.match(path.name):
        raise BadInput(f"Windows keeps the name {path.name} for a device. Choose another.")
    draft = path.parent / f".{os.urandom(6).hex()}.draft"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(exist_ok=False)
        with suppress(OSError):
            if like:  # a file that was kept from other accounts stays so
                draft.chmod(like.stat().st_mode | OWNER_ONLY)
        yield draft
    except OSError as error:
        held = isinstance(error, PermissionError) and path.exists()
        remedy = "If it is open in another program, close it." if held else "Choose another place."
        raise failure(f"{path} cannot be written: {error.strerror}. {remedy}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            with suppress(OSError):  # not every disk offers it
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _set_aside_unfinished(path: Path, name: Path) -> None:
    for suffix in ("-journal", "-wal"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{name}{suffix}")


def set_aside(path: Path, name: Path) -> None:
    """Rename a database, with the files in which SQLite keeps its unfinished work."""
    path.rename(name)
    _set_aside_unfinished(path, name)


@contextmanager
def new_file(path: Path, like: Path | None = None) -> Iterator[Path]:
    """Yields an empty file to fill, which takes the name only if that is still free. For journals."""
    if os.path.lexists(path):
        raise _taken(path)
    with _drafted(path, like, JournalError) as draft:
        yield draft
        _sync(draft, os.O_RDWR)
        # SQLite would roll what an earlier file of this name left behind into the new one.
        if not os.path.lexists(path):
            _set_aside_unfinished(path, path.with_name(f"{path.name}.lost{draft.stem}"))
        try:
            os.link(draft, path)
        except OSError:  # a race lost, or a memory stick that has no hard links
            if os.path.lexists(path):
                raise _taken(path) from None
            draft.rename(path)
        with suppress(OSError):  # Windows cannot sync a folder
            _sync(path.parent, os.O_RDONLY)


@contextmanager
def replaced_file(path: Path, still_wanted: Callable[[], bool] = lambda: True) -> Iterator[Path]:
    """Yields an empty file to fill, which then replaces any earlier one but a database that is no export. For exports."""
    if is_database(path) and not is_export(path):
        raise BadInput(
            f"{path} is a journal or another database, and was left as it is. Choose another name."
        )
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} is not a plain file. Name a file to write.")
    with _drafted(path, path, BadInput) as draft:
        yield draft
        _sync(draft, os.O_RDWR)
        if still_wanted():
            draft.replace(path)
