"""What the cache holds for each journal, and which code an index is good for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from platformdirs import user_cache_path

from ledger.base.output import OWNER_ONLY
from ledger.model import registry


def cache_folder() -> Path:
    return Path(os.environ.get("CAMPAIGN_CACHE") or user_cache_path("campaign-ledger"))


def key_of(path: bytes) -> str:
    return sha256(path).hexdigest()[:32]


def index_path(journal: Path) -> Path:
    return cache_folder() / f"{key_of(os.fsencode(journal.resolve()))}.index"


def history_path(journal: Path) -> Path:
    """Of the lines typed in its shell."""
    return index_path(journal).with_suffix(".history")


def was_opened(journal: Path) -> bool:
    return os.path.lexists(index_path(journal).with_suffix(".label"))


def claim(file: Path, journal: Path) -> None:
    """Make the file, for its owner's eyes alone, with a label beside it that names its journal."""
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    label, name = file.with_suffix(".label"), os.fsencode(journal.resolve())
    for path in (label, file):
        path.touch(OWNER_ONLY)
        path.chmod(OWNER_ONLY)
    if label.read_bytes() != name:
        label.write_bytes(name)


def discard(index: Path) -> None:
    with suppress(OSError):
        for path in (index.with_suffix(".index-journal"), index):
            path.unlink(missing_ok=True)


def clear_away() -> None:
    """These files hold secrets, so they go when their journal has gone. Only its label proves that one is ours."""
    with suppress(OSError):
        for label in list(cache_folder().glob(f"{'?' * 32}.label")):
            with suppress(OSError):
                _clear_if_gone(label)


def _clear_if_gone(label: Path) -> None:
    journal = label.read_bytes()
    if key_of(journal) == label.stem and not os.path.isfile(journal):  # noqa: PTH113 (it takes bytes)
        for suffix in (".index-journal", ".index", ".history", ".label"):
            label.with_suffix(suffix).unlink(missing_ok=True)


@cache
def _source_digest(package: str) -> str:
    digest, file = sha256(), Path(import_module(package).__file__ or "")
    if file.stem != "__init__":
        return sha256(file.read_bytes()).hexdigest()
    for parent, folders, names in os.walk(file.parent):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            if name.endswith((".py", ".json")):
                with open(f"{parent}/{name}", "rb", buffering=0) as source:  # noqa: PTH123
                    digest.update(source.read())
    return digest.hexdigest()


def code_fingerprint(games: Iterable[str]) -> list[str]:
    """Any change to the library or to a game may change a projection, so all of their source counts."""
    packages = (registry.plug_in(game).topics.package.partition(".")[0] for game in games)
    return [_source_digest(package) for package in dict.fromkeys(("ledger", *packages))]
