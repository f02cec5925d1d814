"""What every import shares: one transaction, nothing recorded twice, and every trouble reported together."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ledger.base.errors import BadInput, Refused
from ledger.base.files import fingerprint
from ledger.base.names import fold, match
from ledger.base.results import Result
from ledger.base.texts import read_name
from ledger.base.wording import counted
from ledger.index.open_campaign import OpenCampaign
from ledger.model import registry
from ledger.model.importers import PlainCommand
from ledger.model.state import State
from ledger.recording.receipts import Summary, warnings_of
from ledger.recording.transaction import Transaction, transaction
from ledger.recording.troubles import Where, as_one_error
from ledger.syntax.line import Line


@dataclass(frozen=True)
class Imported(Result):
    summary: Summary
    noun: str
    imported: int
    skipped: int  # rows or characters that an earlier import brought in
    left_out: list[str]

    def data(self) -> object:
        return vars(self.summary) | {
            "imported": self.imported,
            "skipped": self.skipped,
            "left_out": self.left_out,
        }


def line_of(command: PlainCommand) -> Line:
    texts = {}
    for name, value in command.values.items():
        if isinstance(value, dict):
            if value:
                texts[name] = [f"{key}={each}" for key, each in value.items()]
        elif value is not None and value is not False and value != "":
            texts[name] = ["yes" if value is True else str(value)]
    return Line(registry.command_class(command.name), texts)


class Importing:
    """An import under way. A game sees it as an `Import`."""

    def __init__(self, work: Transaction, file: str, kind: str, known: set[str]) -> None:
        self.transaction, self._file, self._kind, self._known = work, file, kind, known
        self.imported = self.skipped = 0
        self.left_out: list[str] = []
        self.warnings: list[str] = []
        self._names: set[str] = set()

    @property
    def state(self) -> State:
        return self.transaction.names

    def source(self, *values: object) -> str:
        return fingerprint(self._kind, json.dumps(values, sort_keys=True))

    def has(self, source: str) -> bool:
        return source in self._known

    def is_new(self, source: str) -> bool:
        """Count a row or character as imported or as skipped."""
        self.skipped += self.has(source)
        self.imported += not self.has(source)
        return not self.has(source)

    @contextmanager
    def at(self, place: str, order: int = 0) -> Iterator[None]:
        try:
            yield
        except (BadInput, Refused) as error:
            self.transaction.troubles.append((Where(order, place), error))

    def add(self, command: PlainCommand, source: str = "") -> None:
        self.add_line(line_of(command), source)

    def add_line(self, line: Line, source: str = "", where: Where | None = None) -> None:
        self.transaction.add(self.transaction.read(line, source), where=where)
        self.take_stock()

    def take_stock(self) -> None:
        for recorded in self.transaction.recorded:
            self.warnings += warnings_of(recorded)
            if recorded.correction and (count := len(recorded.correction.differences)):
                self.warnings.append(
                    f"The import affects {counted(count, 'later entry', 'later entries')}. See: campaign audit"
                )
        self.transaction.recorded.clear()

    def attempt(self, what: str, command: PlainCommand, source: str = "") -> bool:
        try:
            self.add(command, source)
        except (BadInput, Refused) as error:
            self.left_out.append(f"{what}: {error.message}")
            return False
        return True

    def objection(self, command: PlainCommand) -> str | None:
        trial = Transaction(self.transaction.snapshot, self.transaction.chance)
        try:
            trial.add(trial.read(line_of(command)))
        except (BadInput, Refused) as error:
            return error.message
        return next(iter(trial.recorded[-1].entry.working.warnings), None)

    def ensure_character(self, name: str, npc: bool, placing: dict[str, list[str]] | None = None) -> None:
        name = read_name(name, "The character's name")
        if match(name, (each.name for each in self.state.characters.values())) is None:
            line = line_of(PlainCommand("character add", name=name, npc=npc))
            line.texts |= placing or {}
            self.add_line(line)

    def claim_name(self, name: str) -> None:
        if not name:
            raise BadInput("It has no name. Give it one, or take it out of the file.")
        if fold(name) in self._names:
            raise BadInput("Another character in this file has the same name. Rename one.")
        self._names.add(fold(name))

    def raise_troubles(self, noun: str) -> None:
        if troubles := self.transaction.troubles:
            placed = [
                (where._replace(text=", ".join(filter(None, (self._file, where.text)))), error)
                for where, error in troubles
            ]
            raise as_one_error(placed, [f"Nothing was imported. Mend {counted(len(troubles), noun)}."])


def run_import(
    campaign: OpenCampaign,
    bring_in: Callable[[Importing], None],
    *,
    file: str,
    kind: str,
    noun: str,
    dry_run: bool,
    again: bool,
) -> Imported:
    """Nothing is written unless every row or character went in."""
    with transaction(campaign, dry_run=dry_run) as pending:
        work = Importing(pending, file, kind, set() if again else set(pending.sources()))
        bring_in(work)
        pending.settle()
        work.take_stock()
        work.raise_troubles(noun)
        summary = Summary.of(pending, work.warnings, dry_run)
        return Imported(summary, noun, work.imported, work.skipped, work.left_out)
