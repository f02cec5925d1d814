"""The latest state, kept in the user's cache folder. It is only a cache: any doubt, and it is ignored."""

import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

import ledger
from ledger.errors import LedgerError
from ledger.journal.chain import Head
from ledger.kernel.state import State


def folder() -> Path:
    return Path(os.environ.get("CAMPAIGN_CACHE") or user_cache_path("campaign-ledger"))


@cache
def code_fingerprint() -> bytes:
    """Any change to the library may change a projection, so all of its source counts."""
    digest = sha256()
    for parent, folders, names in os.walk(Path(ledger.__file__).parent):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            if name.endswith(".py"):
                with open(f"{parent}/{name}", "rb", buffering=0) as source:  # noqa: PTH123
                    digest.update(source.read())
    return digest.digest()


def _file(journal: Path) -> Path:
    return folder() / f"{sha256(os.fsencode(journal.resolve())).hexdigest()[:32]}.state"


def _checksum(body: bytes) -> bytes:
    return sha256(code_fingerprint() + body).hexdigest().encode()


def load(journal: Path) -> tuple[Head, State] | None:
    with suppress(OSError, ValueError, LedgerError):
        checksum, _, body = _file(journal).read_bytes().partition(b"\n")
        if checksum == _checksum(body):
            number, link, state = body.split(b"\n", 2)
            return Head(int(number), link.decode()), State.model_validate_json(state)
    return None


def save(journal: Path, head: Head, state: State) -> None:
    body = f"{head.number}\n{head.hash}\n{state.model_dump_json()}".encode()
    # Two writers may interleave, and the checksum then rejects the file.
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        _file(journal).write_bytes(_checksum(body) + b"\n" + body)
