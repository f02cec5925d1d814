"""The Python API. It speaks the command line's language and returns the same data as `--json`."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

from ledger.book import Book
from ledger.errors import BadInput
from ledger.kernel.command import Query
from ledger.syntax.line import Line
from ledger.syntax.script import parse_script
from ledger.syntax.words import split
from ledger.views.audit import audit
from ledger.views.due import all_due, due_view
from ledger.views.log import Filter, log
from ledger.views.vantage import Vantage
from ledger.views.why import why


def _line(command: str | Sequence[str]) -> Line:
    line = Line.parse(split(command) if isinstance(command, str) else command)
    if line.switch("ask") or "file" in line.texts:
        raise BadInput("--ask and --file belong to the command line. Leave them out.")
    return line


class Campaign:
    """An open journal. Use it in a `with` block, and from one thread."""

    def __init__(self, path: str | PathLike[str]) -> None:
        """Open an existing journal."""
        self._book = Book.open(Path(path))

    @classmethod
    def create(cls, path: str | PathLike[str] | None, script: str) -> Self:
        """Make a journal from a script that begins with `init`. An existing file is never replaced."""
        book = Book.blank()
        book.run(parse_script(script))
        if path is None:
            campaign = cls.__new__(cls)
            campaign._book = book
            return campaign
        book.save_as(Path(path))
        return cls(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._book.close()

    def record(self, command: str | Sequence[str]) -> dict[str, Any]:
        """Record one command, given as a line or as its words, and return the entry."""
        line = _line(command)
        if issubclass(line.form, Query):
            raise BadInput(f"{line.form.stored_name} records nothing. Use ask().")
        return self._book.record(line)

    def run(self, script: str, *, again: bool = False, dry_run: bool = False) -> dict[str, Any]:
        """Record a whole script or none of it."""
        return self._book.run(parse_script(script), again=again, dry_run=dry_run)

    def ask(self, query: str | Sequence[str]) -> dict[str, Any]:
        """Answer a question such as `time show` or a game's odds."""
        line = _line(query)
        if not issubclass(line.form, Query):
            raise BadInput(f"{line.form.stored_name} records an entry. Use record().")
        return dict(Vantage.asked_by(line, self._book).answer(line).data)

    def show(
        self, name: str | None = None, *, as_of: str | None = None, player: bool = False
    ) -> dict[str, Any]:
        """One character, or the whole campaign."""
        return Vantage(self._book, as_of, player=player).show(name)

    def log(
        self, *, character: str | None = None, as_of: str | None = None, player: bool = False
    ) -> list[dict[str, Any]]:
        """The entries, in story order."""
        return list(log(Vantage(self._book, as_of, player=player), Filter(character)))

    def why(
        self, name: str, path: str, *, as_of: str | None = None, player: bool = False
    ) -> list[dict[str, Any]]:
        """The entries that changed a value."""
        return why(Vantage(self._book, as_of, player=player), name, path)

    def due(self, *, as_of: str | None = None, player: bool = False) -> list[dict[str, Any]]:
        """Rolls to make, and limits, effects and timers that are running."""
        state = Vantage(self._book, as_of, player=player).state
        return [dict(due_view(due, state)) for due in all_due(state)]

    def audit(self) -> dict[str, Any]:
        """Check every hash, and decide every entry again from its recorded dice."""
        return dict(audit(Vantage(self._book)))
