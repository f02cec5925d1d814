"""The sessions, and recaps."""

from collections.abc import Sequence

from rich.console import RenderableType

from cli import terminal
from cli.display import display
from cli.display.due import due_list
from cli.display.entries import change_lines
from cli.display.parts import Grid, indented, text
from ledger.model.timeline import MAIN
from ledger.queries.sessions import Recap, Sessions, SessionView


def _dates(session: SessionView) -> str:
    return session.start + ("" if session.start == session.end else f" to {session.end}")


def _session_list(sessions: Sequence[SessionView]) -> RenderableType:
    if not sessions:
        return text("No session has been played yet. Start one with: campaign session start")
    parted = len({each.group for each in sessions}) > 1
    rows = [
        (
            each.session,
            each.played or "",
            each.entries,
            _dates(each) + f" ({each.group})" * parted + " (under way)" * each.open,
        )
        for each in sessions
    ]
    return Grid(rows, ["session", "played", "entries", "in the world"], right=[0, 2])


def _session_recap(recap: Recap) -> list[RenderableType]:
    facts = [
        recap.group != MAIN and recap.group,
        _dates(recap),
        recap.played and f"played {recap.played}",
        recap.open and "under way",
    ]
    parts: list[RenderableType] = [
        text((f"Session {recap.session}", "bold"), *(f" · {each}" for each in facts if each))
    ]
    parts += change_lines(recap.changes) or [indented(text("No sheet changed."))]
    if recap.notes:
        parts += [
            "",
            text(("Notes", "bold")),
            indented(Grid((f"#{each.entry}", each.marked) for each in recap.notes)),
        ]
    return parts + (["", *due_list(recap.due)] if recap.due else [])


@display.register
def _sessions(found: Sessions) -> None:
    terminal.show(_session_list(found.sessions))


@display.register
def _recap(recap: Recap) -> None:
    terminal.show(*_session_recap(recap))
