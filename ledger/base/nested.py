"""Walking through lists and dicts to any depth. A dict's keys count as well as its values."""

from collections.abc import Callable, Iterator
from typing import Any


def leaves(value: Any) -> Iterator[Any]:
    if type(value) in (dict, list):
        for each in (*value, *value.values()) if type(value) is dict else value:
            yield from leaves(each)
    else:
        yield value


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    if type(value) is dict:
        return {change(key): mapped(each, change) for key, each in value.items()}
    return [mapped(each, change) for each in value] if type(value) is list else change(value)
