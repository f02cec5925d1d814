"""What a page remembers of its campaign as it was drawn."""

import os
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple


def place_of(journal: Path | None) -> str:
    return sha256(os.fsencode(journal.resolve())).hexdigest()[:16] if journal else ""


class Mark(NamedTuple):
    """A journal that cannot be read has only its place."""

    number: str = "0"
    hash: str = ""
    place: str = ""  # of its file, which tells a campaign from its copies
    origin: str = ""  # the hash of its first entry, which tells it from another in the same file

    @classmethod
    def read(cls, text: str) -> "Mark":
        return cls(*text.split(".", len(cls._fields) - 1))

    @property
    def entry(self) -> int:
        return int(self.number) if self.number.isdecimal() and len(self.number) < 10 else 0

    def __str__(self) -> str:
        return ".".join(self)

    def shares_campaign(self, other: "Mark") -> bool:
        return self.place == other.place and len({self.origin, other.origin} - {""}) < 2
