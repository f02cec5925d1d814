"""What a game offers the core."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from ledger.model.commands import Command
from ledger.model.money import Coins
from ledger.model.panels import Pairing, Panel
from ledger.model.sheets import GameState, Sheet, SheetLine, TableState
from ledger.model.state import Character, State
from ledger.model.table import Table
from ledger.model.tracks import plain_lines, plain_view

API = 4  # raised when `ledger.game` gains something, so that an older ledger can say why a game needs more

V = TypeVar("V", str, int, bool)
Part = TypeVar("Part", bound=GameState, covariant=True)
Occasion = Literal["session start", "scene start", "scene end", "session end", "time passes"]


class HouseRule(Generic[V]):
    """A choice on which tables differ. A word takes `options`, a number a range, a switch nothing."""

    def __init__(self, key: str, default: V, help: str, options: Sequence[str] | range = ()) -> None:
        self.key = key
        self.default: V = default
        self.help = help
        self.options: Sequence[str] | range = ("on", "off") if isinstance(default, bool) else options

    @property
    def default_text(self) -> str:
        return ("on" if self.default else "off") if isinstance(self.default, bool) else str(self.default)

    def text(self, state: State) -> str:
        return state.house_rules.get(self.key, self.default_text)

    def of(self, state: State) -> V:
        chosen = state.house_rules.get(self.key)
        if chosen is None:
            return self.default
        value: Any = chosen == "on" if isinstance(self.default, bool) else type(self.default)(chosen)
        return value  # type: ignore[no-any-return]


class Due(NamedTuple):
    """Something that time brings. `time advance --roll` records `roll`, which must put the next one later."""

    at: int | None  # None: waiting for the GM rather than for a date
    text: str
    who: int | None = None
    roll: Command | None = None
    secret: bool = False
    since: int | None = None  # when it began, if it is something that runs
    done: Command | None = None  # by which the GM marks it as dealt with


EdgeHook = Callable[[Table, list[Character]], None]  # given the characters who are present
DueHook = Callable[[State], Iterable[Due]]


class Hook(NamedTuple):
    """A function of a topic that the core calls."""

    occasion: str
    call: Callable[..., Any]


def on(occasion: Occasion, *, once: bool = False) -> Callable[[EdgeHook], Hook]:
    """Marks a function as upkeep when that comes: for each group that played, or `once` for all."""
    return lambda call: Hook(f"{occasion} once" if once else occasion, call)


def on_full_clock(call: Callable[[Table, str], None]) -> Hook:
    """Marks a function that is given the name of a clock of the campaign's that has just filled, by any command."""
    return Hook("full clock", call)


def on_gear(call: Callable[[Table, Any, str], None]) -> Hook:
    """Marks a function that is given the sheet and the name of a `Belonging` that has just been handed to it."""
    return Hook("gear", call)


def lists_due(call: DueHook) -> Hook:
    """Marks a function that yields what time brings."""
    return Hook("due", call)


def lists_readings(call: Callable[[State], Iterable[Pairing]]) -> Hook:
    """Marks a function that yields who may read for whom. Of a sheet that is `unseen`, it must tell nothing."""
    return Hook("readings", call)


def lists_words(call: Callable[[State], Mapping[str, Iterable[str]]]) -> Hook:
    """Marks a function that gives the rulebook's names to pick from, by field: `skill`, or `edge talent add name`."""
    return Hook("words", call)


@dataclass(frozen=True)
class Layout(Generic[Part]):
    """A kind of state, and how it is shown."""

    state: type[Part]
    # The JSON of `show`, as a TypedDict. Its paths serve `check`, `why` and the list of changes.
    view: Callable[[Any, State], Mapping[str, object]] = plain_view
    lines: Callable[[Any, State], list[SheetLine]] = plain_lines  # as printed
    panels: Sequence[Panel] = ()  # as on the screen


@dataclass(frozen=True, kw_only=True)
class Game:
    """What a `campaign_ledger.games` entry point names."""

    api: int
    title: str
    summary: str
    sheet: Layout[Sheet]
    table: Layout[TableState] | None = None
    # Further modules of its package that hold commands, events or hooks.
    topics: Sequence[str] = ()
    house_rules: Sequence[HouseRule[Any]] = ()
    # How a key of a view reads in a list of changes, where the key with spaces will not do.
    labels: Mapping[str, str] = field(default_factory=dict)
    # Numeric paths of a sheet that the exported page draws over time.
    charted: Sequence[str] = ()
    # Its kinds of entry that a recap always tells, with what they changed.
    recounted: Sequence[str] = ()
    tonight: Callable[[State], Iterable[str]] | None = None  # what a GM should know before a session
    coins: Coins | None = None
    calendar: str | None = None  # the built-in calendar that `init` picks for it
    sky: Callable[[State], Mapping[str, object]] | None = None  # what it adds to `time show`
    # Words that the shell completes for a character, such as skills.
    vocabulary: Callable[[Any], Iterable[str]] | None = None
