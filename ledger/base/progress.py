"""Long loops pass through here, so that a terminal can show how far they are."""

from collections.abc import Callable, Iterable, Sized
from typing import Any, TypeVar

T = TypeVar("T")

watcher: Callable[[Iterable[Any], str, int | None], Iterable[Any]] | None = None


def tracked(items: Iterable[T], doing: str, total: int | None = None) -> Iterable[T]:
    if watcher is None:
        return items
    return watcher(items, doing, len(items) if isinstance(items, Sized) else total)
