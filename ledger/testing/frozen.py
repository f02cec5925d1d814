"""What a game has stored, it must always be able to read."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ledger.app.slips import slips
from ledger.model import registry
from ledger.model.commands import Command
from ledger.model.events import ANSWERS, Event
from ledger.model.topics import Topics
from ledger.model.versioned import Versioned

_WORDING = ("title", "description", "positional", "flag", "metavar")
_GROWING = ("properties", "$defs")


def _topics(game: str) -> Topics:
    return registry.core() if game == "core" else registry.plug_in(game).topics


def stored_kinds(game: str) -> dict[str, type[Versioned]]:
    kinds = _topics(game).everything() | (ANSWERS if game == "core" else {})
    return {
        f"{'event' if issubclass(kind, Event) else 'command'} {name}": kind
        for name, kind in kinds.items()
        if issubclass(kind, Event | Command)
    }


def _shape(schema: Any, names: bool = False) -> Any:
    """A JSON Schema without its help texts. Where `names` is set, the keys are fields' names."""
    if isinstance(schema, dict):
        return {
            key: _shape(each, not names and key in (*_GROWING, "default"))
            for key, each in schema.items()
            if names or key not in _WORDING
        }
    return [_shape(each) for each in schema] if isinstance(schema, list) else schema


def _schemas(game: str) -> dict[str, Any]:
    kinds = stored_kinds(game).items()
    return {f"{name} v{kind.stored_version}": _shape(kind.model_json_schema()) for name, kind in kinds}


def _extends(current: Any, pinned: Any, growing: bool = False) -> bool:
    """Whether old rows read the same. A field with a default may be added, since a row that lacks it has that."""
    if not (isinstance(current, dict) and isinstance(pinned, dict)):
        return bool(current == pinned)
    added = current.keys() - pinned.keys()
    return (growing or added <= {"$defs"}) and all(
        key in current and _extends(current[key], each, not growing and key in _GROWING)
        for key, each in pinned.items()
    )


def _read(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def write_lines(path: Path, entries: Mapping[str, object]) -> None:
    """JSON with a key to a line, so that a diff shows what was added."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def freeze(game: str, path: Path) -> None:
    """Add what is new to the file of pinned schemas, and list the game's topics. It cannot hide a break."""
    topics, pinned = _topics(game), _read(path)
    if len(topics.names) > 1:
        write_lines(topics.contents_file, topics.survey())
    grown = {
        key: each for key, each in _schemas(game).items() if key not in pinned or _extends(each, pinned[key])
    }
    write_lines(path, dict(sorted((pinned | grown).items())))


def check_frozen(game: str, path: Path) -> None:
    """Fails if a stored command or event has gone or changed its meaning, or if a new one is not pinned."""
    topics, current, kinds = _topics(game), _schemas(game), stored_kinds(game)
    owner = None if game == "core" else game
    pinned = {
        key: each for key, each in _read(path).items() if registry.game_of(key.partition(" ")[2]) == owner
    }
    troubles = []
    for key, schema in pinned.items():
        name, _, version = key.rpartition(" v")
        if name not in kinds:
            troubles.append(f"The {name} is gone, and journals hold it.")
        elif int(version) > kinds[name].stored_version:
            troubles.append(
                f"The {name} is stored in journals as version {version}. Put its stored_version back."
            )
        elif key in current and not _extends(current[key], schema):
            troubles.append(f"The {name} has changed. Raise its stored_version, and add an upcaster.")
        elif not set(range(int(version), kinds[name].stored_version)) <= kinds[name].upcasters.keys():
            troubles.append(f"The {name} has no upcaster from version {version}.")
    new = [key for key in current if current[key] != pinned.get(key)]
    if not troubles and (new or topics.contents != topics.survey()):
        troubles.append(
            f"Pin what is new ({', '.join(new) or 'its topics'}): python -m ledger.testing {game} {path}"
        )
    if troubles := troubles + (slips(game) if owner else []):
        raise AssertionError("\n".join(troubles))
