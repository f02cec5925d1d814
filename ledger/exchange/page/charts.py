"""Values over the campaign, as step charts in a box of 100 by 100.

They run along the log and not the calendar, since a whole session may pass within one in-world hour.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ledger import games
from ledger.exchange.chronicle import Chronicle, Told
from ledger.kernel.state import Character
from ledger.views.changes import Change, label
from ledger.views.entries import when
from ledger.views.sheets import own_view

_MOST_DOTS = 40
_MOST_LABELS = 8
_COLUMNS = 300  # no chart is drawn much wider than this many pixels


class Point(NamedTuple):
    place: int  # in the log
    value: int


class Dot(NamedTuple):
    x: float
    y: float
    text: str


class Chart(NamedTuple):
    owner: str | None
    label: str
    now: int
    low: int
    high: int
    line: str
    area: str
    dots: list[Dot]


class Band(NamedTuple):
    session: int
    x: float
    width: float
    labelled: bool


def _x(place: float, log: Sequence[Told]) -> float:
    return round(100 * place / len(log), 2)


def session_bands(log: Sequence[Told]) -> list[Band]:
    """Where each session lies along a chart. Of many sessions, only some are drawn."""
    bands: list[Band] = []
    start, free = 0, 0.0
    for session, told in groupby(log, lambda each: each.view["session"]):
        length = sum(1 for _ in told)
        middle = _x(start + length / 2, log)
        if session is not None:
            bands.append(Band(session, _x(start, log), _x(length, log), middle >= free))
            free = middle + 100 / _MOST_LABELS if middle >= free else free
        start += length
    return bands if len(bands) <= 5 * _MOST_LABELS else [each for each in bands if each.labelled]


def _total(value: Any) -> int:
    """A tally kept by name, such as a debt to each of several patrons, is drawn as its sum."""
    if isinstance(value, Mapping):
        return sum(map(_total, value.values()))
    return value if type(value) is int else 0


def series(changes: Sequence[tuple[int, Change]], keys: tuple[str, ...]) -> list[Point]:
    """A value after each entry that moved it. One of a sheet starts with that sheet, at 0 unless it was given."""
    path, points = ".".join(keys), {}
    is_counter = keys[0] == "counters"
    parts: dict[str, int] = {}
    for place, change in changes:
        if change["path"] == path or (not is_counter and change["path"].startswith(f"{path}.")):
            parts[change["path"]] = _total(change["after"])
            points[place] = sum(parts.values())
        elif not points and not is_counter and change["path"].startswith(f"{keys[0]}."):
            points[place] = 0
    return [Point(*each) for each in points.items()]


def _thinned(points: list[Point], length: int) -> Iterator[Point]:
    """Of the points that share a column, the extremes and the last."""
    for _, found in groupby(points, lambda point: point.place * _COLUMNS // length):
        column = list(found)
        by_value = sorted(column, key=lambda point: point.value)
        yield from sorted({by_value[0], by_value[-1], column[-1]})


def _chart(owner: str | None, name: str, points: list[Point], now: int, log: Sequence[Told]) -> Chart:
    values = [now, *(point.value for point in points)]
    low, high = min(0, *values), max(0, *values)

    def y(value: int) -> float:
        return round(100 * (high - value) / (high - low), 2)

    first, *rest = [(_x(each.place + 0.5, log), y(each.value)) for each in _thinned(points, len(log))]
    # The line ends at the true value, which for players may differ from the last change that they saw.
    line = f"M{first[0]} {first[1]}" + "".join(f"H{x}V{height}" for x, height in [*rest, (100, y(now))])
    dots = [
        Dot(
            _x(place + 0.5, log),
            y(value),
            f"{value:,} · {when(log[place].view)} · {log[place].view['title']}",
        )
        for place, value in (points if len(points) <= _MOST_DOTS else [])
    ]
    return Chart(owner, name, now, low, high, line, f"{line}V{y(0)}H{first[0]}Z", dots)


def _charted(view: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], int]]:
    """The keys of each value worth drawing, and what it is now."""
    for game in games.GAMES:
        for path in games.load(game).charted if game in view and "name" in view else ():
            value = view[game]
            for key in path.split("."):
                value = value.get(key) if isinstance(value, Mapping) else None
            yield (game, *path.split(".")), _total(value)
    for name, count in view["counters"].items():
        yield ("counters", name), count


def charts(chronicle: Chronicle, cast: Sequence[Character]) -> list[Chart]:
    """One for each charted value and each counter that has moved."""
    by_owner: dict[str | None, list[tuple[int, Change]]] = defaultdict(list)
    for place, (_, entry) in enumerate(chronicle.log):
        for change in entry["changes"]:
            by_owner[change["character"]].append((place, change))
    found = []
    for character in (*cast, None):
        owner = character.name if character else None
        for keys, now in _charted(own_view(chronicle.state, character)):
            points = series(by_owner[owner], keys)
            if len({point.value for point in points}) > 1:
                found.append(_chart(owner, label(keys), points, now, chronicle.log))
    return found
