"""Recording one line, and telling the GM what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ledger.base.actions import Action
from ledger.base.results import Result
from ledger.core.secrets import Reveal
from ledger.model.due import due_here
from ledger.model.state import State
from ledger.read.changes import ValueChange, net_changes
from ledger.read.differences import DifferenceView, difference_views
from ledger.read.due import DueView, due_view
from ledger.read.entries import EntryView, Teller
from ledger.store.index.open_campaign import OpenCampaign
from ledger.story.titles import title_of
from ledger.syntax.advice import advice
from ledger.syntax.line import Line
from ledger.write.call import Call
from ledger.write.recorded import NeedsDecision, Recorded
from ledger.write.transaction import Transaction, transaction


@dataclass
class Receipt(Result):
    number: int  # of the row, which for an amendment is not the entry's
    view: EntryView
    differences: list[DifferenceView] | None = None
    net_changes: list[ValueChange] | None = None
    rows: range | None = None  # what an undo or redo acted on
    subject: str = ""  # the title of the first of those, or of what was revealed
    rolls: list["Receipt"] = field(default_factory=list)  # made on the way by --roll
    others: list["Receipt"] = field(default_factory=list)  # the earlier rows of the same correction
    dry_run: bool = False
    preview: bool = False
    seal: str | None = None
    file: str | None = None

    @classmethod
    def of(cls, recorded: Recorded, after: State) -> "Receipt":
        view = Teller(after).view(recorded.entry, recorded.moment, recorded.session, recorded.deltas)
        receipt = cls(recorded.number, view, rows=recorded.rows)
        if recorded.net:
            before, then = recorded.net
            receipt.net_changes = net_changes(before, then)
            if recorded.correction:
                receipt.differences = difference_views(recorded.correction, before)
            if recorded.subject:
                receipt.subject = title_of(recorded.subject, max(before.session, then.session), before, then)
        return receipt

    @classmethod
    def of_batch(cls, rows: Sequence[Recorded], after: State) -> "Receipt":
        *earlier, receipt = (cls.of(each, after) for each in rows)
        (receipt.others if rows[-1].correction else receipt.rolls).extend(earlier)
        return receipt

    @classmethod
    def of_preview(cls, decision: NeedsDecision) -> "Receipt":
        return replace(cls.of_batch(decision.rows, decision.correction.state), preview=True)

    @property
    def amends(self) -> int | None:
        return self.view.number if self.view.number != self.number else None

    @property
    def overdue(self) -> list[DueView]:
        """What has fallen due, if the entry moved the clock."""
        state, command = self.view.teller.names, self.view.entry.command
        moves_clock = (command.moves_time() or command.regroups) and not command.starts_campaign
        if self.dry_run or self.preview or not moves_clock:
            return []
        return [due_view(due, state) for due in due_here(state) if due.at is not None and due.at <= state.now]

    def data(self) -> object:
        said: dict[str, object] = {**self.view.data(), "entry": self.number}
        if self.differences is not None:
            said["differences"] = self.differences
        if self.net_changes is not None:
            said["net_changes"] = self.net_changes
        if self.rows:
            said |= {"entries": [self.rows[0], self.rows[-1]], "subject": self.subject}
        extras = ("amends", "rolls", "others", "dry_run", "preview", "seal", "file")
        return said | {key: value for key in extras if (value := getattr(self, key))}


def record(campaign: OpenCampaign, line: Line, call: Call) -> Receipt:
    dry_run = line.switch("dry_run")
    with transaction(campaign, call, dry_run=dry_run, tracks=True) as work:
        work.add(replace(work.read(line), **call.proposed._asdict()), call.replies)
        receipt = Receipt.of_batch(work.recorded, work.names)
        if isinstance(command := receipt.view.entry.command, Reveal):
            receipt.subject = title_of(work.entry_numbered(command.entry), work.names.session, work.names)
    receipt.dry_run = dry_run
    if receipt.view.entry.session_edge == "end" and not dry_run:
        receipt.seal = work.pending.head().seal
    return receipt


@dataclass
class Summary(Result):
    """What a script or an import came to."""

    entry: int
    entries: tuple[int, int]  # the first and the last; the last is lower if there are none
    date: str
    warnings: list[str]
    net_changes: list[ValueChange]
    dry_run: bool

    @classmethod
    def of(cls, work: Transaction, warnings: list[str], dry_run: bool) -> "Summary":
        latest = work.snapshot
        state, last = latest.state, latest.head.number
        changes = net_changes(work.before, state)
        return cls(last, (work.first, last), state.calendar.date(state.now), warnings, changes, dry_run)


class Advised(str):
    """A warning with its remedies in the terminal's words. The screen draws the two apart."""

    bare: str
    remedies: list[Action]


def warnings_of(recorded: Recorded) -> list[str]:
    if not (working := recorded.entry.working).warnings:
        return []
    place = f" ({recorded.where.text})" if recorded.where else ""
    *earlier, last = (f"#{recorded.number}: {text}" for text in working.warnings)
    advised = Advised(f"{last} {advice(working.remedies)}".rstrip() + place)
    advised.bare, advised.remedies = last + place, working.remedies
    return [*(text + place for text in earlier), advised]
