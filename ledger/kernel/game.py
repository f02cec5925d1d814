"""What a game offers the core."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from ledger import games
from ledger.kernel.state import Character, Shared, Sheet, State

if TYPE_CHECKING:
    from ledger.kernel.command import Command
    from ledger.kernel.table import Table

_DECLARATION = re.compile(r'^class \w+\([^)]*\bname="([^"]+)"', re.MULTILINE)

V = TypeVar("V", str, int, bool)
Occasion = Literal["session start", "scene start", "scene end", "session end"]
Hook = Callable[["Table", list[Character]], None]  # given the characters who are present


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
    roll: "Command | None" = None
    secret: bool = False
    since: int | None = None  # when it began, if it is something that runs


DueHook = Callable[[State], Iterable[Due]]


@dataclass
class Rulebook:
    """Commands, events and hooks, in topic modules that are imported only when one is needed."""

    name: str
    topics: Sequence[str]
    _hooks: list[tuple[str, Callable[..., Any]]] = field(default_factory=list, init=False)
    _all_loaded: bool = field(default=False, init=False)

    @cached_property
    def _declared(self) -> dict[str, str]:
        """The topic of each command and event, read from the source, which is far quicker than importing it."""
        folder = Path(import_module(games.MODULES[self.name]).__path__[0])
        sources = {topic: (folder / f"{topic}.py").read_text("utf-8") for topic in self.topics}
        return {name: topic for topic, source in sources.items() for name in _DECLARATION.findall(source)}

    def topic_of(self, name: str) -> str | None:
        return self._declared.get(name)

    def load_topic_of(self, name: str) -> None:
        if topic := self.topic_of(name):
            import_module(f"{games.MODULES[self.name]}.{topic}")

    def load_topics(self) -> None:
        if not self._all_loaded:
            for topic in self.topics:
                import_module(f"{games.MODULES[self.name]}.{topic}")
            # Hooks run in the order of `topics`, whichever module happened to be imported first.
            self._hooks.sort(key=lambda hook: self.topics.index(hook[1].__module__.rpartition(".")[2]))
            self._all_loaded = True

    def on(self, occasion: Occasion) -> Callable[[Hook], Hook]:
        def register(hook: Hook) -> Hook:
            self._hooks.append((occasion, hook))
            return hook

        return register

    def due(self, hook: DueHook) -> DueHook:
        self._hooks.append(("due", hook))
        return hook

    def hooks(self, occasion: Occasion | Literal["due"]) -> list[Callable[..., Any]]:
        self.load_topics()
        return [hook for when, hook in self._hooks if when == occasion]


@dataclass(kw_only=True)
class Game(Rulebook):
    title: str
    sheet: type[Sheet]
    shared: type[Shared] | None = None
    house_rules: Sequence[HouseRule[Any]] = ()
    # How a key of a view reads in a list of changes, where the key with spaces will not do.
    labels: Mapping[str, str] = field(default_factory=dict)
    # Numeric paths of a sheet that the exported page draws over time.
    charted: Sequence[str] = ()
    calendar: str | None = None  # the built-in calendar that `init` picks for it
    sky: Callable[[State], Mapping[str, object]] | None = None  # what it adds to `time show`
    # Words that the shell completes for a character, such as skills.
    vocabulary: Callable[[Any], Iterable[str]] | None = None
