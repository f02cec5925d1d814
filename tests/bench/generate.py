"""A five-game campaign of any length, played through the real commands."""

from pathlib import Path
from random import Random

from ledger.book import Book

from ledger.base.errors import BadInput, Refused
from ledger.syntax.line import Line
from ledger.syntax.script import parse_script
from ledger.syntax.words import split
from tests import random_play
from tests.support import GAMES

BATCH = 5_000


def begin(path: Path) -> None:
    book = Book.blank()
    book.run(parse_script(random_play.setup(GAMES)))
    book.save_as(path)


def grow(path: Path, entries: int) -> None:
    """Play on until the journal has so many entries. Moves that the rules refuse are passed over."""
    book = Book.open(path)
    rng = supply.chance = Random(book.head.number)
    while book.head.number < entries:
        stop = min(entries, book.head.number + BATCH)
        with book.batch(watch=False) as batch:
            while batch.draft.head().number < stop:
                try:
                    batch.add(Line.parse(split(random_play.move(rng, list(GAMES)))))
                except (BadInput, Refused):
                    continue
    book.close()
