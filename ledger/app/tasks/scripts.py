"""Running a script: all of it, or none."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Literal

from ledger.app import routines
from ledger.app.receipts import Receipt, Summary, warnings_of
from ledger.app.tasks.correcting import CorrectingTask, rewrite
from ledger.app.tasks.updating import Side, Versions
from ledger.app.workspace import Workspace
from ledger.base import limits
from ledger.base.errors import BadInput, LedgerError, Overrulable, Refused, no_campaign, refuse_together
from ledger.base.files import ENCODING_HELP, read_text
from ledger.base.progress import tracked
from ledger.base.results import Result, present
from ledger.model.commands import Command, FilePath, argument, option
from ledger.model.events import Answer, Drawn, Rolled
from ledger.read.asking import answer, viewpoint_of
from ledger.store.index.open_campaign import OpenCampaign
from ledger.syntax.line import Line
from ledger.syntax.script import Script, parse_script
from ledger.write.call import Call
from ledger.write.recorded import NeedsDecision
from ledger.write.transaction import Transaction, transaction
from ledger.write.troubles import Trouble, Where, as_one_error

Barred = Literal["skip", "stop"]
_BARRED = {"skip": "Skipped", "stop": "Stopped before"}
_DICE_STAND = "The ledger's dice stand: until something else is recorded, this script gets the same ones."
_IF_BARRED = (
    "Add --barred skip to leave out each barred line, or --barred stop to keep what came before the first."
)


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
    call: Call,
    *,
    again: bool = False,
    dry_run: bool = False,
    verbose: bool = False,
    barred: Barred | None = None,
) -> ScriptRun:
    warnings: list[str] = []
    told: list[Receipt | Asked] = []
    has_rolled = by_luck = False
    with (
        transaction(campaign, call, dry_run=dry_run, tracks=verbose) as work,
        _standing_dice(work, campaign, dry_run),
    ):
        if not again and not script.unread:
            _refuse_second_copy(work, script)

        def take_stock(where: Where | None) -> None:
            nonlocal has_rolled
            for recorded in work.recorded:
                has_rolled = has_rolled or any(map(_is_ledgers, recorded.entry.answers))
                recorded.where = recorded.where or where
                warnings.extend(warnings_of(recorded))
                told.extend([Receipt.of(recorded, work.names.clone())] if verbose else ())
            work.recorded.clear()

        source, troubles = script.source, work.troubles
        troubles += _unread(script)
        for order, place, text, line in tracked(script.lines, "Running"):
            asked = None
            try:
                if issubclass(line.model, Command):
                    work.add(work.read(line, source), call.replies, Where(order, place))
                    source = ""
                elif line.plays_routine:
                    for request in routines.steps_of(work, line):
                        work.add(replace(request, source=source))
                        take_stock(Where(order, place))
                        source = ""
                else:
                    asked = Asked(text, _answer(line, work))
            except (BadInput, Refused) as error:
                is_bar = isinstance(error, Overrulable) and error.rule != "core.check"
                by_luck |= is_bar and has_rolled and not troubles
                if is_bar and barred:
                    take_stock(Where(order, place))
                    warnings.append(f"{_BARRED[barred]} {place}: {error.message}")
                    if barred == "stop":
                        break
                # A check is likely to fail only because an earlier line did.
                elif not (troubles and getattr(error, "rule", "") == "core.check"):
                    troubles.append((Where(order, place), error))
            take_stock(Where(order, place))
            told.extend(filter(None, [asked]))
            if len(troubles) > limits.ERRORS or (troubles and not work.names.title):
                break
        work.settle()
        take_stock(None)
        if troubles:
            footer = [f"! {each}" for each in warnings[: limits.ERRORS]]
            footer += ["Later lines were not read."] * (len(troubles) > limits.ERRORS)
            footer += [_DICE_STAND] * (by_luck and not script.starts_campaign and not dry_run)
            footer += [_IF_BARRED] * (by_luck and not barred)
            raise as_one_error(troubles, () if isinstance(troubles[-1][1], NeedsDecision) else footer)
        return ScriptRun(Summary.of(work, warnings, dry_run), told)


def run_routine(campaign: OpenCampaign, line: Line, call: Call) -> ScriptRun:
    with transaction(campaign, call) as work:
        ending = routines.play(work, line, call.replies)
        warnings = [warning for recorded in work.recorded for warning in warnings_of(recorded)]
        return ScriptRun(Summary.of(work, [*warnings, *filter(None, [ending])], False))


@contextmanager
def _standing_dice(work: Transaction, campaign: OpenCampaign, dry_run: bool) -> Iterator[None]:
    """A script that fails has the same dice next time, or else a mishap that bars a later line would never stand."""
    if not isinstance(work.chance, SystemRandom):
        before = work.chance.getstate()
        try:
            yield
        except LedgerError:
            work.chance.setstate(before)
            raise
        return
    if campaign.path and not dry_run:
        # Players hold the head's hash as a seal, so the dice also go by when this file was last written.
        work.chance = Random(f"{campaign.latest.head.hash} {campaign.path.stat().st_ctime_ns}")
    yield


def _is_ledgers(answer: Answer) -> bool:
    return isinstance(answer, Rolled | Drawn) and answer.source == "ledger"


def _unread(script: Script) -> list[Trouble]:
    return [(Where(order, place), error) for order, place, error in script.unread]


def _refuse_second_copy(work: Transaction, script: Script) -> None:
    sources = work.sources()
    if first := next((first for source, first in sources.items() if source.endswith(script.source)), None):
        raise Refused(
            f"This script was run already, from #{first} on. To run it twice, add --again.", "core.again"
        )
    if sources and (run := Versions(work, script).copied()):
        raise Refused(
            f"This looks like a mended copy of the script that was run from #{run.batch} on. "
            "Add --update to correct what that recorded, or --again to record it a second time.",
            "core.again",
        )


def update_script(
    campaign: OpenCampaign, script: Script, call: Call, prefer: Side | None, *, dry_run: bool
) -> Result:
    with transaction(campaign, call, dry_run=dry_run, tracks=True) as work:
        if script.unread:
            raise as_one_error(_unread(script))
        for each in (each for each in script.lines if each.line.plays_routine):
            raise BadInput(
                f"{each.place}: --update cannot match --record to the entries that it played. "
                "Mend those with amend, or undo the script and run it again."
            )
        versions = Versions(work, script)
        run = versions.updated()
        source = f"{run.batch} {script.source}"
        return rewrite(work, *versions.drafts(run, prefer), call.replies, dry_run=dry_run, source=source)


def _answer(line: Line, work: Transaction) -> Result:
    latest = work.snapshot
    if not latest.state.title:
        raise no_campaign()
    latest.state = latest.state.clone()  # later lines change it
    found = answer(line, viewpoint_of(line, latest))
    if found.exit_code:
        raise Refused(
            f"{line.model.stored_name} fails at this point. Run it by itself to see why.", "core.check"
        )
    return found


class Run(CorrectingTask, name="run"):
    """Record a script of commands: all of it, or none.

    A script that begins with init makes its own journal. It may also read, as with show or odds.
    """

    example = "run session-12.play"
    short_flags = {"-v": "--verbose"}
    script: FilePath = argument("One command a line; - reads standard input.", metavar="FILE")
    again: bool = option("Run it though it has been run before.", False)
    barred: Barred | None = option(
        "Where a rule bars a line, skip it, or stop and keep what came before.", None
    )
    encoding: str | None = option(ENCODING_HELP, None)
    update: bool = option("Correct what an earlier version of it recorded.", False)
    prefer: Side | None = option("Which is right, where a changed line's entry was also corrected.", None)
    verbose: bool = option("Print every entry with its working.", False)

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        name = "standard input" if str(self.script) == "-" else str(self.script)
        script = parse_script(read_text(self.script, self.encoding), name)
        call = self.decided(call)
        if self.update:
            refuse_together(update=True, again=self.again, barred=self.barred)
            return update_script(workspace.campaign(), script, call, self.prefer, dry_run=self.dry_run)
        campaign = workspace.blank() if script.starts_campaign else workspace.campaign()
        done = run_script(
            campaign,
            script,
            call,
            again=self.again,
            dry_run=self.dry_run,
            verbose=self.verbose,
            barred=self.barred,
        )
        if script.starts_campaign and not self.dry_run:
            del script  # writing the file is when most memory is held
            done.file = str(workspace.create(campaign))
        return done
