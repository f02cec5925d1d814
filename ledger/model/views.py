"""The campaign and its characters as JSON, and as lines to print."""

from collections.abc import Container, Iterator
from typing import Any

from ledger.calendars.calendar import time_of_day
from ledger.calendars.spans import from_now, long_span
from ledger.model import registry
from ledger.model.game import Layout
from ledger.model.holdings import Holdings
from ledger.model.sheets import GameState, SheetLine
from ledger.model.state import Character, State

View = dict[str, Any]
HOLDINGS = ("counters", "clocks", "timers")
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


def _parts(
    state: State, character: Character | None, only: Container[str] | None = None
) -> Iterator[tuple[str, Layout[GameState], GameState]]:
    """A character's sheets, or with no character what the games keep for the table."""
    parts = character.sheets if character else state.games
    for name in state.games:
        if (only is None or name in only) and (part := parts.get(name)) is not None:
            game = registry.game(name)
            yield name, game.sheet if character or not game.table else game.table, part


def own_view(state: State, character: Character | None, only: Container[str] | None = None) -> View:
    """Everything that a path can name. `only` spares the work of the other games."""
    view: View = (
        {"name": character.name, "npc": character.npc, "retired": character.retired} if character else {}
    )
    for game, layout, part in _parts(state, character, only):
        view[game] = _detached(layout.view(part, state))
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


def sections(state: State, character: Character | None) -> Iterator[tuple[str, list[SheetLine]]]:
    """A sheet's lines under their headings."""
    for game, layout, part in _parts(state, character):
        if lines := layout.lines(part, state):
            yield registry.game(game).title, lines
    held = character or state
    lines = [SheetLine(each.name, f"{each.value:,}", headline=True) for each in held.counters.values()]
    lines += [SheetLine(each.name, "", (each.filled, each.segments), True) for each in held.clocks.values()]
    for timer in held.timers.values():
        again = f", then every {long_span(timer.every)}" if timer.every else ""
        lines.append(
            SheetLine(timer.name, f"{state.calendar.when(timer.at)} ({from_now(timer.at, state.now)}){again}")
        )
    if lines:
        yield "Counters, clocks and timers", lines
