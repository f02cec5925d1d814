"""Reading users' files, however they were saved."""

import json
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.names import quoted

ENCODING_HELP = "The file's encoding if it is not Unicode, such as windows-1252."
# Set while a browser's command runs, since that may read what was uploaded and name no other file.
only_within: ContextVar[Path | None] = ContextVar("only_within", default=None)


@contextmanager
def confined_to(folder: Path | None) -> Iterator[None]:
    """Every reader of files heeds it, however deep in a command the name stood."""
    token = only_within.set(folder)
    try:
        yield
    finally:
        only_within.reset(token)


def require_allowed(path: Path) -> None:
    if (folder := only_within.get()) and path.parent != folder:
        raise BadInput(
            f"The screen cannot open {quoted(str(path))} by its name. Upload the file in a form that asks for it."
        )


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """A file's bytes; `-` is standard input."""
    require_allowed(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    if len(data) > limit:
        raise BadInput(f"{path} is larger than the limit of {limit // 1_000_000} MB. Split it.")
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text with `\\n` line ends. A code page is never guessed, since the wrong one reads without an error."""
    try:
        text = data.decode(encoding or json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BadInput(
            f"{name} is not {encoding or 'UTF-8'} text: see line {line}. Mend that line, or save the file as UTF-8, "
            "or say what it is in: --encoding windows-1252 for Western European, windows-1250 for Central "
            "European, windows-1251 for Cyrillic."
        ) from None
    except (LookupError, ValueError):
        raise BadInput(
            f"There is no encoding called {quoted(str(encoding))}. Try windows-1252, utf-16 or mac-roman."
        ) from None
    if "\0" in text:
        raise BadInput(f"{name} is not a text file, or needs another --encoding. Save it as UTF-8 text.")
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_bytes(path), str(path), encoding)


def fingerprint(kind: str, content: str) -> str:
    """Stored with an entry as its source, so that the same script or row is not recorded twice."""
    return f"{kind}:{sha256(unicodedata.normalize('NFC', content).encode(errors='replace')).hexdigest()[:32]}"
