"""The second copy that a sync service leaves when two computers have both written."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ledger.store.journal.copies import original_of, peek

# What Dropbox, Nextcloud, Syncthing, Google Drive, iCloud and OneDrive put after the name.
_MARK = re.compile(r"[ ._-].*conflict.*| \(\d+\)| \d|-(desktop|laptop|.*macbook|.*imac).*", re.IGNORECASE)
_FIRST = "SELECT hash FROM entry WHERE number = 1"


def is_conflicted_copy(file: Path, journal: Path) -> bool:
    marked = file.stem.startswith(journal.stem) and _MARK.fullmatch(file.stem.removeprefix(journal.stem))
    if not marked or (file.parent, file.suffix) != (journal.parent, journal.suffix):
        return False
    return original_of(file) == original_of(journal) and peek(file, _FIRST) == (peek(journal, _FIRST) or "")


def conflicted_copies(journal: Path) -> Iterable[tuple[Path, int, str]]:
    """Each with the number and hash of its last row."""
    with suppress(OSError):
        for file in sorted(file for file in journal.parent.iterdir() if is_conflicted_copy(file, journal)):
            if last := peek(file, "SELECT number || ' ' || hash FROM entry ORDER BY number DESC"):
                yield file, int(last.split()[0]), last.split()[1]
