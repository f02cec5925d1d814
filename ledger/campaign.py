"""The Python API. It speaks the command line's language and returns the same data as `--json`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from random import Random
from threading import RLock
from typing import Any, Self

from ledger.app.dispatch import perform
from ledger.app.tasks.scripts import run_script
from ledger.app.workspace import Workspace
from ledger.base.errors import BadInput, LedgerError
from ledger.base.results import as_json
from ledger.syntax.advice import advised
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line, flags_of
from ledger.syntax.script import parse_script
from ledger.syntax.words import split
from ledger.write.call import Call


def _line(command: str | Sequence[str], **options: object) -> Line:
    line = CATALOGUE.parse(split(command) if isinstance(command, str) else command, partial=True)
    if line.switch("ask") or "file" in line.texts:
        raise BadInput("--ask and --file belong to the command line. Leave them out.")
    for name, value in options.items():
        if value is not None and value is not False:
            if name in ("as_of", "player", "seen_by") and "--player" not in flags_of(line.model):
                raise BadInput(f"{line.model.stored_name} has no viewpoint. Leave out {name}.")
            line.texts[name] = ["yes" if value is True else str(value)]
    line.require_all()
    return line


class Campaign:
    """An open journal. Use it in a `with` block. Threads that share it take turns."""

    def __init__(self, path: str | PathLike[str], *, dice: Random | None = None) -> None:
        """Open an existing journal. The ledger rolls with `dice`, or else with the system's random source."""
        self._workspace, self._turn = Workspace(Path(path).absolute(), dice), RLock()
        with self._working() as workspace:
            workspace.campaign()

    @classmethod
    def create(cls, path: str | PathLike[str] | None, script: str, *, dice: Random | None = None) -> Self:
        """Make a journal from a script that begins with `init`. An existing file is never replaced.

        With no path, the campaign lives in memory.
        """
        campaign = cls.__new__(cls)
        campaign._workspace = Workspace(None if path is None else Path(path).absolute(), dice)
        campaign._turn = RLock()
        with campaign._working() as workspace:
            run_script(begun := workspace.blank(), parse_script(script), Call())
            workspace.create(begun)
            workspace.campaign()
        return campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._turn:
            self._workspace.close()

    @contextmanager
    def _working(self) -> Iterator[Workspace]:
        with self._turn:
            try:
                yield self._workspace
            except LedgerError as error:
                self._workspace.offer_backup(error)
                advised(error)
                raise

    def _perform(self, line: Line) -> Any:
        with self._working() as workspace:
            return as_json(perform(line, workspace, Call()))

    def record(self, command: str | Sequence[str]) -> dict[str, Any]:
        """Record one command, given as a line or as its words, and return the entry."""
        line = _line(command)
        if not (line.model.records or line.plays_routine):
            raise BadInput(f"{line.model.stored_name} records nothing. Use ask().")
        return dict(self._perform(line))

    def run(self, script: str, *, again: bool = False, dry_run: bool = False) -> dict[str, Any]:
        """Record a whole script or none of it."""
        with self._working() as workspace:
            done = run_script(
                workspace.campaign(), parse_script(script), Call(), again=again, dry_run=dry_run
            )
            workspace.back_up()
            return dict(as_json(done))

    def ask(
        self,
        query: str | Sequence[str],
        *,
        as_of: str | None = None,
        player: bool = False,
        seen_by: str | None = None,
    ) -> Any:
        """Answer any command that records nothing."""
        return self._ask(query, as_of=as_of, player=player, seen_by=seen_by)

    def _ask(self, query: str | Sequence[str], **options: object) -> Any:
        line = _line(query, json=True, **options)
        if line.plays_routine or (line.model.records and not line.switch("prints")):
            raise BadInput(f"{line.model.stored_name} records an entry. Use record().")
        return self._perform(line)

    def show(
        self,
        name: str | None = None,
        *,
        as_of: str | None = None,
        player: bool = False,
        seen_by: str | None = None,
    ) -> dict[str, Any]:
        """Anything with a name, or the whole campaign."""
        return dict(self._ask("show", name=name, as_of=as_of, player=player, seen_by=seen_by))

    def log(
        self,
        *,
        character: str | None = None,
        as_of: str | None = None,
        player: bool = False,
        seen_by: str | None = None,
    ) -> list[dict[str, Any]]:
        """The entries, in story order."""
        return list(
            self._ask("log", character=character or None, as_of=as_of, player=player, seen_by=seen_by)
        )

    def why(
        self,
        name: str,
        path: str,
        *,
        as_of: str | None = None,
        player: bool = False,
        seen_by: str | None = None,
    ) -> list[dict[str, Any]]:
        """The entries that changed a value."""
        return list(self._ask("why", name=name, path=path, as_of=as_of, player=player, seen_by=seen_by))

    def due(
        self, *, as_of: str | None = None, player: bool = False, seen_by: str | None = None
    ) -> list[dict[str, Any]]:
        """Rolls to make, and limits, effects and timers that are running."""
        return list(self._ask("due", as_of=as_of, player=player, seen_by=seen_by))

    def items(
        self,
        holder: str | None = None,
        *,
        as_of: str | None = None,
        player: bool = False,
        seen_by: str | None = None,
    ) -> list[dict[str, Any]]:
        """The party's inventory, or what one holder has."""
        return list(self._ask("item list", of=holder, as_of=as_of, player=player, seen_by=seen_by))

    def audit(self) -> dict[str, Any]:
        """Check every hash, and decide every entry again from its recorded dice."""
        return dict(self._ask("audit"))
