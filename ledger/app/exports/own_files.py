"""Telling the ledger's own exports, which it may replace, from a GM's files.

A script carries a stamp, since it travels by Git. Other formats have no room for one, so the cache keeps a
digest of each file as it was written. Where it has none, a file is judged by how it opens.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from pathlib import Path

from ledger.app.exports.csv_export import COLUMNS
from ledger.base.errors import BadInput
from ledger.base.files import only_within
from ledger.base.output import is_export, replaced_file
from ledger.store.index.folder import cache_folder, key_of

_STAMP = re.compile(r"^# The GM's copy, with secrets\. ledger-stamp: \w+\n", re.MULTILINE)
_OPENINGS = (
    r'\s*<!doctype html>.*<meta name="generator" content="campaign-ledger">',
    r'\{\s+"format": "campaign-ledger",',
    r'\{\s+"\$schema": "[^"]+",\s+"title": "campaign-ledger export',
    r'\{"format":\d+,"number":1,"batch":1,',
    # A spreadsheet that saves it ends its lines otherwise, or drops the byte-order mark.
    "\ufeff" + "[,;]".join(COLUMNS[:-1]) + f"([,;]{COLUMNS[-1]})?\n",
)


def stamped(script: str) -> str:
    digest = sha256(script.encode(errors="replace")).hexdigest()[:16]
    return f"{script}# The GM's copy, with secrets. ledger-stamp: {digest}\n"


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha256").digest()


def _receipt(path: Path) -> Path:
    return cache_folder() / "exported" / f"{key_of(os.fsencode(path.resolve()))}.sha256"


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        opening = file.read(2_000).decode(errors="replace")
    if opening.startswith("init "):
        script = path.read_text(encoding="utf-8", errors="replace")
        if stamped(_STAMP.sub("", script)) == script:
            return True
    with suppress(OSError):
        return _receipt(path).read_bytes() == _digest(path)
    return is_export(path) or any(re.match(pattern, opening, re.DOTALL) for pattern in _OPENINGS)


def require_replaceable(path: Path) -> None:
    try:
        theirs = path.is_file() and path.stat().st_size and not _is_ours(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}. Choose another name.") from None
    if theirs:
        raise BadInput(
            f"{path} is not one of the ledger's exports, or was changed since, so it was left as it is. "
            "Choose another name, or move that file away."
        )


@contextmanager
def export_file(path: Path) -> Iterator[Path]:
    """Yields an empty file to fill, which then takes the name."""
    require_replaceable(path)
    with replaced_file(path.resolve() if path.is_symlink() else path) as draft:
        yield draft
    if only_within.get() is None:  # a download is not written twice
        with suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
            _receipt(path).parent.mkdir(exist_ok=True)
            _receipt(path).write_bytes(_digest(path))
