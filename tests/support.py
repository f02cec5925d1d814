"""A campaign in memory, driven in the GM's own language through the public API."""

import json
import shutil
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from ledger import BadInput, Campaign, Refused
from ledger.base.names import match
from ledger.model import registry
from ledger.store.journal.migrate import create
from ledger.story.order import StoryOrder
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.words import split
from ledger.testing.frozen import stored_kinds

GAMES = ("harn", "edge", "kismet", "magic", "guardians")
HARN_ALWAYS = ("harn", *(pytest.param(each, marks=pytest.mark.long) for each in GAMES[1:]))
ROOT = Path(__file__).parents[1]
CAMPAIGN = str(Path(sys.executable).with_name("campaign"))
# The headless shell is the same engine without the browser's own windows, which cost more than our pages do.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
BROWSER = next(filter(None, map(shutil.which, _BROWSERS)), None)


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
        return self.opened.latest.head.number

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
    def opened(self):
        return self.campaign._workspace.campaign()

    @property
    def state(self):
        return self.opened.latest.state

    def rows(self):
        return list(StoryOrder.of(self.opened.store).rows())

    def save_as(self, path):
        create(path, self.rows())

    def report(self, line):
        return CATALOGUE.parse(split(line)).build(self.state).answer(self.state)

    def line(self, name, game, label):
        """One line of a printed sheet."""
        lines = registry.game(game).sheet.lines(self.state.called(name).sheets[game], self.state)
        (found,) = (line for line in lines if line.label == label)
        return found


def play(script, dice=None):
    return Playing(Campaign.create(None, script, dice=dice or Random(0)))


def commands_of(game):
    """The names of a game's recording commands."""
    return {name.removeprefix("command ") for name in stored_kinds(game) if name.startswith("command ")}


def options(**given):
    """Keyword arguments as the words of options."""
    flags = {f"--{name.replace('_', '-')}": value for name, value in given.items() if value}
    return [flag if value is True else f"{flag}={value}" for flag, value in flags.items()]
