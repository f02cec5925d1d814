"""Finding the journal, and keeping it open for one command or for a whole shell."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.errors import BadInput, JournalError
from ledger.output import is_journal

if TYPE_CHECKING:
    from ledger.book import Book

FOLDERS = (Path(), Path("campaigns"))
SUFFIXES = (".db", ".sqlite", ".sqlite3")


class Sitting:
    def __init__(self, default: Path | None = None) -> None:
        self._default = (
            default  # outranks CAMPAIGN_FILE, so that the demonstration cannot touch a real journal
        )
        self.file: str | None = None
        self._book: Book | None = None
        self._created = False

    @property
    def named(self) -> Path | None:
        name = self.file or self._default or os.environ.get("CAMPAIGN_FILE")
        return Path(os.path.expanduser(name)) if name else None  # noqa: PTH111 (Path's raises on an unknown user)

    def _found(self) -> list[Path]:
        found = sorted(
            each for folder in FOLDERS for suffix in SUFFIXES for each in folder.glob(f"*{suffix}")
        )
        return [each for each in found if is_journal(each)] or found

    @property
    def has_journal(self) -> bool:
        return self.named.exists() if self.named else bool(self._found())

    def path(self) -> Path:
        if self.named:
            return self.named
        found = self._found()
        if not found:
            raise JournalError(
                "There is no journal here. Start one with: campaign init NAME, or name one with -f FILE."
            )
        if len(found) > 1:
            names = ", ".join(map(str, found))
            raise BadInput(
                f"There are several journals here: {names}. Choose one with -f FILE or CAMPAIGN_FILE."
            )
        return found[0]

    def book(self) -> "Book":
        from ledger.book import Book

        path = self.path()
        if self._book is None or self._book.path != path:
            self.close()
            self._book = Book.open(path)
        return self._book

    def new_path(self, book: "Book") -> Path:
        name = re.sub(r"[^\w' -]+", "-", book.state.title).strip("- ") or "campaign"
        return self.named or FOLDERS[1] / f"{name[:60]}.db"

    def create(self, book: "Book") -> Path:
        """Give a campaign that was begun in memory its file."""
        path = self.new_path(book)
        book.save_as(path)
        self._created = True
        return path

    @property
    def has_recorded(self) -> bool:
        return self._created or (self._book is not None and self._book.has_written)

    def close(self) -> None:
        if self._book:
            self._book.close()
            self._book = None
