"""The lines typed in one campaign's shell. They hold secrets, so they are kept as its index is."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit.history import FileHistory

from ledger.store.index.folder import claim, history_path


class ShellHistory(FileHistory):
    def __init__(self, journal: Path) -> None:
        self._journal, self._file = journal, history_path(journal)
        super().__init__(self._file)

    def load_history_strings(self) -> Iterator[str]:
        with suppress(OSError):
            yield from super().load_history_strings()

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            claim(self._file, self._journal)
            super().store_string(string)
