"""The briefing before a session, and threads."""

from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.parts import Grid, Parts, indented, inset, section, text
from cli.terminal.display.sessions import marked, story
from ledger.base.wording import listed
from ledger.read.threads import Threads, ThreadView
from ledger.read.tonight import Briefing


def _thread(thread: ThreadView) -> tuple[object, ...]:
    about = f" · {listed(thread.about)}" * bool(thread.about) + f" · closed {thread.closed}" * (
        not thread.open
    )
    latest = f"\n{thread.latest}" if thread.latest else ""
    return thread.opened, text(thread.name, about, marked(thread.known_to), (latest, "dim"))


@display.register
def _threads(found: Threads) -> Parts:
    rows = list(map(_thread, found.threads))
    yield Grid(rows) if rows else text("No thread is open. Open one with: thread open NAME")


@display.register
def _briefing(found: Briefing) -> Parts:
    yield text((found.campaign, "bold"), *(f" · {fact}" for fact in (found.group, found.date) if fact))
    if found.sky:
        yield text((" · ".join(found.sky), "dim"))
    title = "So far" if found.last_session is None else f"Last time (session {found.last_session})"
    yield from section(title, *story(found.last_time))
    if found.due:
        yield from ("", *due_list(found.due))
    yield from section("At the table", *map(inset, found.games))
    if found.threads:
        yield from section("Open threads", indented(Grid(map(_thread, found.threads))))
    secrets = (
        text(f"{secret.character}: " if secret.character else "", secret.name, marked(secret.known_to))
        for secret in found.secrets
    )
    yield from section("Not to be read aloud", *map(indented, secrets))
