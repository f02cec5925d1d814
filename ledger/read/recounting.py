"""A session told in order, fit to read aloud."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from ledger.base.actions import Action
from ledger.base.calendars import DAY
from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.model import registry
from ledger.model.commands import CharacterName, Text, argument, option
from ledger.read.changes import ValueChange
from ledger.read.entries import EntryView, entry_views
from ledger.read.sessions import Recap, changes_over, recaps
from ledger.read.viewpoint import Reading, Viewpoint

# The books, and not the story, unless the GM has written something on them.
_BOOKKEEPING = (
    "init",
    "game",
    "rules",
    "check",
    "session",
    "scene",
    "time",
    "party switch",
    "purse coins",
    "counter add",
)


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


@dataclass(frozen=True)
class Recounted(Recap):
    story: list[Beat]
    before: list[Beat]  # what was entered since the session before
    changes_before: list[ValueChange]


@dataclass(frozen=True)
class Recaps(Result):
    sessions: list[Recounted]

    def data(self) -> object:
        return self.sessions


def _beats(viewpoint: Viewpoint, span: range, who: int | None, *, only_notes: bool = False) -> Iterator[Beat]:
    if not span:
        return
    history = viewpoint.history
    always = {kind for game in viewpoint.state.games for kind in registry.game(game).recounted}

    def opens_sheet(view: EntryView) -> bool:
        # The index says, since asking the command would load its game's code.
        index = history.block_at(view.placed.position)
        kinds: set[str] = history.piece(
            index,
            "sheet kinds",
            lambda: sorted({each.kind for each in history.entries_of(index) if each.traits.opens_sheet}),
            set,
        )
        return view.entry.kind in kinds

    def worth_telling(view: EntryView) -> bool:
        kind = view.entry.kind
        if view.placed.notes or view.gm_note or only_notes:
            return bool(view.placed.notes or view.gm_note)
        if f"{kind} ".startswith(tuple(f"{each} " for each in _BOOKKEEPING)) or opens_sheet(view):
            return False
        # A roll that changed nothing is routine.
        return kind in always or not view.entry.answers or any(not each.lapsed for each in view.changes)

    day = next((each.moment // DAY for each in viewpoint.seen(span)), 0)
    placed = (each for each in viewpoint.seen(span) if who is None or who in each.involved)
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
        )


def since_last_session(viewpoint: Viewpoint, stop: int) -> range:
    earlier = viewpoint.history.placed_over(range(stop), backward=True)
    return range(stop - sum(1 for _ in takewhile(lambda each: each.session is None, earlier)), stop)


def beats_between(viewpoint: Viewpoint, span: range, who: int | None = None) -> list[Beat]:
    """Before the first session comes the making of the characters, which is no story."""
    return list(_beats(viewpoint, span, who, only_notes=not span.start))


def latest_session(viewpoint: Viewpoint) -> int | None:
    return next((each.session for each in viewpoint.seen(backward=True) if each.session is not None), None)


def recounted(viewpoint: Viewpoint, session: int, character: str | None = None) -> Recounted | None:
    span = viewpoint.session_span(session)
    span = range(span.start, min(span.stop, viewpoint.positions.stop))
    if not (recap := next(iter(recaps(viewpoint, span)), None)):
        return None
    who = viewpoint.character(character).id if character else None
    between = since_last_session(viewpoint, span.start)
    earlier = changes_over(viewpoint, between, recap.group) if between and between.start else []
    if who:
        own = {each.number for each in viewpoint.seen(span) if who in each.involved}
        recap = replace(
            recap,
            notes=[each for each in recap.notes if each.entry in own],
            changes=[change for change in recap.changes if change.owner == who],
            due=[due for due in recap.due if due.who == who],
        )
    return Recounted(
        **vars(recap),
        story=list(_beats(viewpoint, span, who)),
        before=beats_between(viewpoint, between, who),
        changes_before=[change for change in earlier if who in (None, change.owner)],
    )


class RecapSession(Reading, name="recap"):
    """Tell a session in order, with what led up to it, then its net changes and what was due next."""

    example = "recap 3 --player"
    session: Text | None = argument("A session, or a range such as 2-4. Otherwise the latest.", None)
    character: CharacterName | None = option("Only this character's part.", None)

    def read(self, viewpoint: Viewpoint) -> Result:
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
        return Recaps(told) if found[2] else told[0]
