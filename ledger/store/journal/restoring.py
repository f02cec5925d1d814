"""Putting a copy in a journal's place, and keeping what was there."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from os.path import lexists
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ledger.base.errors import JournalError, Refused
from ledger.base.output import set_aside
from ledger.store.journal.backups import Reason, keep, name_beside
from ledger.store.journal.connection import explained, transaction
from ledger.store.journal.file import Journal
from ledger.store.journal.migrate import create
from ledger.store.journal.upkeep import sound_rows, verify
from ledger.story.chain import Damaged, Head, JournalRow


class Standing(NamedTuple):
    """What is in the journal's place, beside the copy."""

    head: Head | None  # unless it is damaged or missing
    lost: list[JournalRow]  # its readable rows that the copy lacks


def _readable(path: Path) -> Iterator[JournalRow]:
    with suppress(Damaged), closing(Journal(path, salvaging=True)) as journal:
        yield from sound_rows(journal)


def standing(path: Path, copy: Sequence[JournalRow]) -> Standing:
    if not lexists(path):
        return Standing(None, [])
    head = None
    with suppress(Damaged):
        head = verify(path)[0]
    lost = [row for row in _readable(path) if row.number > len(copy) or row.hash != copy[row.number - 1].hash]
    if lost and lost[0].number == 1:
        raise Refused(
            f"That copy is of another campaign than {path}. To restore it beside this one, add -f NEW_FILE.",
            "core.fork",
        )
    return Standing(head, lost)


def replace(path: Path, copy: Iterable[JournalRow], head: Head | None, reason: Reason) -> Path:
    """Put checked rows in the place of a journal that is still at `head`, or that has none and is damaged.

    Returns where the journal as it was is kept.
    """
    path = path.resolve() if path.is_symlink() else path
    with explained(path), TemporaryDirectory(prefix=".", suffix=".draft", dir=path.parent) as folder:
        create(draft := Path(folder, path.name), copy)
        if head:
            return _overwrite(path, draft, head, reason)
        # A damaged file is no backup, so it stays here, byte for byte.
        draft.chmod(path.stat().st_mode)
        set_aside(path, kept := name_beside(path, reason))
        draft.rename(path)
    return kept


def _overwrite(path: Path, draft: Path, head: Head, reason: Reason) -> Path:
    """Through SQLite, so that it is one transaction, which programs that have the file open follow."""
    with closing(Journal(path)) as journal, closing(Journal(draft)) as source:
        # The lock is then held until the file is closed, so nothing is recorded between the two copies.
        journal.connection.execute("PRAGMA locking_mode=EXCLUSIVE")
        with transaction(journal.connection, "EXCLUSIVE"):
            if journal.head() != head:
                raise JournalError(
                    f"Another program has just recorded in {path}. Nothing was changed. Try again."
                )
        kept = keep(path, reason, journal)
        source.connection.backup(journal.connection)
    return kept
