"""The campaign and its characters as JSON, and as rows to print."""

from collections.abc import Iterator
from typing import Any

from ledger import games
from ledger.calendars.calendar import time_of_day
from ledger.calendars.spans import from_now, long_span
from ledger.kernel.holdings import Holdings
from ledger.kernel.state import Character, Part, Row, State

View = dict[str, Any]
_NESTED = (dict, list, tuple)


def _detached(value: Any) -> Any:
    """A view may share lists and dicts with the state, which the next event changes in place."""
    if type(value) is dict:
        return {key: _detached(each) if type(each) in _NESTED else each for key, each in value.items()}
    return [_detached(each) if type(each) in _NESTED else each for each in value]


def _holdings(held: Holdings, state: State) -> View:
    return {
        "counters": {name: counter.value for name, counter in held.counters.items()},
        "clocks": {
            name: {"filled": each.filled, "segments": each.segments} for name, each in held.clocks.items()
        },
        "timers": {name: state.calendar.when(timer.at) for name, timer in held.timers.items()},
    }


def parts_of(state: State, character: Character | None) -> dict[str, Part]:
    """A character's sheets, or with no character what the games keep for the table."""
    parts = character.sheets if character else state.games
    return {game: parts[game] for game in state.games if parts.get(game) is not None}


def own_view(state: State, character: Character | None, only: str | None = None) -> View:
    """Everything that a path can name. `only` spares the work of the other games."""
    view: View = (
        {"name": character.name, "npc": character.npc, "retired": character.retired} if character else {}
    )
    view |= {
        game: _detached(part.view(state))
        for game, part in parts_of(state, character).items()
        if only in (None, game)
    }
    return view | _holdings(character or state, state)


def campaign_view(state: State) -> View:
    return {
        "campaign": state.title,
        "date": state.calendar.date(state.now),
        "time": time_of_day(state.now),
        "session": state.session,
        "in_session": state.in_session,
        "games": list(state.games),
        "characters": [own_view(state, each) for each in state.characters.values() if not each.unseen],
        **own_view(state, None),
    }


def sections(state: State, character: Character | None) -> Iterator[tuple[str, list[Row]]]:
    """A sheet's rows under their headings."""
    for game, part in parts_of(state, character).items():
        if rows := part.rows(state):
            yield games.load(game).title, rows
    held = character or state
    rows = [Row(each.name, f"{each.value:,}", headline=True) for each in held.counters.values()]
    rows += [Row(each.name, "", (each.filled, each.segments), True) for each in held.clocks.values()]
    for timer in held.timers.values():
        again = f", then every {long_span(timer.every)}" if timer.every else ""
        rows.append(
            Row(timer.name, f"{state.calendar.when(timer.at)} ({from_now(timer.at, state.now)}){again}")
        )
    if rows:
        yield "Counters, clocks and timers", rows
