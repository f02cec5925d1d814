"""The pieces of an index, each with a checksum, since SQLite has none for its pages."""

import zlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

PieceKey = tuple[str, str]  # a block, and which of its projections
WHOLE = ""  # the block of what concerns the whole story


class Searchable(NamedTuple):
    """The words of the story, as the GM has it (0) or as players may (1)."""

    viewer: int
    blocks: Sequence[tuple[str, int]]  # each one's key and first position
    words: Callable[[int], Iterable[tuple[int, str]]]  # positions and their words, from a block on


class PieceFile(Protocol):
    """It never raises. What cannot be read is missing, and what cannot be written is dropped."""

    def read(self, key: PieceKey) -> bytes | None: ...

    def write(self, pieces: Mapping[PieceKey, bytes], keep_only: Collection[str] | None) -> bool: ...

    def candidates(self, story: Searchable, query: str) -> list[int] | None:
        """The positions that may match, or None where it cannot tell."""

    def close(self) -> None: ...


def pack(key: PieceKey, data: bytes) -> bytes:
    return zlib.compress(f"{key[0]} {key[1]}\n".encode() + data, 1)


def unpack(key: PieceKey, packed: bytes | None) -> bytes | None:
    with suppress(zlib.error, TypeError):
        name, _, data = zlib.decompress(packed or b"").partition(b"\n")
        if name == f"{key[0]} {key[1]}".encode():
            return data
    return None


class Pieces:
    """New pieces wait in memory until they are saved. With no file, or none that works, they stay there."""

    def __init__(self, file: PieceFile | None = None) -> None:
        self.file = file
        self.unsaved: dict[PieceKey, bytes] = {}

    def get(self, key: PieceKey) -> bytes | None:
        return unpack(key, self.unsaved.get(key) or (self.file.read(key) if self.file else None))

    def put(self, key: PieceKey, data: bytes) -> None:
        self.unsaved[key] = pack(key, data)

    def save(self, blocks: Collection[str], *, sweep: bool) -> None:
        """Write the pieces of these blocks, and with `sweep` delete those of all others."""
        keep = {WHOLE, *blocks}
        self.unsaved = {key: data for key, data in self.unsaved.items() if key[0] in keep}
        if self.unsaved and self.file and self.file.write(self.unsaved, keep if sweep else None):
            self.unsaved = {}
