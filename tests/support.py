"""A campaign in memory, driven in the GM's own language."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from ledger.book import Book
from ledger.errors import BadInput, Refused
from ledger.syntax.line import Line
from ledger.syntax.script import parse_script
from ledger.syntax.values import read_owner
from ledger.syntax.words import split
from ledger.views.due import all_due, due_view
from ledger.views.paths import value_at
from ledger.views.sheets import campaign_view, own_view

ROOT = Path(__file__).parents[1]
CAMPAIGN = str(Path(sys.executable).with_name("campaign"))


class Printed(NamedTuple):
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Playing:
    def __init__(self, book):
        self.book = book

    @property
    def state(self):
        return self.book.state

    def do(self, line):
        return self.book.record(Line.parse(split(line)))

    def run(self, script):
        return self.book.run(parse_script(script), again=True)

    def _fails(self, line, kind):
        head = self.book.head
        with pytest.raises(kind) as caught:
            self.do(line)
        assert self.book.head == head
        return caught.value

    def refused(self, line):
        return self._fails(line, Refused)

    def rejected(self, line):
        return self._fails(line, BadInput)

    def value(self, name, path):
        return value_at(self.state, read_owner(name, self.state), path)

    def show(self, name=None):
        return own_view(self.state, self.state.called(name)) if name else campaign_view(self.state)

    def ask(self, line):
        return Line.parse(split(line)).build(self.state).answer(self.state)

    def due(self):
        return [due_view(due, self.state) for due in all_due(self.state)]


def play(script):
    game = Playing(Book.blank())
    game.run(script)
    return game
