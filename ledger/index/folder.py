"""Where indexes are kept, and which code they are good for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from platformdirs import user_cache_path

from ledger.model import registry

_OWNER_ONLY = 0o600


def cache_folder() -> Path:
    return Path(os.environ.get("CAMPAIGN_CACHE") or user_cache_path("campaign-ledger"))


def index_path(journal: Path) -> Path:
    return cache_folder() / f"{sha256(os.fsencode(journal.resolve())).hexdigest()[:32]}.index"


def claim(index: Path, journal: Path) -> None:
    """Make the file, for its owner's eyes alone, with a label beside it that names its journal."""
    index.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    label, name = index.with_suffix(".label"), os.fsencode(journal.resolve())
    for path in (label, index):
        path.touch(_OWNER_ONLY)
        path.chmod(_OWNER_ONLY)
    if label.read_bytes() != name:
        label.write_bytes(name)


def discard(index: Path) -> None:
    with suppress(OSError):
        for path in (index.with_suffix(".index-journal"), index, index.with_suffix(".label")):
            path.unlink(missing_ok=True)


def clear_away() -> None:
    """An index holds secrets, so it goes when its journal has gone."""
    with suppress(OSError):
        for path in list(cache_folder().iterdir()):
            if len(path.stem) != 32:
                continue
            if path.suffix == ".state":  # what releases without an index kept
                path.unlink()
            elif path.suffix == ".index":
                label = path.with_suffix(".label")
                if not (label.exists() and os.path.isfile(label.read_bytes())):  # noqa: PTH113 (it takes bytes)
                    discard(path)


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
