"""Deciding every entry again from its recorded dice, and comparing with what was recorded."""

from collections.abc import Iterator
from typing import NamedTuple

from typing_extensions import TypedDict

from ledger.kernel.state import State
from ledger.story.deciding import Outcome, decide_again, same_outcome
from ledger.story.entry import Entry
from ledger.story.replay import Desk
from ledger.views.differences import contrast, heading
from ledger.views.steps import walk
from ledger.views.vantage import Vantage


class Finding(TypedDict):
    entry: int
    date: str
    title: str
    played: list[str]
    now: list[str]
    accepted_by: int | None


class Overruling(TypedDict):
    entry: int
    date: str
    title: str
    reason: str
    rules: dict[str, str]


class Audit(TypedDict):
    ok: bool
    entries: int
    differences: list[Finding]  # those that nobody has accepted
    accepted: list[Finding]
    failed_checks: list[Finding]
    overruled: list[Overruling]


class Redecided(NamedTuple):
    entry: Entry
    outcome: Outcome  # what the rules now make of it
    before: State | None  # set where the two differ
    state: State  # after the entry as it was played


def decided_again(vantage: Vantage) -> Iterator[Redecided]:
    desk = Desk(State())
    for entry in vantage.entries():
        outcome = decide_again(desk, entry)
        if same_outcome(outcome, entry):
            before = None
            desk.accept(entry)
        else:
            before = desk.settled()
            desk.discard()
            desk.follow(entry)
        yield Redecided(entry, outcome, before, desk.state)
        desk.state.clamped.clear()
        desk.trim()


def audit(vantage: Vantage) -> Audit:
    report = Audit(ok=True, entries=0, differences=[], accepted=[], failed_checks=[], overruled=[])
    private = (
        {coming.entry.number for coming, _ in walk(vantage) if coming.private} if vantage.player else set()
    )
    for entry, outcome, before, state in decided_again(vantage):
        if entry.number in private:
            continue
        report["entries"] += 1
        rules = entry.working.get("overruled", {}) if '"force"' in entry.command_text else {}
        if '"force"' in entry.command_text and isinstance(outcome, Entry):
            rules |= outcome.working.get("overruled", {})
        if not rules and not before:
            continue
        date, title = state.calendar.date(state.now), heading(entry, state.session, vantage.state, state)
        if rules:
            reason, rules = (
                ("", dict.fromkeys(rules, "")) if vantage.player else (entry.order["force"], rules)
            )
            report["overruled"].append(
                Overruling(entry=entry.number, date=date, title=title, reason=reason, rules=rules)
            )
        if before:
            played, now = ([], []) if vantage.player else contrast(entry, outcome, before)
            by = vantage.story.accepted.get(entry.number)
            now += [] if vantage.player else state.clamped
            finding = Finding(
                entry=entry.number, date=date, title=title, played=played, now=now, accepted_by=by
            )
            report["ok"] &= by is not None
            report["failed_checks" if entry.kind == "check" else "accepted" if by else "differences"].append(
                finding
            )
    return report
