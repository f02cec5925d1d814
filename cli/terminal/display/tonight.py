"""The briefing before a session, and threads."""

from collections.abc import Sequence

from rich.console import RenderableType

from cli import terminal
from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.parts import Grid, indented, text
from cli.terminal.display.sessions import marked, story
from ledger.base.wording import listed
from ledger.read.threads import Threads, ThreadView
from ledger.read.tonight import Briefing


def _threads(threads: Sequence[ThreadView]) -> RenderableType:
    def row(each: ThreadView) -> tuple[object, ...]:
        about = f" · {listed(each.about)}" * bool(each.about) + f" · closed {each.closed}" * (not each.open)
        return each.opened, text(
            each.name, about, marked(each.known_to), (f"\n{each.latest}" if each.latest else "", "dim")
        )

    return Grid(map(row, threads))


def _part(title: str, *bodies: RenderableType) -> list[RenderableType]:
    return ["", text((title, "bold")), *map(indented, bodies)] if bodies else []


@display.register
def _thread_list(found: Threads) -> None:
    terminal.show(
        _threads(found.threads)
        if found.threads
        else text("No thread is open. Open one with: thread open NAME")
    )


@display.register
def _briefing(found: Briefing) -> None:
    secrets = [
        text(f"{each.character}: " if each.character else "", each.name, marked(each.known_to))
        for each in found.secrets
    ]
    terminal.show(
        text((found.campaign, "bold"), *(f" · {each}" for each in (found.group, found.date) if each)),
        *([text((" · ".join(found.sky), "dim"))] if found.sky else []),
        *_part(
            "So far" if found.last_session is None else f"Last time (session {found.last_session})",
            *story(found.last_time),
        ),
        *(["", *due_list(found.due)] if found.due else []),
        *_part("At the table", *map(text, found.games)),
        *_part("Open threads", *([_threads(found.threads)] if found.threads else [])),
        *_part("Not to be read aloud", *secrets),
    )
