"""Dotted paths into a view, such as `edge.obligation.Ikasha`."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.base.errors import BadInput, Missing
from ledger.base.names import fold, match, quoted, suggestion
from ledger.base.wording import listed
from ledger.model.state import State
from ledger.model.views import HOLDINGS, own_view

Keys = tuple[str, ...]


def follow(view: Any, path: str) -> tuple[list[str], list[str], Any]:
    """As far as a path leads: the keys passed, the steps left, and the value there."""
    keys: list[str] = []
    steps = path.split(".")
    while steps and isinstance(view, Mapping):
        # A key may hold dots of its own, so the longest match wins.
        for length in range(min(len(steps), 20), 0, -1):
            if (key := match(".".join(steps[:length]), view)) is not None:
                break
        else:
            break
        keys, view, steps = [*keys, key], view[key], steps[length:]
    return keys, steps, view


def value_at(state: State, who: int | None, path: str) -> Any:
    first = fold(path.partition(".")[0])
    only = [first] if first in (*state.games, *HOLDINGS) else None
    keys, left, value = follow(own_view(state, state.character(who) if who else None, only), path)
    if left:
        where = f"under {'.'.join(keys)}" if keys else f"for {state.name(who) if who else 'the campaign'}"
        advice = suggestion(left[0], value if isinstance(value, Mapping) else ())
        raise Missing(f"There is no {quoted(left[0])} {where}.{advice}", left[0])
    return value


def shown(value: Any) -> str:
    """Any value of a view, in words."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        parts = [
            (key.replace("_", " ") + ("" if each is True else f" {shown(each)}")).lstrip()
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


def completed(view: Any, path: str) -> str:
    """`fp` stands for the one path that ends so."""
    if follow(view, path)[0]:
        return path

    def ending_so(inner: Any, keys: Keys) -> Iterator[str]:
        for key, each in inner.items() if isinstance(inner, Mapping) else ():
            if not follow(each, path)[1]:
                yield ".".join((*keys, key, path))
            yield from ending_so(each, (*keys, key))

    found = list(ending_so(view, ()))
    if len(found) > 1:
        raise BadInput(f"{quoted(path)} could be {listed(found[:6], 'or')}. Give the whole path.")
    return found[0] if found else path
