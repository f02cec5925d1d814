"""Typed results, and the one place where they become JSON."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, ClassVar

_PLAIN = (str, int, float, bool, type(None))


class Result:
    """A dataclass that a command answers with. Its JSON is its fields, unless it says otherwise."""

    __slots__ = ()
    not_in_json: ClassVar[tuple[str, ...]] = ()  # the fields that are only for those who draw it

    def data(self) -> object:
        """Its JSON, in which other results may still stand."""
        this: Any = self
        names = (field.name for field in fields(this))
        return {name: getattr(self, name) for name in names if name not in self.not_in_json}

    @property
    def exit_code(self) -> int:
        return 0


class Listing(Result):
    """Its JSON is its last field alone. Any others are for those who draw it."""

    def data(self) -> object:
        return [*vars(self).values()][-1]


def as_json(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Result):
        return as_json(value.data())
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    return [as_json(each) for each in value] if isinstance(value, list | tuple | Iterator) else value


def present(**fields: Any) -> dict[str, Any]:
    """Only the fields that say something. A 0 says something."""
    return {key: value for key, value in fields.items() if value or type(value) is int}


def json_text(value: Any, margin: str = "") -> Iterator[str]:
    """Indented JSON. A list that comes as an iterator is never held whole."""
    while isinstance(value, Result):
        value = value.data()
    parts: Iterator[tuple[str, Any]]
    if isinstance(value, Iterator):
        parts, brackets = (("", each) for each in value), "[]"
    elif isinstance(value, Mapping) and any(isinstance(each, Iterator) for each in value.values()):
        parts, brackets = ((f"{json.dumps(key)}: ", each) for key, each in value.items()), "{}"
    else:
        yield json.dumps(as_json(value), ensure_ascii=False, indent=2).replace("\n", f"\n{margin}")
        return
    lead = brackets[0]
    for key, each in parts:
        yield f"{lead}\n{margin}  {key}"
        yield from json_text(each, f"{margin}  ")
        lead = ","
    yield f"\n{margin}{brackets[1]}" if lead == "," else brackets
