"""Deciding every entry again from its recorded dice, and comparing with what was recorded."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.base.results import Result
from ledger.model.commands import option
from ledger.model.state import State
from ledger.read.differences import contrast
from ledger.read.entries import journal_entries
from ledger.read.spread import spreads
from ledger.read.viewpoint import Reading, Viewpoint
from ledger.story.decide import Outcome, decide_again, same_outcome
from ledger.story.entry import Entry
from ledger.story.titles import title_of
from ledger.story.trial import TrialState


@dataclass(frozen=True)
class Finding(Result):
    entry: int
    date: str
    title: str
    played: list[str]
    now: list[str]
    accepted_by: int | None


@dataclass(frozen=True)
class Overruling(Result):
    entry: int
    date: str
    title: str
    reason: str
    rules: dict[str, str]


@dataclass
class AuditReport(Result):
    ok: bool = True
    entries: int = 0
    differences: list[Finding] = field(default_factory=list)  # those that nobody has accepted
    accepted: list[Finding] = field(default_factory=list)
    failed_checks: list[Finding] = field(default_factory=list)
    overruled: list[Overruling] = field(default_factory=list)

    @property
    def exit_code(self) -> int:
        return 0 if self.ok else 1


class Redecided(NamedTuple):
    entry: Entry
    seen: bool
    outcome: Outcome  # what the rules now make of it
    before: State | None  # set where the two differ
    state: State  # after the entry as it was played


def decided_again(viewpoint: Viewpoint) -> Iterator[Redecided]:
    trial = TrialState(State())
    for entry, seen in journal_entries(viewpoint):
        outcome = decide_again(trial.state, entry)
        if same_outcome(outcome, entry):
            before = None
            trial.accept(entry)
        else:
            before = trial.settled()
            trial.discard()
            trial.follow(entry)
        yield Redecided(entry, seen, outcome, before, trial.state)
        trial.state.clamped.clear()
        trial.trim()


def audit(viewpoint: Viewpoint) -> AuditReport:
    report, player = AuditReport(), viewpoint.player
    for entry, seen, outcome, before, state in decided_again(viewpoint):
        report.entries += seen
        rules: dict[str, str] = {}
        if force := entry.remarks.force:
            rules = {
                **entry.working.overruled,
                **(outcome.working.overruled if isinstance(outcome, Entry) else {}),
            }
        if not seen or not (rules or before):
            continue
        title = title_of(entry, state.session, viewpoint.state, state)
        heading = entry.number, state.calendar.date(state.now), title
        if rules:
            reason, rules = ("", dict.fromkeys(rules, "")) if player else (force or "", rules)
            report.overruled.append(Overruling(*heading, reason, rules))
        if before:
            played, now = ([], []) if player else contrast(entry, outcome, before)
            by = viewpoint.history.order.accepted.get(entry.number)
            report.ok &= by is not None
            group = report.accepted if by else report.differences
            group = report.failed_checks if entry.traits.asserts else group
            group.append(Finding(*heading, played, now + ([] if player else state.clamped), by))
    return report


class Audit(Reading, name="audit"):
    """Decide every entry again from its dice, and list what differs.

    Exits 1 only for differences that nobody has accepted.
    """

    example = "audit --dice"
    spread: bool = option("Instead, show how each character's dice have fallen.", False, flag="dice")

    def read(self, viewpoint: Viewpoint) -> Result:
        return spreads(viewpoint) if self.spread else audit(viewpoint)
