"""The installed games, found through entry points, and the commands and events that they and the core store."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from traceback import walk_tb
from typing import Any, NamedTuple

from ledger.base.errors import JournalError, LedgerError, too_new
from ledger.base.wording import listed
from ledger.model.commands import Command
from ledger.model.events import ANSWERS, Event
from ledger.model.game import API, Game, Hook
from ledger.model.importers import Importer
from ledger.model.records import ThingOwner
from ledger.model.topics import Contents, Topics
from ledger.model.tracks import events_of
from ledger.model.versioned import Fields, Versioned

GROUP = "campaign_ledger.games"
OWN_PACKAGE = "campaign-ledger"
# A game's name is the first word of its commands and events, and a key of the JSON of `show` and of exports.
_COMMAND_WORDS = """amend audit backup backups character check clock counter demo due edit exit export faction game
    handouts help import init item log lore merge note party pay place purse quit recap recover redo rename replay
    restore reveal roll rules run scene screen search session shell show thread tie time timer tonight undo untie
    verify void why"""
_KEYS = """aliases campaign characters clocks core counters date dead format games group groups holds items kind loot
    mentions name notes npc player retired secrets sessions subjects table threads ties timers version where world"""
RESERVED = frozenset(f"{_COMMAND_WORDS} {_KEYS}".split())
OWN_IMPORTS = ("import journal", "import obsidian", "import rows")
_AUTHORS = "That is for its author to mend."
_UPGRADE = f"Install a newer {OWN_PACKAGE}."


class BrokenGame(JournalError):
    """A game that is missing or cannot be used. Campaigns that do not play it are not affected."""


def _package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module


def _is_built_in(point: EntryPoint) -> bool:
    return point.module.startswith("ledger.")


def _place(error: BaseException, point: EntryPoint) -> str:
    """The last line of a game's own code that an error passed through."""
    top = point.module.partition(".")[0]
    places = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == top
    ]
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}"
    return places[-1] if places and not _is_built_in(point) else ""


def _fault(error: BaseException, place: str) -> str:
    cause = error.msg if isinstance(error, SyntaxError) else str(error).rstrip(".")
    return f"{type(error).__name__}: {cause} ({place})" if place else cause or type(error).__name__


@contextmanager
def blaming_games() -> Iterator[None]:
    """An exception from another package's game is told as its author's fault, and not as a refusal."""
    try:
        yield
    except LedgerError:
        raise
    except Exception as error:
        for point, *_ in _entry_points().values():
            if place := not _is_built_in(point) and _place(error, point):
                raise BrokenGame(
                    f"The game {point.name}, from the package {_package(point)}, failed with "
                    f"{_fault(error, place)}. {_AUTHORS}"
                ) from error
        raise


@contextmanager
def _loading(point: EntryPoint) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:  # other people's code may raise anything
        package = _package(point)
        remedy = f"Install a version of {package} that works with this campaign-ledger: pip install --upgrade {package}"
        # A game for a later API fails on a name that is missing here, before its number can be read.
        if isinstance(error, ImportError | AttributeError) and "'ledger.game'" in str(error):
            remedy = _UPGRADE
        elif isinstance(error, SyntaxError | NameError):
            remedy = _AUTHORS
        raise BrokenGame(
            f"The game {point.name}, from the package {package}, cannot be loaded: "
            f"{_fault(error, _place(error, point))}. {remedy}"
        ) from error


class _GameTopics(Topics):
    def __init__(self, point: EntryPoint, game: Game) -> None:
        super().__init__(point.module, ("", *game.topics))
        self._point, self._game = point, game

    @cached_property
    def contents(self) -> Contents:
        with _loading(self._point):
            written = self._listed()
        return written or self.survey()

    @property
    def importers(self) -> set[str]:
        """The first two words of each, since no command's name may be the start of another's."""
        return {_first_two(name) for name in super().stored_names() if name.startswith("import ")}

    def _clash(self, name: str) -> str | None:
        contestable = name.startswith("import ") and not _is_built_in(self._point)
        return _importer_clashes().get(_first_two(name)) if contestable else None

    def stored_names(self) -> list[str]:
        return [name for name in super().stored_names() if not self._clash(name)]

    def find(self, name: str) -> type[Versioned] | None:
        found = super().find(name)
        if found and (clash := self._clash(name)):
            raise BrokenGame(clash)
        return found

    def _read(self, module: str) -> tuple[dict[str, type[Versioned]], list[Hook]]:
        with _loading(self._point):
            classes, hooks = super()._read(module)
            for layout in (
                filter(None, (self._game.sheet, self._game.table)) if module == self.package else ()
            ):
                for event in events_of(layout.state).values():
                    if classes.setdefault(event.stored_name, event) is not event:
                        raise ValueError(f'it declares "{event.stored_name}" twice')
            for name, kind in classes.items():
                game = self._point.name
                prefix = f"{game}." if issubclass(kind, Event) else f"{game} "
                prefix = "import " if issubclass(kind, Importer) else prefix
                if not name.startswith(prefix):
                    raise ValueError(f'the name "{name}" does not begin with "{prefix}"')
        return classes, hooks


class PlugIn(NamedTuple):
    game: Game
    package: str
    topics: _GameTopics


def _first_two(name: str) -> str:
    return " ".join(name.split()[:2])


@cache
def _entry_points() -> dict[str, list[EntryPoint]]:
    found: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=GROUP):
        found.setdefault(point.name, []).append(point)
    # The built-in games come first, and no other package can take their names.
    for points in found.values():
        points.sort(key=lambda point: not _is_built_in(point))
    return dict(sorted(found.items(), key=lambda pair: (not _is_built_in(pair[1][0]), pair[0])))


def _is_usable(name: str) -> bool:
    return name not in RESERVED and bool(re.fullmatch("[a-z][a-z0-9]*", name))


@cache
def names() -> tuple[str, ...]:
    """The installed games, none of which need have been loaded."""
    return tuple(filter(_is_usable, _entry_points()))


def _collision(name: str) -> str | None:
    first, *others = _entry_points()[name]
    if not _is_usable(name):
        why = "a word of the ledger's own" if name in RESERVED else "not plain lower-case letters and digits"
        remedy = f"Install a version that has another name, or uninstall it: pip uninstall {_package(first)}"
        return f"The package {_package(first)} calls its game {name}, which is {why}. {remedy}"
    if others:
        packages = " and ".join(map(_package, (first, *others)))
        return f"The packages {packages} each have a game called {name}. Uninstall one: pip uninstall {_package(others[-1])}"
    return None


@cache
def plug_in(name: str) -> PlugIn:
    require_installed(name)
    point = _entry_points()[name][0]
    if not _is_built_in(point) and (collision := _collision(name)):
        raise BrokenGame(collision)
    with _loading(point):
        loaded = point.load()
        if not isinstance(loaded, Game):
            raise TypeError(f"{point.value} is not a Game")
        is_newer = loaded.api > API
    if is_newer:
        raise BrokenGame(
            f"The game {name}, from the package {_package(point)}, needs version {loaded.api} of the games' API, "
            f"and this is version {API}. {_UPGRADE}"
        )
    with _loading(point):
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


def _load_all() -> tuple[dict[str, PlugIn], list[str]]:
    working: dict[str, PlugIn] = {}
    troubles: list[str] = []
    for name in _entry_points():
        try:
            found = plug_in(name)
            if not _is_built_in(_entry_points()[name][0]):
                found.topics.everything()  # its contents could hide a broken topic
            working[name] = found
            troubles += filter(None, [_collision(name)])
        except BrokenGame as error:
            troubles.append(error.message)
    return working, troubles


@cache
def _importer_clashes() -> dict[str, str]:
    """What to say of each importer that is claimed twice. The ledger's own still runs, and so do the games."""
    working = _load_all()[0]
    claims: dict[str, list[str]] = {name: [] for name in OWN_IMPORTS}
    for name, found in working.items():
        for importer in sorted(found.topics.importers):
            claims.setdefault(importer, []).append(name)
    clashes = {}
    for importer, games in claims.items():
        rivals = ["the ledger"] if importer in OWN_IMPORTS else []
        rivals += [f"the game {name} ({working[name].package})" for name in games]
        if len(rivals) > 1:
            clashes[importer] = (
                f"The command {importer} is claimed by {listed(rivals)}. Install a version that gives it "
                f"another name, or uninstall one: pip uninstall {working[games[-1]].package}"
            )
    return clashes


def survey() -> tuple[dict[str, PlugIn], list[str]]:
    """The games that load, and what is wrong with any."""
    working, troubles = _load_all()
    return working, [*troubles, *_importer_clashes().values()]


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


def hooks(games: Iterable[str], occasion: str) -> list[Callable[..., Any]]:
    return [hook for name in games for hook in plug_in(name).topics.hooks(occasion)]
