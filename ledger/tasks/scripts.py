"""Running a script: all of it, or none."""

from dataclasses import dataclass, field

from ledger.base.errors import BadInput, LedgerError, Refused
from ledger.base.files import read_text
from ledger.base.progress import tracked
from ledger.base.results import Result, present
from ledger.index.open_campaign import OpenCampaign, Snapshot
from ledger.model.commands import Command, FilePath, argument, option
from ledger.queries.asking import answer, viewpoint_of
from ledger.recording.receipts import Receipt, Summary, warnings_of
from ledger.recording.transaction import Transaction, Where, transaction
from ledger.syntax.line import Line
from ledger.syntax.script import Script, parse_script
from ledger.syntax.words import join
from ledger.workspace import Task, Workspace


@dataclass(frozen=True)
class Asked(Result):
    """A line of a script that reads, with its answer at that point."""

    line: str
    answer: Result


@dataclass
class ScriptRun(Result):
    summary: Summary
    told: list[Receipt | Asked] = field(default_factory=list)  # entries only with --verbose
    file: str | None = None

    def data(self) -> object:
        log = [each for each in self.told if isinstance(each, Receipt)]
        answers = [each for each in self.told if isinstance(each, Asked)]
        return vars(self.summary) | present(file=self.file, log=log, answers=answers)


def run_script(
    campaign: OpenCampaign,
    script: Script,
    *,
    again: bool = False,
    dry_run: bool = False,
    verbose: bool = False,
) -> ScriptRun:
    warnings: list[str] = []
    told: list[Receipt | Asked] = []
    with transaction(campaign, dry_run=dry_run, tracks=verbose) as work:
        if not again and (first := work.sources().get(script.source)):
            raise Refused(
                f"This script was run already, from #{first} on. To run it twice, add --again.", "core.again"
            )

        def take_stock() -> None:
            for where, error in work.troubles:
                error.locate(where.text)
                raise error
            for recorded in work.recorded:
                warnings.extend(warnings_of(recorded))
                told.extend([Receipt.of(recorded, work.names.clone())] if verbose else ())
            work.recorded.clear()

        source = script.source
        for order, (place, words, line) in enumerate(tracked(script.lines, "Running")):
            try:
                if issubclass(line.model, Command):
                    work.add(work.read(line, source), where=Where(order, place))
                    source = ""
                    asked = None
                else:
                    asked = Asked(join(words), _answer(line, work))
            except LedgerError as error:
                work.settle()
                work.troubles.append((Where(order, place), error))
            take_stock()
            told.extend(filter(None, [asked]))
        work.settle()
        take_stock()
        return ScriptRun(Summary.of(work, warnings, dry_run), told)


def _answer(line: Line, work: Transaction) -> Result:
    latest = work.snapshot
    if not latest.state.title:
        raise BadInput("There is no campaign yet. Start one with: init NAME")
    found = answer(
        line, viewpoint_of(line, Snapshot(latest.store, latest.head, latest.basis, latest.state.clone()))
    )
    if found.exit_code:
        raise Refused(
            f"{line.model.stored_name} fails at this point. Run it by itself to see why.", "core.check"
        )
    return found


class Run(Task, name="run"):
    """Record a script of commands: all of it, or none.

    A script that begins with init makes its own journal. It may also read, as with show or odds.
    """

    example = "run session-12.play"
    short_flags = {"-v": "--verbose"}
    records = True
    script: FilePath = argument("One command a line; - reads standard input.", metavar="FILE")
    again: bool = option("Run it though it has been run before.", False)
    verbose: bool = option("Print every entry with its working.", False)
    dry_run: bool = option("Show what would happen, and record nothing.", False)

    def perform(self, workspace: Workspace, line: Line) -> Result:
        name = "standard input" if str(self.script) == "-" else str(self.script)
        script = parse_script(read_text(self.script), name)
        campaign = workspace.blank() if script.starts_campaign else workspace.campaign()
        done = run_script(campaign, script, again=self.again, dry_run=self.dry_run, verbose=self.verbose)
        if script.starts_campaign and not self.dry_run:
            done.file = str(workspace.create(campaign))
        return done
