"""The sessions, and recaps."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from cli import terminal
from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.entries import change_lines
from cli.terminal.display.parts import Grid, indented, text
from ledger.model.timeline import MAIN
from ledger.model.views import secrecy_mark
from ledger.read.changes import by_owner
from ledger.read.recounting import Beat, Recaps, Recounted
from ledger.read.sessions import Sessions, SessionView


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


def marked(known_to: list[str] | None) -> tuple[str, str]:
    return "" if known_to is None else f" ({secrecy_mark(known_to)})", "yellow"


def story(beats: Sequence[Beat]) -> list[RenderableType]:
    rows: list[tuple[Text, Text]] = []
    date = None
    for beat in beats:
        told = text(
            beat.text,
            marked(beat.known_to),
            (f"  #{beat.entry}", "dim"),
            *((f"\n{line}", "dim") for line in by_owner(beat.changes)),
        )
        told += text(
            (f"\n{beat.note}" if beat.note else "", "italic"),
            (f"\nFor the GM: {beat.gm_note}" if beat.gm_note else "", "yellow"),
        )
        if beat.days_later > 1 and rows:
            rows.append((text(), text((f"{beat.days_later:,} days later", "dim"))))
        rows.append((text(beat.date if beat.date != date else ""), told))
        date = beat.date
    return [Grid(rows)] if rows else []


def _session_recap(recap: Recounted) -> list[RenderableType]:
    facts = [
        recap.group != MAIN and recap.group,
        _dates(recap),
        recap.played and f"played {recap.played}",
        recap.open and "under way",
    ]
    parts: list[RenderableType] = [
        text((f"Session {recap.session}", "bold"), *(f" · {each}" for each in facts if each))
    ]
    parts += [text(recap.company)] if recap.company else []
    if recap.before or recap.changes_before:
        parts += [
            "",
            text(("Beforehand", "bold")),
            *map(indented, story(recap.before)),
            *change_lines(recap.changes_before),
        ]
    if recap.story:
        parts += ["", text(("What happened", "bold")), *map(indented, story(recap.story))]
    parts += [
        "",
        text(("What changed", "bold")),
        *(change_lines(recap.changes) or [indented(text("No sheet changed."))]),
    ]
    return parts + (["", *due_list(recap.due)] if recap.due else [])


@display.register
def _sessions(found: Sessions) -> None:
    terminal.show(_session_list(found.sessions))


@display.register
def _recap(recap: Recounted) -> None:
    terminal.show(*_session_recap(recap))


@display.register
def _recaps(found: Recaps) -> None:
    terminal.show(*[part for each in found.sessions for part in ("", *_session_recap(each))][1:])
