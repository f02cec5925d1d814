"""Audits, and how the dice have fallen."""

from collections.abc import Sequence

from rich.console import RenderableType

from cli import terminal
from cli.terminal.display import display
from cli.terminal.display.entries import contrasts
from cli.terminal.display.parts import Grid, indented, text
from ledger.base.wording import counted
from ledger.read.audit import AuditReport
from ledger.read.spread import Spread, Spreads


def _audit_report(audit: AuditReport) -> list[RenderableType]:
    parts: list[RenderableType] = []
    groups = (
        ("Differences that nobody has accepted", audit.differences),
        ("Checks that no longer hold", audit.failed_checks),
        ("Accepted differences", audit.accepted),
    )
    for title, findings in groups:
        parts += [text((title, "bold"))] if findings else []
        for each in findings:
            accepted = f" (accepted by #{each.accepted_by})" if each.accepted_by else ""
            parts += contrasts(f"#{each.entry}, {each.date}, {each.title}{accepted}", each.played, each.now)
    parts += [text(("Overruled rules", "bold"))] if audit.overruled else []
    for forced in audit.overruled:
        parts.append(indented(text(f"#{forced.entry}, {forced.date}, {forced.title}: {forced.reason}")))
        parts += [indented(text((f"{rule}: {message}", "dim")), 4) for rule, message in forced.rules.items()]
    verdict = (
        "Nothing is unaccounted for."
        if audit.ok
        else "amend N --recompute takes a new result, and amend N --keep accepts the old."
    )
    return [
        *parts,
        text(f"Decided {counted(audit.entries, 'entry', 'entries')} again from the recorded dice. {verdict}"),
    ]


def _dice_report(spreads: Sequence[Spread]) -> RenderableType:
    if not spreads:
        return text("No dice have been recorded yet.")
    rows = []
    for each in spreads:
        most = max(each.counts.values())
        picture = "".join("·▁▂▃▄▅▆▇█"[-(-count * 8 // most)] for count in each.counts.values())
        verdict = each.verdict + ("" if each.p_value is None else f" (p = {each.p_value:.3f})")
        rows.append(
            (
                each.character or "GM",
                f"d{each.sides}",
                each.source,
                each.rolls,
                f"{each.mean:.1f}",
                text((picture, "cyan")),
                verdict,
            )
        )
    return Grid(rows, ["who", "die", "source", "rolls", "mean", "low → high", ""], right=[3, 4])


@display.register
def _audit(report: AuditReport) -> None:
    terminal.show(*_audit_report(report))


@display.register
def _dice(found: Spreads) -> None:
    terminal.show(_dice_report(found.spreads))
