"""A session told in order, fit to read aloud."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ledger.base.actions import Action
from ledger.base.calendars import DAY
from ledger.base.errors import BadInput
from ledger.base.results import Listing, Result
from ledger.core.sessions import EndSession
from ledger.model import registry
from ledger.model.commands import CharacterName, Text, argument, option
from ledger.model.visibility import Viewer
from ledger.read.changes import ValueChange
from ledger.read.entries import EntryView, entry_views
from ledger.read.sessions import Recap, absentees, changes_over, recaps
from ledger.read.viewpoint import Reading, Viewpoint
from ledger.store.index.blocks import PlacedEntry

_STRETCH = 200  # entries that are read at a time, going back


@dataclass(frozen=True)
class Beat(Result):
    entry: int
    date: str
    days_later: int  # than the beat before
    text: str
    changes: list[ValueChange]
    note: str | None
    gm_note: str | None
    known_to: list[str] | None  # of a secret
    in_own_words: bool
    prose: str = ""  # the end of its text that is the GM's Markdown

    not_in_json = ("prose",)

    @property
    def parted(self) -> tuple[str, str]:
        return self.text.removesuffix(self.prose), self.prose


@dataclass(frozen=True)
class Recounted(Recap):
    story: list[Beat]
    before: list[Beat]  # what was entered since the session before
    changes_before: list[ValueChange]
    missed: Sequence["Recounted"] = ()  # the sessions just before it, for one who was away from them


@dataclass(frozen=True)
class SinceLast(Result):
    after_session: int | None
    story: list[Beat]
    changes: list[ValueChange]

    @property
    def heading(self) -> str:
        return f"Since session {self.after_session}" if self.after_session else "So far"


@dataclass(frozen=True)
class Recaps(Listing):
    sessions: list[Recounted]


def _beats(
    viewpoint: Viewpoint, span: range, who: int | None, *, only_notes: bool = False, missed: bool = False
) -> Iterator[Beat]:
    """For one character it is their part, and if they `missed` it, all else that they may know."""
    if not span:
        return
    history = viewpoint.history
    always = {kind for game in viewpoint.state.games for kind in registry.game(game).recounted}

    def is_bookkeeping(view: EntryView) -> bool:
        """The index says, since asking the command would load its game's code."""
        index = history.block_at(view.placed.position)
        traits = (each.traits for each in history.entries_of(index))
        kinds = (each.stored_name for each in traits if each.bookkeeping or each.opens_sheet)
        return view.entry.kind in history.piece(index, "bookkeeping", lambda: sorted({*kinds}), set[str])

    def worth_telling(view: EntryView) -> bool:
        if view.placed.notes or view.gm_note or only_notes:
            return bool(view.placed.notes or view.gm_note)
        if is_bookkeeping(view):
            return False
        is_routine = view.entry.answers and view.entry.kind not in always  # unless it changed something
        return not is_routine or any(not each.lapsed for each in view.changes)

    def concerns(placed: PlacedEntry) -> bool:
        if who is None or who in placed.involved:
            return True
        return missed and viewpoint.books_of(Viewer(who)).knows(placed, backstage=False)

    day = next((each.moment // DAY for each in viewpoint.seen(span)), 0)
    placed = filter(concerns, viewpoint.seen(span))
    placed = filter(lambda each: each.notes or each.gm_note or not only_notes, placed)
    for view in filter(worth_telling, entry_views(viewpoint, placed)):
        text = ": ".join(
            filter(None, (re.sub("^Note: ", "", re.sub("^Note on ", "On ", view.title)), view.outcome))
        )
        shown = [each for each in view.changes if not each.lapsed] if view.entry.kind in always else []
        later, day = max(0, view.moment // DAY - day), view.moment // DAY
        yield Beat(
            view.number,
            view.date,
            later,
            text,
            shown,
            view.marked_note,
            view.gm_note,
            view.known_to,
            bool(view.placed.notes),
            view.parted[1],
        )


def since_last_session(viewpoint: Viewpoint, stop: int) -> range:
    earlier = viewpoint.history.placed_over(range(stop), backward=True)
    return range(stop - sum(1 for _ in takewhile(lambda each: each.session is None, earlier)), stop)


def beats_between(viewpoint: Viewpoint, span: range, most: int) -> list[Beat]:
    """Enough to hold the latest, and the latest in the GM's own words: an import may have put thousands there."""
    found: list[Beat] = []
    for stop in range(len(span), 0, -_STRETCH):
        # Before the first session comes the making of the characters, which is no story.
        only_notes = not span.start or len(found) >= most
        found[:0] = _beats(viewpoint, span[max(0, stop - _STRETCH) : stop], None, only_notes=only_notes)
        if sum(each.in_own_words for each in found) >= most:
            break
    return found


def noted_in(viewpoint: Viewpoint, session: int) -> list[Beat]:
    """The entries on which the GM has written something."""
    return list(_beats(viewpoint, viewpoint.history.session_span(session), None, only_notes=True))


def latest_session(viewpoint: Viewpoint) -> int | None:
    return next((each.session for each in viewpoint.seen(backward=True) if each.session is not None), None)


def recounted(viewpoint: Viewpoint, session: int, character: str | None = None) -> Recounted | None:
    span = viewpoint.history.session_span(session)
    span = range(span.start, min(span.stop, viewpoint.positions.stop))
    if not (recap := next(iter(recaps(viewpoint, span)), None)):
        return None
    who = viewpoint.character(character).id if character else None
    between = since_last_session(viewpoint, span.start)
    earlier = changes_over(viewpoint, between, recap.group) if between and between.start else []
    missed = who in absentees(viewpoint, viewpoint.seen(span))
    story = list(_beats(viewpoint, span, who, missed=missed))
    if who:
        told = {beat.entry for beat in story}
        recap = replace(
            recap,
            missed_by=viewpoint.state.name(who) if missed else None,
            notes=[each for each in recap.notes if each.entry in told],
            changes=[change for change in recap.changes if change.owner == who],
            due=[due for due in recap.due if due.who == who],
        )
    return Recounted(
        **vars(recap),
        story=story,
        before=list(_beats(viewpoint, between, who, only_notes=not between.start, missed=missed)),
        changes_before=[change for change in earlier if who in (None, change.owner)],
    )


def _with_missed(viewpoint: Viewpoint, latest: Recounted, character: str | None) -> Recounted:
    """A player who is away, or has only just come back, hears all since they last played."""
    if not (character or viewpoint.viewer.who) or not (latest.missed_by or latest.open):
        return latest
    earlier = (recounted(viewpoint, number, character) for number in range(latest.session - 1, 0, -1))
    missed = takewhile(lambda each: each.missed_by, filter(None, earlier))
    return replace(latest, missed=list(missed)[::-1])


def since_last(viewpoint: Viewpoint, character: str | None = None) -> SinceLast:
    """All that was entered after the last session that the viewer saw end."""
    who = viewpoint.character(character).id if character else None
    end = next((each for each in viewpoint.seen(backward=True) if each.kind == EndSession.stored_name), None)
    span = range(end.position + 1 if end else 1, viewpoint.positions.stop)
    changes = changes_over(viewpoint, span, viewpoint.state.timeline.group) if span else []
    own = [change for change in changes if who in (None, change.owner)]
    return SinceLast(end.session if end else None, list(_beats(viewpoint, span, who)), own)


class RecapSession(Reading, name="recap"):
    """Tell a session in order, with what led up to it, then its net changes and what was due next.

    With --character or --seen-by, one whose player was absent hears all that they missed and may know.
    """

    example = "recap 3 --player"
    session: Text | None = argument("A session, or a range such as 2-4. Otherwise the latest.", None)
    character: CharacterName | None = option("Only this character's part.", None)
    since_last: bool = option("All that was entered after the last session ended.", False)

    def read(self, viewpoint: Viewpoint) -> Result:
        if self.since_last:
            if self.session:
                raise BadInput("A session's number and --since-last cannot be used together. Choose one.")
            return since_last(viewpoint, self.character)
        latest = latest_session(viewpoint)
        found = re.fullmatch(
            r"(?:session:)?([-+]?\d{1,12})(?:\s*[-–]\s*(\d{1,12}))?", self.session or str(latest or 0)
        )
        if not found:
            raise BadInput("recap takes a session's number, or a range such as 2-4.")
        first = int(found[1])
        numbers = range(first, min(int(found[2] or first), latest or 0) + 1)
        told = [each for number in numbers if (each := recounted(viewpoint, number, self.character))]
        if not told:
            missing = (
                f"There is no session {self.session}" if self.session else "No session has been played yet"
            )
            raise BadInput(f"{missing}.").offering(Action("See the sessions", "session list"))
        if not self.session:
            return _with_missed(viewpoint, told[0], self.character)
        return Recaps(told) if found[2] else told[0]
