"""What every import shares: one transaction, nothing recorded twice, and every trouble reported together."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ledger.app.imports.earlier import Earlier
from ledger.app.imports.values import character_of, is_a_name, values_of_line
from ledger.app.receipts import Summary, warnings_of
from ledger.base.documents import read_document
from ledger.base.errors import BadInput, Refused
from ledger.base.files import fingerprint
from ledger.base.names import fold
from ledger.base.results import Result, present
from ledger.base.texts import read_name
from ledger.base.wording import counted, listed
from ledger.model import registry
from ledger.model.commands import Typed
from ledger.model.importers import Importer, PlainCommand
from ledger.model.params import params_of
from ledger.model.sheets import require_game
from ledger.model.state import State
from ledger.store.index.open_campaign import OpenCampaign
from ledger.syntax.line import Line
from ledger.write.call import Call
from ledger.write.corrections import Correcting
from ledger.write.replies import PromptReplies
from ledger.write.requests import Request
from ledger.write.transaction import Transaction, transaction
from ledger.write.troubles import Where, as_one_error


@dataclass(frozen=True)
class Imported(Result):
    summary: Summary
    noun: str
    imported: int
    skipped: int  # rows or characters that an earlier import brought in
    corrected: list[int]  # the entries of edited rows
    left_out: list[str]
    taken: Sequence[str] = ()  # an import's own account of itself

    @property
    def remarks(self) -> list[str]:
        if self.taken:
            return list(self.taken)
        said = []
        if self.corrected:
            entries = listed(f"#{number}" for number in self.corrected)
            said.append(f"{'Would correct' if self.summary.dry_run else 'Corrected'} {entries}.")
        if self.skipped:
            way = "" if self.imported or self.corrected else " To record them a second time, add --again."
            way = way.replace("them", "it") if self.skipped == 1 else way
            said.append(f"Skipped {counted(self.skipped, self.noun)} imported before.{way}")
        return said

    def data(self) -> object:
        counts = {name: getattr(self, name) for name in ("imported", "skipped", "corrected", "left_out")}
        return vars(self.summary) | counts | present(taken=self.taken)


def line_of(command: PlainCommand) -> Line:
    return Line.of(registry.command_class(command.name), command.values)


class Importing:
    """An import under way. A game sees it as an `Import`."""

    def __init__(self, work: Transaction, kind: str, *, again: bool) -> None:
        self.transaction, self._kind, self._again = work, kind, again
        self.earlier = Earlier(work.snapshot, kind)
        sources = () if again else self.earlier.sources.values()
        self._known = {source.partition("/")[0] for source in sources}
        self._latest = {source.partition("/")[2]: source for source in sources if "/" in source}
        self.corrected: list[int] = []
        self.imported = self.skipped = 0
        self.left_out: list[str] = []
        self.warnings: list[str] = []
        self._names: set[str] = set()

    @property
    def state(self) -> State:
        return self.transaction.names

    def source(self, *values: object, of: object = None) -> str:
        subject = "" if of is None else fingerprint("", json.dumps(of)).replace(":", "/")
        return fingerprint(self._kind, json.dumps(values, sort_keys=True)) + subject

    def has(self, source: str) -> bool:
        content, _, subject = source.partition("/")
        return content in self._known and (not subject or self._latest.get(subject, source) == source)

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
        line = line_of(command)
        if source and not self._again and (sheet := self.earlier.sheet(line)):
            if dropped := sorted(sheet.values.keys() - values_of_line(line).keys()):
                name, kept = character_of(line), listed(dropped).replace(".", " ")
                self.left_out.append(f"What {name} no longer has in the file stays on the sheet: {kept}")
            if sheet.entry in self.earlier.order.voided:
                self.warnings.append(
                    f"You voided #{sheet.entry}, so its values are not set again. For them, add --again."
                )
            line = self.earlier.only_changes(line, sheet)
        self.add_line(line, source)

    def _present_name(self, name: str) -> str:
        """The file does not know that the GM has renamed someone."""
        who = None if is_a_name(name, self.state) else self.earlier.names.get(fold(name))
        return name if who is None else self.state.name(who)

    def _renamed(self, line: Line) -> Line:
        people = (param.name for param in params_of(line.model) if param.kind in (Typed.WHO, Typed.OWNER))
        names = {name: [*map(self._present_name, line.texts[name])] for name in people if name in line.texts}
        return Line(line.model, line.texts | names)

    def add_line(self, line: Line, source: str = "", where: Where | None = None) -> None:
        self.transaction.add(self.transaction.read(self._renamed(line), source), where=where)
        self.take_stock()

    def correct(self, requests: Sequence[tuple[Request, Where]], place: str) -> None:
        """As one correction, so that what follows is rechecked once. The first says whether to keep or recompute."""
        correcting, replies = self.transaction.correction(Correcting, of_a_file=True), PromptReplies()
        for request, where in requests:
            with self.at(where.text, where.order):
                correcting.add(request, replies)
                correcting.edits[-1].where = where
        with self.at(place):
            if correcting.edits:
                self.transaction.write_correction(correcting, replies)
        self.transaction.troubles += correcting.troubles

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
            trial.add(trial.read(self._renamed(line_of(command))))
        except (BadInput, Refused) as error:
            return error.message
        return next(iter(trial.recorded[-1].entry.working.warnings), None)

    def ensure_character(self, name: str, npc: bool, placing: dict[str, list[str]] | None = None) -> None:
        name = self._present_name(read_name(name, "The character's name"))
        if not is_a_name(name, self.state):
            line = line_of(PlainCommand("character add", name=name, npc=npc))
            line.texts |= placing or {}
            self.add_line(line)

    def claim_name(self, name: str) -> None:
        if not name:
            raise BadInput("It has no name. Give it one, or take it out of the file.")
        if fold(name) in self._names:
            raise BadInput("Another character in this file has the same name. Rename one.")
        self._names.add(fold(name))

    def finish(self, file: Path, noun: str, *, dry_run: bool) -> Imported:
        """Nothing is written unless every row or character went in."""
        self.transaction.settle()
        self.take_stock()
        if troubles := self.transaction.troubles:
            placed = [
                (where._replace(text=", ".join(filter(None, (str(file), where.text)))), error)
                for where, error in troubles
            ]
            raise as_one_error(placed, [f"Nothing was imported. Mend {counted(len(troubles), noun)}."])
        summary = Summary.of(self.transaction, self.warnings, dry_run)
        return Imported(summary, noun, self.imported, self.skipped, self.corrected, self.left_out)


def import_document(importer: Importer, campaign: OpenCampaign, call: Call) -> Imported:
    """Run a game's importer on its JSON or YAML file."""
    document, name = read_document(importer.source, importer.encoding), importer.stored_name
    plug_ins = registry.survey()[0]
    game = next(game for game in plug_ins if plug_ins[game].topics.find(name) is type(importer))
    with transaction(campaign, call, dry_run=importer.dry_run) as pending:
        work = Importing(pending, name.removeprefix("import "), again=importer.again)
        require_game(work.state, game)
        with work.at(""):
            importer.bring_in(document, work)
        return work.finish(importer.source, importer.noun, dry_run=importer.dry_run)
