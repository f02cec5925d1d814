"""The briefing before a session, and threads."""

from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.notes import marked
from cli.terminal.display.parts import Grid, Parts, indented, inset, section, text
from cli.terminal.display.sessions import story
from ledger.base.markdown import BRIEF
from ledger.base.wording import listed
from ledger.model.views import with_mark
from ledger.read.fights import FighterView, FightView
from ledger.read.threads import Threads, ThreadView
from ledger.read.tonight import Briefing
from ledger.syntax.advice import advice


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


def _fighter(fighter: FighterView) -> tuple[object, ...]:
    style = "bold" if fighter.turn else "dim" if fighter.done or fighter.out else ""
    mark = "now" if fighter.turn else "out" if fighter.out else "done" * fighter.done
    sheet = (f"{each.label} {each.tally if each.track else each.text}" for each in fighter.headlines)
    name = fighter.name + " (secret)" * fighter.secret
    return tuple(
        text((each, style)) for each in (mark, name, " · ".join(filter(None, [fighter.note, *sheet])))
    )


def _fight(fight: FightView) -> Parts:
    onward = advice(each for each in (fight.next, fight.end) if each)
    yield from section(
        f"{fight.title}, round {fight.round}",
        indented(Grid(map(_fighter, fight.order))),
        *(inset(line, "dim") for line in onward.splitlines()),
    )


@display.register
def _briefing(found: Briefing) -> Parts:
    yield text((found.campaign, "bold"), *(f" · {fact}" for fact in (found.group, found.date) if fact))
    if found.sky:
        yield text((" · ".join(found.sky), "dim"))
    if found.where:
        here = listed(with_mark(each.name, each.known_to) for each in found.here)
        yield text(f"At {', in '.join(found.where)}.", f" Here: {here}." * bool(here))
    for fight in found.fights:
        if fight.round:
            yield from _fight(fight)
    title = "So far" if found.last_session is None else f"Last time (session {found.last_session})"
    yield from section(title, *story(found.last_time, BRIEF))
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
