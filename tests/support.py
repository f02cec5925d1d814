"""A campaign in memory, driven in the GM's own language through the public API."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from ledger import BadInput, Campaign, Refused
from ledger.names import match
from ledger.syntax.line import Line
from ledger.syntax.words import split

ROOT = Path(__file__).parents[1]
CAMPAIGN = str(Path(sys.executable).with_name("campaign"))


class Printed(NamedTuple):
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Playing:
    def __init__(self, campaign):
        self.campaign = campaign
        self.do, self.ask, self.show, self.due = campaign.record, campaign.ask, campaign.show, campaign.due

    def run(self, script):
        return self.campaign.run(script, again=True)

    @property
    def latest(self):
        """The number of the journal's last row."""
        return self.do("note next --dry-run")["entry"] - 1

    def _fails(self, line, kind):
        latest = self.latest
        with pytest.raises(kind) as caught:
            self.do(line)
        assert self.latest == latest
        return caught.value

    def refused(self, line):
        return self._fails(line, Refused)

    def rejected(self, line):
        return self._fails(line, BadInput)

    def value(self, name, path, **viewpoint):
        value = self.show(None if name == "campaign" else name, **viewpoint)
        for step in path.split("."):
            value = value[match(step, value) or step]
        return value

    # What JSON does not carry: the printed parts of a sheet or report, and the state behind them.

    @property
    def book(self):
        return self.campaign._book

    @property
    def state(self):
        return self.book.state

    def report(self, line):
        return Line.parse(split(line)).build(self.state).answer(self.state)

    def line(self, name, game, label):
        """One line of a printed sheet."""
        (found,) = (
            row for row in self.state.called(name).sheets[game].rows(self.state) if row.label == label
        )
        return found


def play(script):
    return Playing(Campaign.create(None, script))
