"""The campaign and its characters as JSON, and as lines to print."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from ledger.base.calendars.spans import from_now
from ledger.base.results import present
from ledger.base.wording import listed
from ledger.model import registry
from ledger.model.audience import EVERYONE
from ledger.model.coins import sum_text
from ledger.model.game import Layout
from ledger.model.holdings import Holdings
from ledger.model.loot import loot_of
from ledger.model.records import Origin, Thing, things_in
from ledger.model.sheets import GameState, SheetLine, Timed
from ledger.model.state import Character, State
from ledger.model.visibility import confidants

View = dict[str, Any]
HOLDINGS = ("counters", "clocks", "timers")
LOOT = "loot"
MONEY, CARRIED, HELD = "Money", "Loot", "Counters, clocks and timers"
_NESTED = (dict, list, tuple)


def _detached(value: Any) -> Any:
    """A view may share lists and dicts with the state, which the next event changes in place."""
    if type(value) is dict:
        return {key: _detached(each) if type(each) in _NESTED else each for key, each in value.items()}
    return [_detached(each) if type(each) in _NESTED else each for each in value]


def _holdings(held: Holdings, state: State) -> View:
    clocks = {name: {"filled": each.filled, "segments": each.segments} for name, each in held.clocks.items()}
    timers = {name: state.calendar.when(timer.at) for name, timer in held.timers.items()}
    return {
        "counters": {name: each.value for name, each in held.counters.items()},
        "clocks": clocks,
        "timers": timers,
    }


def _parts(
    state: State, character: Character | None, only: Container[str] | None = None
) -> Iterator[tuple[str, Layout[GameState], GameState]]:
    """A character's sheets, or with no character what the games keep for the table."""
    parts = (character or state).sheets
    for name in state.games:
        if (only is None or name in only) and (part := parts.get(name)) is not None:
            game = registry.game(name)
            yield name, game.sheet if character or not game.table else game.table, part


def name_plate(character: Character) -> View:
    return {"name": character.name, "npc": character.npc, "retired": character.retired}


def own_view(state: State, character: Character | None, only: Container[str] | None = None) -> View:
    """Everything that a path can name. `only` spares the work of the other games."""
    view = name_plate(character) if character else {}
    if character and state.timeline.others:
        state = state.by_clock_of(character.id)
    for game, layout, part in _parts(state, character, only):
        view[game] = _detached(layout.view(part, state))
    held = character or state
    loot = {each.name: each.amount for each in loot_of(character.id if character else 0, state)}
    view |= present(dead=character and character.dead, purse=held.purse, loot=loot)
    return view | _holdings(held, state)


def campaign_view(state: State) -> View:
    return {
        "campaign": state.title,
        "date": state.calendar.date(state.now),
        "time": state.calendar.time(state.now),
        "session": state.session,
        "in_session": state.in_session,
        "group": state.timeline.group,
        "games": list(state.games),
        "characters": [own_view(state, each) for each in state.characters.values() if not each.unseen],
        **own_view(state, None),
    }


class MarkedLine(NamedTuple):
    line: SheetLine
    known_to: list[str] | None  # for the GM, of a line that players see otherwise


def as_players_know(
    state: State, character: Character | None, who: int = EVERYONE
) -> tuple[State, Character | None]:
    """For the GM, the same sheets in a viewer's books. Of one who is secret as a whole, no part is marked."""
    if not (state.books_of and state.knowledge.secrets) or (character and character.secret):
        return state, character
    books = state.books_of(who)
    return books, character and (books.characters.get(character.id) or Character(id=character.id, name=""))


@registry.blaming_games()
def marked_sections(state: State, character: Character | None) -> list[tuple[str, list[MarkedLine]]]:
    """A sheet's lines, under the name of their game or of the core's own part."""
    found = list(_sections(state, character))

    @cache
    def lines_for(who: int) -> list[SheetLine]:
        books, theirs = as_players_know(state, character, who)
        parts = found if books is state else _sections(books, theirs)
        return [line for _, lines in parts for line in lines]

    def marked(line: SheetLine) -> MarkedLine:
        if line in lines_for(EVERYONE):
            return MarkedLine(line, None)
        return MarkedLine(line, [each.name for each in confidants(state) if line in lines_for(each.id)])

    return [(part, list(map(marked, lines))) for part, lines in found]


def sections(state: State, character: Character | None) -> list[tuple[str, list[SheetLine]]]:
    """As printed: under their headings, with the marks in their text."""

    def worded(line: SheetLine, known_to: list[str] | None) -> SheetLine:
        return line._replace(text=with_mark(line.text, known_to))

    return [
        (registry.game(part).title if part in state.games else part, [worded(*each) for each in lines])
        for part, lines in marked_sections(state, character)
    ]


def secrecy_mark(known_to: Sequence[str]) -> str:
    return f"secret, known to {listed(known_to)}" if known_to else "secret"


def secret_things(state: State, character: Character | None) -> Iterator[tuple[str, Origin]]:
    """A character's, or the table's, by name."""
    for owner in (held := character or state, *filter(None, held.sheets.values())):
        for key, thing in things_in(owner) if state.knowledge.secrets else ():
            if thing.origin.secret:
                yield key if type(key) is str else _called(thing, state), thing.origin


def _called(thing: Thing, state: State) -> str:
    if name := getattr(thing, "name", None):
        return str(name)
    if isinstance(thing, Timed):
        return thing.describe(state)
    return re.sub("(?<=.)(?=[A-Z])", " ", type(thing).__name__).lower()


def _sections(state: State, character: Character | None) -> Iterator[tuple[str, list[SheetLine]]]:
    state = state.by_clock_of(character.id if character else None)
    for game, layout, part in _parts(state, character):
        if lines := layout.lines(part, state):
            yield game, lines
    held = character or state
    if held.purse is not None:
        money = sum_text(state, held.purse)
        yield MONEY, [SheetLine("Purse" if character else "Party fund", money, headline=True)]
    if loot := loot_of(character.id if character else 0, state):
        yield CARRIED, [SheetLine(each.name, f"{each.amount:,}" * (each.amount > 1)) for each in loot]
    lines = [SheetLine(each.name, f"{each.value:,}", headline=True) for each in held.counters.values()]
    lines += [SheetLine(each.name, "", (each.filled, each.segments), True) for each in held.clocks.values()]
    for timer in held.timers.values():
        again = f", then every {repeats}" if (repeats := timer.repeats(state.calendar)) else ""
        lines.append(
            SheetLine(timer.name, f"{state.calendar.when(timer.at)} ({from_now(timer.at, state.now)}){again}")
        )
    if lines:
        yield HELD, lines


def roles(character: Character) -> list[str]:
    gone = "dead" if character.dead else "retired"
    marks = {"NPC": character.npc, "secret": character.secret, gone: character.retired}
    return [word for word, holds in marks.items() if holds]


def with_mark(text: str, known_to: list[str] | None) -> str:
    """With a warning, if it is not to be read aloud."""
    return text if known_to is None else f"{text} ({secrecy_mark(known_to)})".lstrip()
