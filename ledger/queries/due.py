"""Something that time brings, as it is told."""

from collections.abc import Iterable
from dataclasses import dataclass

from ledger.base.results import Result
from ledger.calendars.calendar import time_of_day
from ledger.calendars.spans import from_now
from ledger.model.game import Due
from ledger.model.state import State
from ledger.syntax.words import join
from ledger.syntax.writing import command_words, line_words


@dataclass(frozen=True)
class DueView(Result):
    date: str | None
    time: str | None
    when: str
    now: bool
    character: str | None
    text: str
    roll: str | None

    @property
    def dated(self) -> str:
        """The date, with its time unless that is midnight."""
        return f"{self.date} {self.time}".removesuffix(" 00:00") if self.date else ""


def due_view(due: Due, state: State) -> DueView:
    return DueView(
        date=None if due.at is None else state.calendar.date(due.at),
        time=None if due.at is None else time_of_day(due.at),
        when="now" if due.at is None else from_now(due.at, state.now),
        now=due.at is None or due.at <= state.now,
        character=None if due.who is None else state.name(due.who),
        text=due.text,
        roll=join(line_words(due.roll, *command_words(due.roll, state))) if due.roll else None,
    )


def due_views(found: Iterable[Due], state: State) -> list[DueView]:
    return [due_view(each, state) for each in found]
