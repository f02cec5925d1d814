"""The backups that the ledger makes unasked: making, listing and thinning them."""

import os
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import gettempdir
from time import time
from typing import Literal, NamedTuple

from ledger.base.errors import JournalError, LedgerError
from ledger.base.output import OWNER_ONLY
from ledger.store.journal.connection import explained
from ledger.store.journal.copies import STAMP, backups_folder, original_of, peek, shelf_of, wants_backups
from ledger.store.journal.file import Journal
from ledger.store.journal.upkeep import copy_file, verify
from ledger.story.chain import Damaged

Reason = Literal["daily", "session-end", "before-restore", "before-merge", "before-migration"]

# The last backup stays of each of the latest five moments, four weeks and four months, and of every year.
_KEPT = {STAMP: 5, "%G %V": 4, "%Y %m": 4, "%Y": None}
_DRAFT_SECONDS = 3600  # a draft as old as this was left by a program that was killed


class Backup(NamedTuple):
    file: Path
    journal: Path
    made: datetime
    reason: str
    entries: int

    @property
    def when(self) -> str:
        return f"{self.made.astimezone():%Y-%m-%d %H:%M}"

    def hash_at(self, number: int) -> str | None:
        found: str | None = peek(self.file, "SELECT hash FROM entry WHERE number = ?", number)
        return found


def backups_of(journal: Path | None) -> list[Backup]:
    """One journal's, or every journal's, newest first. A file that is no readable backup is passed over."""
    found = []
    with suppress(OSError):
        for file in shelf_of(journal).glob("*.db") if journal else backups_folder().glob("*/*.db"):
            stamp, _, reason = file.stem.partition("-")
            original, entries = original_of(file), peek(file, "SELECT max(number) FROM entry")
            with suppress(ValueError):
                made = datetime.strptime(stamp, STAMP).replace(tzinfo=UTC)
                found += [Backup(file, original, made, reason, entries)] if original and entries else []
    return sorted(found, key=lambda each: each.made, reverse=True)


def is_backed_up(journal: Path) -> bool:
    """Not if a program has put it and its index in a temporary folder, and would leave only the backups behind."""
    cache = os.environ.get("CAMPAIGN_CACHE")
    temporary, folder = Path(gettempdir()).resolve(), journal.resolve().parent
    is_scratch = cache and temporary in folder.parents and Path(cache).resolve().is_relative_to(folder)
    has_own_folder = os.environ.get("CAMPAIGN_DATA") or temporary in backups_folder().resolve().parents
    return wants_backups() and bool(has_own_folder or not is_scratch)


def _shelve(journal: Journal, reason: Reason) -> Path:
    shelf = shelf_of(journal.path)
    with explained(shelf):
        for folder in (shelf.parent, shelf):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            folder.chmod(0o700)
    copy_file(journal, file := shelf / f"{datetime.now(UTC):{STAMP}}-{reason}.db", OWNER_ONLY)
    return file


def back_up(path: Path, reason: Reason, warn: Callable[[str], None]) -> None:
    """After a command, which has done its work whatever becomes of this."""
    try:
        if is_backed_up(path):
            with closing(Journal(path)) as journal:
                _thin(path, _shelve(journal, reason))
    except Damaged as error:
        warn(f"That was recorded, but no backup was made. {error.message} Run verify.")
    except (LedgerError, OSError) as error:
        warn(
            f"That was recorded, but no backup was made. {error} CAMPAIGN_DATA can name another folder for them."
        )


def keep(path: Path, reason: Reason, locked: Journal | None = None) -> Path:
    """A verified copy, before something that must not go ahead without one. `locked` is the caller's connection.

    Where the data folder cannot take it, it goes beside the journal. Nothing is thinned, since the caller may be
    working from an older backup.
    """
    with nullcontext(locked) if locked else closing(Journal(path)) as journal:
        if is_backed_up(path):
            with suppress(JournalError):
                # A migration that fails is tried again by every command.
                for latest in backups_of(path)[:1]:
                    head = journal.head()
                    if (latest.reason, latest.entries) == (reason, head.number) and verify(latest.file)[
                        0
                    ] == head:
                        return latest.file
            with suppress(JournalError):
                return _shelve(journal, reason)
        copy_file(journal, kept := name_beside(path, reason), OWNER_ONLY)
        return kept


def name_beside(path: Path, reason: Reason) -> Path:
    names = (path.with_name(f"{path.name}.{reason}-{number}.bak") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _thin(journal: Path, fresh: Path) -> None:
    """One goes only if a later one that stays has all of its entries, so what a restore took out is kept for good."""
    backups, kept = backups_of(journal), {fresh}
    for period, most in _KEPT.items():
        last_of: dict[str, Path] = {}
        for backup in backups:
            last_of.setdefault(backup.made.strftime(period), backup.file)
        kept.update(list(last_of.values())[:most])
    later: list[Backup] = []
    with suppress(OSError):  # the next backup tries again
        for backup in backups:
            head = backup.hash_at(backup.entries)
            is_held_later = head and any(each.hash_at(backup.entries) == head for each in later)
            if is_held_later and backup.file not in kept:
                backup.file.unlink(missing_ok=True)
            else:
                later.append(backup)
        for draft in fresh.parent.glob(".*.draft*"):
            if draft.stat().st_mtime < time() - _DRAFT_SECONDS:
                draft.unlink()
