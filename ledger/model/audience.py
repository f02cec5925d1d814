"""Who knows what. An audience is everyone, or the GM and some characters."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.model.records import Record

EVERYONE = 0  # among those told, and as the viewer who is no one character


class Secret(NamedTuple):
    """Why an entry is not public. Its audience is its own, cut down to those of the secrets that it refers to."""

    known_to: list[int] | None  # None where the GM said nothing of it
    refs: list[int]  # the entries that made the secret things and characters that it names


Grounds = tuple[list[int] | None, list[int]]  # a `Secret` as a plain pair, which is read ten times as fast


class Knowledge(Record):
    # Of the entries that rolled or changed something, since later ones may refer to them.
    secrets: dict[int, Grounds] = {}
    told: dict[int, list[int]] = {}  # by `reveal`
    confided: list[int] = []  # everyone whom those name, so that nothing need look through them all

    def confide(self, characters: Iterable[int]) -> None:
        self.confided = sorted({*self.confided, *characters})

    def was_told(self, who: int, entry: int) -> bool:
        told = self.told.get(entry, ())
        return EVERYONE in told or who in told

    def knows(self, who: int, entry: int, secret: Grounds | None) -> bool:
        # Everyone knows of themself.
        if secret is None or who == entry or self.was_told(who, entry):
            return True
        known_to, refs = secret
        return (known_to is None or who in known_to) and all(self.knows_of(who, ref) for ref in refs)

    def is_confided(self, who: int, entry: int, secret: Grounds | None) -> bool:
        """Whether the GM has named them, which counts even if they were elsewhere."""
        return self.was_told(who, entry) or bool(secret and who in (secret[0] or ()))

    def knows_of(self, who: int, entry: int) -> bool:
        """Of an entry that others can refer to."""
        return self.knows(who, entry, self.secrets.get(entry))
