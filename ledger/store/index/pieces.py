"""The pieces of an index, each with a checksum, since SQLite has none for its pages."""

import zlib
from collections.abc import Collection
from contextlib import suppress

from ledger.store.index.file import IndexFile, PieceKey

WHOLE = ""  # the block of what concerns the whole story


class Pieces:
    """New pieces wait in memory until they are saved. With no file, or none that works, they stay there."""

    def __init__(self, file: IndexFile | None = None) -> None:
        self.file = file
        self.unsaved: dict[PieceKey, bytes] = {}

    def get(self, key: PieceKey) -> bytes | None:
        packed = self.unsaved.get(key) or (self.file and self.file.read(key))
        with suppress(zlib.error, TypeError):
            name, _, data = zlib.decompress(packed or b"").partition(b"\n")
            if name == " ".join(key).encode():
                return data
        return None

    def put(self, key: PieceKey, data: bytes) -> None:
        self.unsaved[key] = zlib.compress(" ".join(key).encode() + b"\n" + data, 1)

    def save(self, blocks: Collection[str], *, sweep: bool) -> None:
        """Write the pieces of these blocks, and with `sweep` delete those of all others."""
        keep = {WHOLE, *blocks}
        self.unsaved = {key: data for key, data in self.unsaved.items() if key[0] in keep}
        if self.unsaved and self.file and self.file.write(self.unsaved, keep if sweep else None):
            self.unsaved = {}
