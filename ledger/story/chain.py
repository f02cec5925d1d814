"""A journal row and its link to the row before."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from ledger.base.actions import Action
from ledger.base.errors import JournalError

GENESIS = "0" * 64
SEAL_LENGTH = 16
RESTORE = Action("Go back to a backup", "restore")
RECOVER = Action("Or save what can still be read in a new file", "recover")

# Stored JSON is written one way only, so that an exported journal hashes the same when it comes back.
to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class JournalRow(NamedTuple):
    number: int
    batch: int  # the number of the first row written in the same transaction
    recorded: str
    moment: int
    kind: str
    source: str  # the script or imported row that it came from, or empty
    command: str
    working: str
    effects: str
    revises: str  # what a correction does to the story, or empty
    hash: str = ""


class Head(NamedTuple):
    number: int = 0
    hash: str = GENESIS

    @property
    def seal(self) -> str:
        return self.hash[:SEAL_LENGTH]


class Damaged(JournalError):
    """The fault is in the file's bytes, and not in a lock, a permission or the disk."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.offering(RESTORE, RECOVER)


class BrokenChain(Damaged):
    def __init__(self, number: int, trouble: str) -> None:
        super().__init__(f"Entry #{number} {trouble}, so the journal is damaged.")
        self.trouble = f"entry #{number} {trouble}"


def link(previous: str, row: JournalRow) -> str:
    text = "%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s" % (previous, *row[:-1])  # noqa: UP031
    return sha256(text.encode(errors="replace")).hexdigest()


def checked(rows: Iterable[JournalRow], after: Head) -> Iterator[JournalRow]:
    """The rows, each only once its link has been found good."""
    number, previous = after
    for row in rows:
        number += 1
        if row[0] != number:
            raise BrokenChain(number, "is missing")
        if link(previous, row) != (previous := row[-1]):
            raise BrokenChain(number, "does not match its hash")
        yield row
