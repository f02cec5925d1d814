"""Modules of commands, events and hooks. Importing them all takes longer than a command, so each waits till needed."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from ledger.model.game import Hook
from ledger.model.versioned import Versioned

CONTENTS = "contents.json"
Contents = Mapping[
    str, Sequence[str]
]  # by topic: its stored names, and the occasions of its hooks after an @


class Topics:
    """The topics of one package. The package's own module is the topic with no name."""

    def __init__(self, package: str, names: Sequence[str], contents: Contents | None = None) -> None:
        self.package, self.names, self._given = package, names, contents
        self._loaded: dict[str, dict[str, type[Versioned]]] = {}
        self._hooks: dict[str, list[Hook]] = {}
        self._classes: dict[str, type[Versioned]] = {}
        self._calls: dict[str, list[Callable[..., Any]]] = {}

    @property
    def contents_file(self) -> Path:
        return Path(import_module(self.package).__file__ or "").with_name(CONTENTS)

    @cached_property
    def contents(self) -> Contents:
        """As the package lists them, or else as found by importing everything."""
        return self._listed() or self.survey()

    def _listed(self) -> Contents | None:
        if self._given is not None or len(self.names) == 1 or not self.contents_file.exists():
            return self._given
        try:
            listed = json.loads(self.contents_file.read_bytes())
            return {topic: list(map(str, names)) for topic, names in listed.items() if topic in self.names}
        except (ValueError, TypeError, AttributeError):
            raise ValueError(f"its {CONTENTS} is not a list of names by topic") from None

    @cached_property
    def _topic_of(self) -> dict[str, str]:
        return {name: topic for topic, names in self.contents.items() for name in names}

    def survey(self) -> Contents:
        return {
            topic: [*self._load(topic), *dict.fromkeys(f"@{hook.occasion}" for hook in self._hooks[topic])]
            for topic in self.names
        }

    def stored_names(self) -> list[str]:
        return [name for name in self._topic_of if not name.startswith("@")]

    def find(self, name: str) -> type[Versioned] | None:
        if name not in self._classes and name in self._topic_of and not name.startswith("@"):
            self._load(self._topic_of[name])
        return self._classes.get(name)

    def everything(self) -> dict[str, type[Versioned]]:
        """Reads the contents too, so that it raises whatever a later command could."""
        topics = dict.fromkeys((*self.names, *self.contents))
        return {name: kind for topic in topics for name, kind in self._load(topic).items()}

    def hooks(self, occasion: str) -> list[Callable[..., Any]]:
        """In the order of the topics."""
        if occasion not in self._calls:
            topics = [topic for topic, names in self.contents.items() if f"@{occasion}" in names]
            for topic in topics:
                self._load(topic)
            hooks = (hook for topic in topics for hook in self._hooks[topic])
            self._calls[occasion] = [hook.call for hook in hooks if hook.occasion == occasion]
        return self._calls[occasion]

    def _load(self, topic: str) -> dict[str, type[Versioned]]:
        if topic not in self._loaded:
            module = f"{self.package}.{topic}" if topic else self.package
            self._loaded[topic], self._hooks[topic] = self._read(module)
            self._classes |= self._loaded[topic]
        return self._loaded[topic]

    def _read(self, module: str) -> tuple[dict[str, type[Versioned]], list[Hook]]:
        """What a module declares itself, without what it imports."""
        classes: dict[str, type[Versioned]] = {}
        hooks = []
        for each in vars(import_module(module)).values():
            if isinstance(each, Hook) and each.call.__module__ == module:
                hooks.append(each)
            elif isinstance(each, type) and "stored_name" in vars(each) and each.__module__ == module:
                assert issubclass(each, Versioned)
                name = each.stored_name
                if (classes.get(name) or self._classes.get(name) or each) is not each:
                    raise ValueError(f'it declares "{name}" twice')
                classes[name] = each
        return classes, hooks
