"""Deciding every entry again from its recorded dice, and comparing with what was recorded."""

from collections.abc import Iterator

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


def decided_again(vantage: Vantage) -> Iterator[tuple[Entry, Outcome, State]]:
    """Each entry, what the rules now make of it, and the state after it as it was played."""
    desk = Desk(State())
    for entry in vantage.entries():
        outcome = decide_again(desk, entry)
        if same_outcome(outcome, entry):
            desk.accept(entry)
        else:
            desk.discard()
            desk.follow(entry)
        yield entry, outcome, desk.state
        desk.state.clamped.clear()
        desk.settle()


def audit(vantage: Vantage) -> Audit:
    report = Audit(ok=True, entries=0, differences=[], accepted=[], failed_checks=[], overruled=[])
    private = (
        {coming.entry.number for coming, _ in walk(vantage) if coming.private} if vantage.player else set()
    )
    for entry, outcome, state in decided_again(vantage):
        if entry.number in private:
            continue
        report["entries"] += 1
        rules = entry.working.get("overruled", {}) if '"force"' in entry.command_text else {}
        if '"force"' in entry.command_text and isinstance(outcome, Entry):
            rules |= outcome.working.get("overruled", {})
        if not rules and same_outcome(outcome, entry):
            continue
        date, title = state.calendar.date(state.now), heading(entry, state.session, vantage.state, state)
        if rules:
            reason, rules = (
                ("", dict.fromkeys(rules, "")) if vantage.player else (entry.order["force"], rules)
            )
            report["overruled"].append(
                Overruling(entry=entry.number, date=date, title=title, reason=reason, rules=rules)
            )
        if not same_outcome(outcome, entry):
            played, now = ([], []) if vantage.player else contrast(entry, outcome)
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
