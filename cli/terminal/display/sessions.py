"""The sessions, and recaps."""

from collections.abc import Sequence
from functools import partial

from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.entries import change_lines
from cli.terminal.display.notes import marked, noted
from cli.terminal.display.parts import Grid, Parts, indented, inset, section, text
from ledger.base.markdown import BRIEF
from ledger.base.wording import listed
from ledger.model.timeline import MAIN
from ledger.read.changes import by_owner
from ledger.read.recounting import Beat, Recaps, Recounted, SinceLast
from ledger.read.sessions import Sessions, SessionView


def _dates(session: SessionView) -> str:
    return session.start + ("" if session.start == session.end else f" to {session.end}")


@display.register
def _sessions(found: Sessions) -> Parts:
    rows = []
    for session in found.sessions:
        when = (
            _dates(session) + f" ({session.group})" * (session.group != MAIN) + " (under way)" * session.open
        )
        title = text(
            (session.title or "", "bold"), marked(session.title_known_to), "\n" * bool(session.title)
        )
        away = f" · without {listed(session.absent)}" * bool(session.absent)
        rows.append(
            (session.session, session.played or "", session.entries, title + text(when, (away, "dim")))
        )
    none = text("No session has been played yet. Start one with: campaign session start")
    yield Grid(rows, ["session", "played", "entries", "in the world"], right=[0, 2]) if rows else none


def story(beats: Sequence[Beat], most: int = 4 * BRIEF) -> Parts:
    rows: list[tuple[object, object]] = []
    date = None
    for beat in beats:
        brief, (lead, prose) = partial(noted, most=most, entry=beat.entry), beat.parted
        told = text(
            *brief(prose, lead=lead),
            marked(beat.known_to),
            (f"  #{beat.entry}", "dim"),
            *((f"\n{line}", "dim") for line in by_owner(beat.changes)),
            *(brief(beat.note, "italic", lead="\n") if beat.note else ()),
            *(brief(beat.gm_note, "yellow", lead="\nFor the GM: ") if beat.gm_note else ()),
        )
        if beat.days_later > 1 and rows:
            rows.append(("", text((f"{beat.days_later:,} days later", "dim"))))
        rows.append((beat.date if beat.date != date else "", told))
        date = beat.date
    if rows:
        yield indented(Grid(rows))


def _recap(recap: Recounted) -> Parts:
    played = recap.played and f"played {recap.played}"
    facts = (recap.group != MAIN and recap.group, _dates(recap), played, recap.open and "under way")
    heading = (recap.heading, "bold"), marked(recap.title_known_to)
    yield text(*heading, *(f" · {fact}" for fact in facts if fact))
    if recap.company:
        yield text(recap.company)
    yield from section("Beforehand", *story(recap.before), *change_lines(recap.changes_before))
    yield from section(
        f"What {recap.missed_by} missed" if recap.missed_by else "What happened", *story(recap.story)
    )
    yield from section("What changed", *(change_lines(recap.changes) or [inset("No sheet changed.")]))
    if recap.due:
        yield from ("", *due_list(recap.due))


@display.register
def _recaps(found: Recaps | Recounted) -> Parts:
    recaps = found.sessions if isinstance(found, Recaps) else [*found.missed, found]
    yield from [part for recap in recaps for part in ("", *_recap(recap))][1:]


@display.register
def _since_last(found: SinceLast) -> Parts:
    yield text((found.heading, "bold"))
    yield from story(found.story) if found.story else [inset("There is nothing to tell.")]
    yield from section("What changed", *change_lines(found.changes))
