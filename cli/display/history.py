"""The past: the log, why a value is what it is, recaps and audits."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import Console, ConsoleOptions, RenderableType
from rich.text import Text

from cli.display.entries import answer_lines, change_lines, contrasts, in_brief, in_full
from cli.display.parts import Grid, indented, text
from cli.display.sheets import due_list
from ledger.views.audit import Audit
from ledger.views.entries import EntryView, when
from ledger.views.paths import shown
from ledger.views.sessions import Recap, SessionView
from ledger.views.spread import Spread
from ledger.wording import counted


class Log:
    """Laid out by hand, since a Rich table of ten thousand entries takes many seconds."""

    def __init__(self, views: Sequence[EntryView]) -> None:
        self._views = views

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        number_width = max(len(str(view["entry"])) for view in self._views) + 1
        date_width = max(len(when(view)) for view in self._views)
        for view in self._views:
            if view["kind"] == "session start" and view is not self._views[0]:
                yield Text()
            for margin, line in in_brief(view, number_width, date_width):
                room = max(20, options.max_width - len(margin))
                fits = line.cell_len <= room and "\n" not in line.plain
                for index, piece in enumerate([line] if fits else line.wrap(console, room, overflow="fold")):
                    yield text((" " * len(margin) if index else margin, "dim")) + piece


def one_entry(view: EntryView) -> list[RenderableType]:
    facts = [
        ("Command", view["command"]),
        ("Session", view["session"]),
        ("Recorded", view["recorded"]),
        ("Hash", view.get("hash")),
    ]
    parts = [
        *in_full(view),
        "",
        indented(Grid((text((name, "dim")), value) for name, value in facts if value is not None)),
    ]
    for earlier in reversed(view.get("earlier_versions", ())):
        parts += ["", *in_full(earlier)]
    return parts


def _step(before: Any, after: Any) -> str:
    numbers = type(after) is int and (type(before) is int or before is None)
    return f"{after - (before or 0):+}" if numbers else ""


def reasons(title: str, views: Sequence[EntryView]) -> list[RenderableType]:

    if not views:
        return [text((title, "bold")), indented(text("No entry has changed it."))]
    brief = all(len(shown(view["after"])) <= 12 for view in views)
    rows = []
    for view in views:
        details = [] if brief else [f"Now: {shown(view['after'])}"]
        details += [*answer_lines(view), *([f"Note: {view['note']}"] if view["note"] else [])]
        details += [f"Overruled: {view['force']}"] if view["overruled"] else []
        what = text(view["title"], *((f"\n{line}", "dim") for line in details))
        totals = (_step(view["before"], view["after"]), text((shown(view["after"]), "bold"))) if brief else ()
        rows.append((f"#{view['entry']}", when(view), *totals, what))
    header = ["entry", "date", *(["change", "total"] if brief else []), ""]
    return [text((title, "bold")), indented(Grid(rows, header, right=[0, 2, 3] if brief else [0]))]


def _dates(session: SessionView) -> str:
    return session["start"] + ("" if session["start"] == session["end"] else f" to {session['end']}")


def session_list(sessions: Sequence[SessionView]) -> RenderableType:
    if not sessions:
        return text("No session has been played yet. Start one with: campaign session start")
    rows = [
        (each["session"], each["played"] or "", each["entries"], _dates(each) + " (under way)" * each["open"])
        for each in sessions
    ]
    return Grid(rows, ["session", "played", "entries", "in the world"], right=[0, 2])


def session_recap(recap: Recap) -> list[RenderableType]:
    facts = [_dates(recap), recap["played"] and f"played {recap['played']}", recap["open"] and "under way"]
    parts: list[RenderableType] = [
        text((f"Session {recap['session']}", "bold"), *(f" · {each}" for each in facts if each))
    ]
    parts += change_lines(recap["changes"]) or [indented(text("No sheet changed."))]
    if recap["notes"]:
        parts += [
            "",
            text(("Notes", "bold")),
            indented(Grid((f"#{each['entry']}", each["text"]) for each in recap["notes"])),
        ]
    return parts + (["", *due_list(recap["due"])] if recap["due"] else [])


def audit_report(audit: Audit) -> list[RenderableType]:
    parts: list[RenderableType] = []
    groups = (
        ("Differences that nobody has accepted", audit["differences"]),
        ("Checks that no longer hold", audit["failed_checks"]),
        ("Accepted differences", audit["accepted"]),
    )
    for title, findings in groups:
        parts += [text((title, "bold"))] if findings else []
        for each in findings:
            accepted = f" (accepted by #{each['accepted_by']})" if each["accepted_by"] else ""
            parts += contrasts(
                f"#{each['entry']}, {each['date']}, {each['title']}{accepted}", each["played"], each["now"]
            )
    parts += [text(("Overruled rules", "bold"))] if audit["overruled"] else []
    for forced in audit["overruled"]:
        parts.append(
            indented(text(f"#{forced['entry']}, {forced['date']}, {forced['title']}: {forced['reason']}"))
        )
        parts += [
            indented(text((f"{rule}: {message}", "dim")), 4) for rule, message in forced["rules"].items()
        ]
    verdict = (
        "Nothing is unaccounted for."
        if audit["ok"]
        else "amend N --recompute takes a new result, and amend N --keep accepts the old."
    )
    return [
        *parts,
        text(
            f"Decided {counted(audit['entries'], 'entry', 'entries')} again from the recorded dice. {verdict}"
        ),
    ]


def dice_report(spreads: Sequence[Spread]) -> RenderableType:
    if not spreads:
        return text("No dice have been recorded yet.")
    rows = []
    for each in spreads:
        most = max(each["counts"].values())
        picture = "".join("·▁▂▃▄▅▆▇█"[-(-count * 8 // most)] for count in each["counts"].values())
        verdict = each["verdict"] + ("" if each["p_value"] is None else f" (p = {each['p_value']:.3f})")
        rows.append(
            (
                each["character"] or "GM",
                f"d{each['sides']}",
                each["source"],
                each["rolls"],
                f"{each['mean']:.1f}",
                text((picture, "cyan")),
                verdict,
            )
        )
    return Grid(rows, ["who", "die", "source", "rolls", "mean", "low → high", ""], right=[3, 4])
