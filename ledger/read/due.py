"""Something that time brings, as it is told."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ledger.base.calendars.spans import from_now
from ledger.base.results import Result
from ledger.model.audience import EVERYONE
from ledger.model.due import due_here
from ledger.model.game import Due
from ledger.model.state import State
from ledger.model.views import with_mark
from ledger.model.visibility import confidants
from ledger.syntax.writing import typed


@dataclass(frozen=True)
class DueView(Result):
    date: str | None
    time: str | None
    when: str
    now: bool
    character: str | None
    text: str
    roll: str | None
    group: str | None = None  # of a PC, while the party is split
    known_to: list[str] | None = None  # for the GM, of a secret
    done: str | None = None  # the command that marks it as dealt with
    who: Annotated[SkipJsonSchema[int | None], Field(exclude=True)] = None

    not_in_json = ("who",)

    @property
    def dated(self) -> str:
        """The date, with its time unless that is midnight."""
        return f"{self.date} {self.time}".removesuffix(" 00:00") if self.date else ""

    @property
    def marked(self) -> str:
        return with_mark(self.text, self.known_to)


def _known_to(due: Due, state: State) -> list[str] | None:
    """For the GM, of what is not so in the players' books."""
    if not (state.books_of and state.knowledge.secrets):
        return [] if due.secret else None
    books_of = state.books_of

    def knows(who: int) -> bool:
        books = books_of(who)
        return any(each[:3] == due[:3] for each in due_here(books.by_clock_of(due.who)))

    return None if knows(EVERYONE) else [each.name for each in confidants(state) if knows(each.id)]


def due_view(due: Due, state: State) -> DueView:
    state = state.by_clock_of(due.who)
    return DueView(
        group=state.timeline.members.get(due.who or 0) if state.timeline.others else None,
        known_to=_known_to(due, state),
        date=None if due.at is None else state.calendar.date(due.at),
        time=None if due.at is None else state.calendar.time(due.at),
        when="now" if due.at is None else from_now(due.at, state.now),
        now=due.at is None or due.at <= state.now,
        character=None if due.who is None else state.name(due.who),
        who=due.who,
        text=due.text,
        roll=typed(due.roll, state) if due.roll else None,
        done=typed(due.done, state) if due.done else None,
    )


def due_views(found: Iterable[Due], state: State) -> list[DueView]:
    return [due_view(each, state) for each in found]
