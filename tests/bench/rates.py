"""Work inside one process: the shell, and replay beside two yardsticks."""

import io
import json
import os
import sqlite3
from contextlib import closing, redirect_stdout
from functools import partial
from uuid import uuid4

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from cli.context import CliContext
from cli.terminal.execute import execute
from ledger.store.journal.migrate import open_journal
from ledger.story.order import StoryOrder
from ledger.story.replay import replay
from ledger.syntax.words import split
from tests.bench.timing import side_by_side


class Tally(Aggregate):
    def __init__(self):
        self.count = 0

    @event("Happened")
    def happen(self, name, fields):
        self.count += 1


def stored_events(path):
    with closing(sqlite3.connect(path)) as database:
        return [
            event
            for (text,) in database.execute("SELECT effects FROM entry")
            for event in json.loads(text)["events"]
        ]


def rival_store(path, events):
    """The same events in the eventsourcing package, on one aggregate that only counts them."""
    file = path.with_name(f"rival-{uuid4().hex}.db")
    application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)})
    tally = Tally()
    for name, _, fields in events:
        tally.happen(name, fields)
    application.save(tally)
    return lambda: application.repository.get(tally.id)


def full_replay(path):
    events = stored_events(path)
    count = len(events)
    rival = rival_store(path, events)
    del events

    def bare_scan():
        with closing(sqlite3.connect(path)) as database:
            for (text,) in database.execute("SELECT effects FROM entry"):
                json.loads(text)

    with closing(open_journal(path)) as journal:
        works = {
            "replay": lambda: replay(StoryOrder.of(journal)),
            "bare scan": bare_scan,
            "eventsourcing": rival,
        }
        return {name: count / seconds for name, seconds in side_by_side(works, 3).items()}


def in_shell(copy, lines):
    """What the shell does for each line, with the disk's sync turned off."""
    os.environ["CAMPAIGN_CACHE"] = str(copy.cache)
    with closing(CliContext(str(copy.path))) as context, redirect_stdout(io.StringIO()):
        context.campaign().store.connection.execute("PRAGMA synchronous=OFF")
        return {
            line: side_by_side({line: partial(execute, split(line), context)}, 51)[line] for line in lines
        }
