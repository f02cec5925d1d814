"""What time is bringing: rolls to make, limits and effects that end, timers and full clocks."""

from typing_extensions import TypedDict

from ledger import games
from ledger.calendars.calendar import time_of_day
from ledger.calendars.spans import from_now
from ledger.kernel.game import Due
from ledger.kernel.state import State
from ledger.syntax.words import join
from ledger.syntax.writing import command_words, line_words


class DueView(TypedDict):
    date: str | None
    time: str | None
    when: str
    now: bool
    character: str | None
    text: str
    roll: str | None


def scheduled(state: State) -> list[Due]:
    """What the games' hooks have waiting, rolls among it."""
    found = [
        due
        for name in ("core", *state.games)
        for hook in games.load(name).hooks("due")
        for due in hook(state)
    ]
    return [due for due in found if due.who is None or not state.characters[due.who].retired]


def all_due(state: State) -> list[Due]:
    found = scheduled(state)
    for character, part in state.parts():
        if not (character and character.retired):
            found += [
                Due(
                    each.until,
                    each.ending(state),
                    character.id if character else None,
                    None,
                    each.origin.secret,
                    each.origin.at,
                )
                for each in part.timed()
                if each.until is not None
            ]
    seen = [due for due in found if due.who is None or not state.characters[due.who].unseen]
    seen = [due for due in seen if not (due.secret and state.screened)]
    return sorted(seen, key=lambda due: state.now if due.at is None else due.at)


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
