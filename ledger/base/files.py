"""Reading users' files, however they were saved."""

import codecs
import re
import sys
import unicodedata
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path

from ledger.base import limits, progress
from ledger.base.errors import BadInput
from ledger.base.names import quoted

# The likeliest first. An open guess would read a short Windows-1252 "Hârn" as Chinese.
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
# Set while a browser's command runs, since that may read what was uploaded and name no other file.
only_within: ContextVar[Path | None] = ContextVar("only_within", default=None)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """A file's bytes; `-` is standard input."""
    if (folder := only_within.get()) and path.parent != folder:
        raise BadInput(
            f"The screen cannot open {quoted(str(path))} by its name. Upload the file in a form that asks for it."
        )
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


def _known(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise BadInput(
            f"There is no encoding called {quoted(encoding)}. Try utf-8, windows-1250 or mac-roman."
        ) from None


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text with `\\n` line ends."""
    from charset_normalizer import from_bytes

    tried = [_known(encoding)] if encoding else _ENCODINGS
    readings = from_bytes(data, cp_isolation=tried, threshold=100, preemptive_behaviour=False)
    # In the wrong encoding, text comes out with NULs, or as one long word.
    texts = (
        each
        for each in readings
        if "\0" not in str(each)
        and (each.encoding in tried[:2] or encoding or re.search("[ \n,]", str(each)))
    )
    found = min(texts, key=lambda each: 0 if encoding else tried.index(each.encoding), default=None)
    if found is None:
        raise BadInput(
            f"{name} is not a text file in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as UTF-8 text."
        )
    if found.encoding == "cp1252" and not encoding:
        progress.remark(
            f"{name} is not UTF-8, and was read as Windows-1252. If its accents are wrong, undo and give --encoding."
        )
    return str(found).lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_bytes(path), str(path), encoding)


def fingerprint(kind: str, content: str) -> str:
    """Stored with an entry as its source, so that the same script or row is not recorded twice."""
    return f"{kind}:{sha256(unicodedata.normalize('NFC', content).encode(errors='replace')).hexdigest()[:32]}"
