"""Audits, and how the dice have fallen."""

from cli.terminal.display import display
from cli.terminal.display.entries import contrasts
from cli.terminal.display.parts import Grid, Parts, bold, inset, text
from ledger.base.wording import entries
from ledger.read.audit import AuditReport
from ledger.read.spread import Spread, Spreads


@display.register
def _audit(audit: AuditReport) -> Parts:
    groups = (
        ("Differences that nobody has accepted", audit.differences),
        ("Checks that no longer hold", audit.failed_checks),
        ("Accepted differences", audit.accepted),
    )
    for title, findings in groups:
        if findings:
            yield bold(title)
        for each in findings:
            accepted = f" (accepted by #{each.accepted_by})" if each.accepted_by else ""
            yield from contrasts(f"#{each.entry}, {each.date}, {each.title}{accepted}", each.played, each.now)
    if audit.overruled:
        yield bold("Overruled rules")
    for forced in audit.overruled:
        yield inset(f"#{forced.entry}, {forced.date}, {forced.title}: {forced.reason}")
        yield from (inset(f"{rule}: {message}", "dim", 4) for rule, message in forced.rules.items())
    remedy = "amend N --recompute takes a new result, and amend N --keep accepts the old."
    decided = f"Decided {entries(audit.entries)} again from the recorded dice."
    yield text(f"{decided} {'Nothing is unaccounted for.' if audit.ok else remedy}")


def _spread(die: Spread) -> tuple[object, ...]:
    most, who = max(die.counts.values()), die.character or "GM"
    picture = "".join("·▁▂▃▄▅▆▇█"[-(-count * 8 // most)] for count in die.counts.values())
    verdict = die.verdict + ("" if die.p_value is None else f" (p = {die.p_value:.3f})")
    return who, f"d{die.sides}", die.source, die.rolls, f"{die.mean:.1f}", text((picture, "cyan")), verdict


@display.register
def _dice(found: Spreads) -> Parts:
    header = ["who", "die", "source", "rolls", "mean", "low → high", ""]
    rows = list(map(_spread, found.spreads))
    yield Grid(rows, header, right=[3, 4]) if rows else text("No dice have been recorded yet.")
