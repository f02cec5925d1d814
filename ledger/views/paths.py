"""Dotted paths into a view, such as `edge.obligation.Ikasha`."""

from collections.abc import Mapping
from typing import Any

from ledger import games
from ledger.errors import Missing
from ledger.kernel.state import State
from ledger.names import fold, match, quoted, suggestion
from ledger.views.sheets import own_view

Keys = tuple[str, ...]


def follow(view: Any, path: str) -> tuple[Keys, Any]:
    """The keys as the view spells them, and the value there."""
    keys: Keys = ()
    steps = path.split(".")
    while steps:
        known = view if isinstance(view, Mapping) else {}
        # A key may hold dots of its own, so the longest match wins.
        for length in range(min(len(steps), 20), 0, -1):
            if (key := match(".".join(steps[:length]), known)) is not None:
                break
        else:
            where = f" under {'.'.join(keys)}" if keys else ""
            raise Missing(f"There is no {quoted(steps[0])}{where}.{suggestion(steps[0], known)}", steps[0])
        keys, view, steps = (*keys, key), known[key], steps[length:]
    return keys, view


def view_for(state: State, who: int | None, path: str) -> dict[str, Any]:
    first = fold(path.partition(".")[0])
    only = first if first in games.GAMES else "" if first in ("counters", "clocks", "timers") else None
    return own_view(state, state.character(who) if who else None, only)


def value_at(state: State, who: int | None, path: str) -> Any:
    return follow(view_for(state, who, path), path)[1]


def shown(value: Any) -> str:
    """Any value of a view, in words."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        parts = [
            key.replace("_", " ") + ("" if each is True else f" {shown(each)}")
            for key, each in value.items()
            if not is_blank(each)
        ]
        return ", ".join(parts) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value)) or "none"
    return "none" if value is None else str(value)


def is_blank(value: Any) -> bool:
    """Nothing worth a mention when a sheet or thing first appears."""
    return all(map(is_blank, value.values())) if isinstance(value, Mapping) else not value
