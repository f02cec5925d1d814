"""Other tools' JSON and YAML files, read within bounds and without trusting their shape."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.files import read_text
from ledger.base.texts import read_number

YAML_CHARACTERS = 1_000_000  # YAML is read a hundred times slower than JSON
_VALUE = re.compile(r"\S")


@dataclass(frozen=True)
class Node:
    """A part of a document. One that is missing is empty; one of the wrong type is an error with its path."""

    value: Any
    path: str = ""

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def is_given(self) -> bool:
        return self.value not in (None, "")

    def __getitem__(self, key: str) -> "Node":
        return Node(self._as(dict).get(key), f"{self.path}.{key}" if self.path else key)

    def first(self, *keys: str) -> "Node":
        """A part that has had several names."""
        return next((self[key] for key in keys if self[key].is_given), self[keys[0]])

    def parts(self) -> dict[str, "Node"]:
        return {str(key): Node(part, f"{self.path}.{key}") for key, part in self._as(dict).items()}

    def each(self) -> list["Node"]:
        return [Node(item, f"{self.path}[{index}]") for index, item in enumerate(self._as(list))]

    def _as(self, kind: type) -> Any:
        if self.value and not isinstance(self.value, kind):
            raise self._wrong("a list" if kind is list else "an object with named parts")
        return self.value or kind()

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self._wrong("text")
        return "" if self.value is None else " ".join(str(self.value).split())

    def number(self, default: int = 0) -> int:
        """Tools store numbers as strings too."""
        if isinstance(self.value, dict | list):
            raise self._wrong("a whole number")
        return read_number(self.text().removesuffix(".0"), self.path) if self.text() else default

    def flag(self, default: bool = False) -> bool:
        word = self.text().lower()
        if word not in ("", "true", "false", "1", "0"):
            raise self._wrong("true or false")
        return word in ("true", "1") if word else default

    def label(self, otherwise: str) -> str:
        """What to call it in a message, whatever its shape."""
        name = self.value.get("name") if isinstance(self.value, dict) else None
        return name[: limits.NAME] if isinstance(name, str) and name.strip() else otherwise

    def _wrong(self, wanted: str) -> BadInput:
        return BadInput(f"{self.path or 'The file'} should be {wanted}. Export the file again, or mend it.")


def read_document(path: Path, encoding: str | None = None) -> Node:
    """JSON is known by its first character, so a wrong extension does no harm."""
    text, name = read_text(path, encoding), str(path)
    if not text.strip():
        raise BadInput(f"{name} is empty. Export it again.")
    is_json = text.lstrip()[0] in "{[" or path.suffix.lower() == ".json"
    return Node(parse_json(text, name) if is_json else _parse_yaml(text, name))


def parse_json(text: str, name: str) -> Any:
    """Several values in a row, as in Foundry's .db files, come back as a list."""
    decoder, values, place = json.JSONDecoder(object_pairs_hook=partial(_without_repeats, name)), [], 0
    try:
        while start := _VALUE.search(text, place):
            value, place = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}. "
            "Mend it, or export it again."
        ) from None
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError:
        raise BadInput(f"{name} holds a number too long to read. Mend it, or export it again.") from None
    level = values
    for _ in range(limits.NESTING + 1):
        level = [child for value in level for child in _children(value)]
    if level:
        raise _too_deep(name)
    return values[0] if len(values) == 1 else values


def _without_repeats(name: str, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    for key, value in pairs:
        if parts.setdefault(key, value) is not value and parts[key] != value:
            raise BadInput(f"{name}: The key {key[:80]} is given twice, with different values. Keep one.")
    return parts


def _children(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _too_deep(name: str) -> BadInput:
    return BadInput(f"{name} is nested more than the limit of {limits.NESTING} deep. Export it again.")


def _parse_yaml(text: str, name: str) -> Any:
    import yaml

    if len(text) > YAML_CHARACTERS:
        raise BadInput(f"{name} is larger than the limit of 1 MB for YAML. Export it as JSON.")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            # A few aliases can stand for billions of values.
            if isinstance(event, yaml.AliasEvent):
                raise BadInput(f"{name} uses the YAML alias *{event.anchor}. Write the value out in full.")
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:
                raise _too_deep(name)

        class Loader(yaml.BaseLoader):
            """Scalars stay text, so that a character called No is not false."""

        Loader.add_implicit_resolver("!null", re.compile("^(?:~|null|)$"), ["~", "n", ""])
        Loader.add_constructor("!null", lambda loader, node: None)
        values = [value for value in yaml.load_all(text, Loader) if value is not None]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f" at line {mark.line + 1}" if mark else ""
        cause = getattr(error, "problem", None) or "it holds a control character"
        raise BadInput(f"{name} is neither JSON nor valid YAML{line}: {cause}. Export it again.") from None
    return values[0] if len(values) == 1 else values
