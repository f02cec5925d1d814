"""The marked block that the ledger keeps in a note of the GM's. An import passes over it."""

import re
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import unquote

from ledger.base.errors import BadInput

_BEGIN, _END = "%% ledger begins", "%% ledger ends %%"
_BLOCK = re.compile(
    rf"{_BEGIN}: (?P<name>[^|\n]*) \| (?P<copy>[^|\n]*) \| (?P<stamp>\w+) %%(?P<text>.*?){_END}", re.DOTALL
)


class Block(NamedTuple):
    name: str  # of its subject
    copy: str  # whose export it is part of
    text: str

    def stamp(self, campaign: str) -> str:
        """Editors change line ends and trailing spaces by themselves, so those do not count."""
        return sha256(" ".join([campaign, *self[:2], *self.text.split()]).encode()).hexdigest()[:12]

    def marked(self, campaign: str) -> str:
        name, copy = (re.sub("[%|<`]", lambda mark: f"%{ord(mark[0]):X}", each) for each in self[:2])
        return f"{_BEGIN}: {name} | {copy} | {self.stamp(campaign)} %%\n\n{self.text}\n\n{_END}"


class FoundBlock(NamedTuple):
    block: Block
    stamp: str
    before: str
    after: str


def find_block(note: str) -> FoundBlock | None:
    marks = note.count(_BEGIN), note.count(_END)
    if marks == (0, 0):
        return None
    if marks != (1, 1) or not (found := _BLOCK.search(note)):
        raise BadInput("The ledger's block in it has lost a mark, or is there twice. Delete the block.")
    block = Block(unquote(found["name"]), unquote(found["copy"]), found["text"])
    return FoundBlock(block, found["stamp"], note[: found.start()], note[found.end() :])
