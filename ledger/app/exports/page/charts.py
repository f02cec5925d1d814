"""Values over the campaign, as step charts in a box of 100 by 100.

They run along the log and not the calendar, since a whole session may pass within one in-world hour.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ledger.app.exports.chronicle import Chronicle
from ledger.base.progress import tracked
from ledger.model import registry
from ledger.model.state import Character
from ledger.model.views import own_view
from ledger.read.changes import ValueChange, changes, label
from ledger.read.entries import EntryView
from ledger.store.index.blocks import PlacedEntry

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


def _x(place: float, length: int) -> float:
    return round(100 * place / length, 2)


def session_bands(log: Sequence[PlacedEntry]) -> list[Band]:
    """Where each session lies along a chart. Of many sessions, only some are drawn."""
    bands: list[Band] = []
    start, free = 0, 0.0
    for session, told in groupby(log, lambda each: each.session):
        length = sum(1 for _ in told)
        middle = _x(start + length / 2, len(log))
        if session is not None:
            bands.append(Band(session, _x(start, len(log)), _x(length, len(log)), middle >= free))
            free = middle + 100 / _MOST_LABELS if middle >= free else free
        start += length
    return bands if len(bands) <= 5 * _MOST_LABELS else [each for each in bands if each.labelled]


def _total(value: Any) -> int:
    """A tally kept by name, such as a debt to each of several patrons, is drawn as its sum."""
    if isinstance(value, Mapping):
        return sum(map(_total, value.values()))
    return value if type(value) is int else 0


def series(found: Sequence[tuple[int, ValueChange]], keys: tuple[str, ...]) -> list[Point]:
    """A value after each entry that moved it. One of a sheet starts with that sheet, at 0 unless it was given."""
    points: dict[int, int] = {}
    is_counter = keys[0] == "counters"
    parts: dict[tuple[str, ...], int] = {}
    for place, change in found:
        if change.keys[: len(keys)] == keys:
            parts[change.keys] = _total(change.after)
            points[place] = sum(parts.values())
        elif not points and not is_counter and change.keys[0] == keys[0]:
            points[place] = 0
    return [Point(*each) for each in points.items()]


def _thinned(points: list[Point], length: int) -> Iterator[Point]:
    """Of the points that share a column, the extremes and the last."""
    for _, found in groupby(points, lambda point: point.place * _COLUMNS // length):
        column = list(found)
        by_value = sorted(column, key=lambda point: point.value)
        yield from sorted({by_value[0], by_value[-1], column[-1]})


def step_chart(
    owner: str | None, name: str, points: list[Point], now: int, length: int, told: Iterable[EntryView]
) -> Chart:
    """Along so many places. `told` has each point's entry, and is read only if there is room for dots."""
    values = [now, *(point.value for point in points)]
    low, high = min(0, *values), max(0 if any(values) else 1, *values)

    def y(value: int) -> float:
        return round(100 * (high - value) / (high - low), 2)

    first, *rest = [(_x(each.place + 0.5, length), y(each.value)) for each in _thinned(points, length)]
    line = f"M{first[0]} {first[1]}" + "".join(f"H{x}V{height}" for x, height in [*rest, (100, y(now))])
    dotted = points if len(points) <= _MOST_DOTS else []
    dots = [
        Dot(_x(place + 0.5, length), y(value), f"{value:,} · {view.dated} · {view.title}")
        for (place, value), view in zip(dotted, told, strict=False)
    ]
    return Chart(owner, name, now, low, high, line, f"{line}V{y(0)}H{first[0]}Z", dots)


def _charted(view: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], int]]:
    """The keys of each value worth drawing, and what it is now."""
    for game in filter(registry.game_of, view if "name" in view else ()):
        for path in registry.game(game).charted:
            value = view[game]
            for key in path.split("."):
                value = value.get(key) if isinstance(value, Mapping) else None
            yield (game, *path.split(".")), _total(value)
    for name, count in view["counters"].items():
        yield ("counters", name), count


def charts(chronicle: Chronicle, cast: Sequence[Character]) -> list[Chart]:
    """One for each charted value and each counter that has moved."""
    state = chronicle.state
    drawn = {
        each: list(_charted(own_view(state, state.characters.get(each))))
        for each in (*(c.id for c in cast), 0)
    }
    tops = {(owner, keys[:2]) for owner, values in drawn.items() for keys, _ in values}
    by_owner: dict[int, list[tuple[int, ValueChange]]] = defaultdict(list)
    for place, placed in enumerate(tracked(chronicle.placed, "Drawing charts")):
        for delta in chronicle.deltas(placed):
            if len(delta.keys) < 2 or (delta.owner, delta.keys[:2]) in tops:
                by_owner[delta.owner] += [(place, change) for change in changes([delta], state)]
    found = []
    for owner, values in drawn.items():
        for keys, now in values:
            points = series(by_owner[owner], keys)
            if len({point.value for point in points}) > 1:
                told = chronicle.views(chronicle.placed[each.place] for each in points[:_MOST_DOTS])
                name = state.name(owner) if owner else None
                found.append(step_chart(name, label(keys), points, now, len(chronicle.placed), told))
    return found
