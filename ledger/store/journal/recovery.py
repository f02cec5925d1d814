"""Saving what can be saved of a damaged journal."""

from contextlib import closing
from pathlib import Path

from ledger.base.errors import JournalError
from ledger.base.progress import tracked
from ledger.store.journal.file import Journal
from ledger.store.journal.migrate import create
from ledger.store.journal.upkeep import sound_rows
from ledger.story.chain import RESTORE, BrokenChain


def recover(path: Path, target: Path) -> tuple[int, str | None]:
    """Copy the entries that still verify. Returns how many entries that is, and why it stopped."""
    kept, batch, trouble = 0, 0, None
    with closing(Journal(path, salvaging=True)) as journal:
        try:
            for row in tracked(sound_rows(journal), "Reading"):
                kept, batch = row.number, row.batch
        except BrokenChain as error:
            trouble = error.trouble
        if not kept:
            raise JournalError(f"Nothing in {path} can be recovered.").offering(RESTORE)
        create(target, (row for _, row in zip(range(kept), sound_rows(journal), strict=False)), path)
    return kept, trouble and f"{trouble}. The last batch kept began at #{batch}; check that it is complete."
