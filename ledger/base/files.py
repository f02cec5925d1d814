"""Reading users' files, however they were saved."""

import codecs
import sys
import unicodedata
from hashlib import sha256
from pathlib import Path

from ledger.base import limits
from ledger.base.errors import BadInput

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """A file's bytes; `-` is standard input."""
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


def decode(data: bytes, name: str) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    head = data[:400]
    if not encodings and head.count(0) > len(head) // 4:
        encodings = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.lstrip("\ufeff").removesuffix("\x1a")
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{name} is not a text file in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def fingerprint(kind: str, content: str) -> str:
    """Stored with an entry as its source, so that the same script or row is not recorded twice."""
    return f"{kind}:{sha256(unicodedata.normalize('NFC', content).encode(errors='replace')).hexdigest()[:32]}"
