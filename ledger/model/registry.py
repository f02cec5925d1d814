"""The installed games, found through entry points, and the commands and events that they and the core store."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple

from ledger.base.errors import JournalError, too_new
from ledger.model.commands import Command
from ledger.model.events import ANSWERS, Event
from ledger.model.game import API, Game, Hook
from ledger.model.importers import Importer
from ledger.model.records import ThingOwner
from ledger.model.topics import Topics
from ledger.model.versioned import Fields, Versioned

GROUP = "campaign_ledger.games"
OWN_PACKAGE = "campaign-ledger"
# A game's name is the first word of its commands and events, and a key of the JSON of `show` and of exports.
_COMMAND_WORDS = """amend audit backup character check clock counter demo due edit exit export game help import init
    log note party pay purse quit recap recover redo replay reveal roll rules run scene screen search session shell
    show thread time timer tonight undo verify void why"""
_KEYS = """campaign characters clocks core counters date format games name npc player retired sessions table timers
    version"""
RESERVED = frozenset(f"{_COMMAND_WORDS} {_KEYS}".split())


class BrokenGame(JournalError):
    """A game that is missing or cannot be used. Campaigns that do not play it are not affected."""


class PlugIn(NamedTuple):
    game: Game
    package: str
    topics: Topics


def _package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module


@contextmanager
def _loading(point: EntryPoint) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # other people's code may raise anything
        package = _package(point)
        raise BrokenGame(
            f"The game {point.name}, from the package {package}, cannot be loaded: "
            f"{str(error).rstrip('.') or type(error).__name__}. Install a version of {package} that works "
            f"with this campaign-ledger: pip install --upgrade {package}"
        ) from error


class _GameTopics(Topics):
    def __init__(self, point: EntryPoint, game: Game) -> None:
        super().__init__(point.module, ("", *game.topics))
        self._point = point

    def _read(self, module: str) -> tuple[dict[str, type[Versioned]], list[Hook]]:
        with _loading(self._point):
            classes, hooks = super()._read(module)
            for name, kind in classes.items():
                game = self._point.name
                prefix = f"{game}." if issubclass(kind, Event) else f"{game} "
                prefix = "import " if issubclass(kind, Importer) else prefix
                if not name.startswith(prefix):
                    raise ValueError(f'the name "{name}" does not begin with "{prefix}"')
        return classes, hooks


@cache
def _entry_points() -> dict[str, list[EntryPoint]]:
    found: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=GROUP):
        found.setdefault(point.name, []).append(point)
    # The built-in games come first, and no other package can take their names.
    for points in found.values():
        points.sort(key=lambda point: not point.module.startswith("ledger."))
    return dict(
        sorted(found.items(), key=lambda pair: (not pair[1][0].module.startswith("ledger."), pair[0]))
    )


def _is_usable(name: str) -> bool:
    return name not in RESERVED and bool(re.fullmatch("[a-z][a-z0-9]*", name))


@cache
def names() -> tuple[str, ...]:
    """The installed games, none of which need have been loaded."""
    return tuple(filter(_is_usable, _entry_points()))


def _collision(name: str) -> str | None:
    first, *others = _entry_points()[name]
    if not _is_usable(name):
        why = (
            "is a word of the ledger's own"
            if name in RESERVED
            else "is not plain lower-case letters and digits"
        )
        remedy = "Install a version that has another name, or uninstall it."
        return f"The package {_package(first)} calls its game {name}, which {why}. {remedy}"
    if others:
        packages = " and ".join(map(_package, (first, *others)))
        return f"The packages {packages} each have a game called {name}. Uninstall one: pip uninstall {_package(others[-1])}"
    return None


@cache
def plug_in(name: str) -> PlugIn:
    require_installed(name)
    point = _entry_points()[name][0]
    if not point.module.startswith("ledger.") and (collision := _collision(name)):
        raise BrokenGame(collision)
    with _loading(point):
        loaded = point.load()
        if not isinstance(loaded, Game):
            raise TypeError(f"{point.value} is not a Game")
        if loaded.api > API:
            raise ValueError(f"it needs version {loaded.api} of the games' API, and this is version {API}")
        for layout in filter(None, (loaded.sheet, loaded.table)):
            if getattr(layout.state, "game", None) != name:
                raise ValueError(f'{layout.state.__name__} does not have game = "{name}"')
    return PlugIn(loaded, _package(point), _GameTopics(point, loaded))


def require_installed(name: str, package: str | None = None) -> None:
    if name not in _entry_points():
        remedy = (
            f"Install it with: pip install {package}" if package else "Install the package that provides it."
        )
        raise BrokenGame(f"This campaign plays {name}, a game that is not installed. {remedy}")


def game(name: str) -> Game:
    return plug_in(name).game


def survey() -> tuple[dict[str, PlugIn], list[str]]:
    """The games that load, and what is wrong with any others."""
    working: dict[str, PlugIn] = {}
    troubles: list[str] = []
    for name in _entry_points():
        try:
            found = plug_in(name)
            found.topics.stored_names()
            working[name] = found
            troubles += filter(None, [_collision(name)])
        except BrokenGame as error:
            troubles.append(error.message)
    return working, troubles


def is_installed(name: str) -> bool:
    """Whether some package claims the name, usable or not."""
    return name in _entry_points()


@cache
def core() -> Topics:
    return Topics("ledger.core", import_module("ledger.core").TOPICS)


@lru_cache(maxsize=4096)
def game_of(name: str) -> str | None:
    """The game to which the name of a command or an event belongs."""
    first = name.partition(" ")[0].partition(".")[0]
    return None if first in RESERVED else first


def _stored_class(name: str, noun: str) -> type[Versioned]:
    owner = game_of(name)
    found = (plug_in(owner).topics if owner and is_installed(owner) else core()).find(name)
    if found is None and owner and is_installed(owner) and (package := plug_in(owner).package) != OWN_PACKAGE:
        raise BrokenGame(
            f"This journal holds the {noun} {name}, which the installed {package} lacks. "
            f"Install a newer one: pip install --upgrade {package}"
        )
    if found is None:
        raise too_new(f"the {noun} {name}")
    return found


@cache
def event_class(name: str) -> type[Event]:
    found = ANSWERS.get(name) or _stored_class(name, "event")
    assert issubclass(found, Event)
    return found


@cache
def command_class(name: str) -> type[Command]:
    found = _stored_class(name, "command")
    assert issubclass(found, Command)
    return found


def restore_event(name: str, version: int, fields: Fields) -> Event:
    return event_class(name).restore(version, fields)


def part_class(name: str, for_table: bool) -> type[ThingOwner]:
    layout = game(name).table if for_table else game(name).sheet
    if layout is None:
        raise ValueError(f"{name} keeps nothing for the table")
    return layout.state
