"""One function for each row of the table in docs/performance.md."""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stdout
from statistics import median
from time import perf_counter
from timeit import timeit
from uuid import uuid4

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from ledger.book import Book
from ledger.views.viewpoint import Viewpoint

from cli.context import CliContext
from cli.execute import execute
from ledger.exports.play import export_play
from ledger.journal.file import Journal
from ledger.story.order import Story
from ledger.story.replay import replay
from ledger.syntax.line import Line
from ledger.syntax.script import parse_script
from ledger.syntax.words import quote, split
from tests.support import CAMPAIGN

BASELINE = [sys.executable, "-c", "import typer, rich, sqlmodel"]


class Tally(Aggregate):
    def __init__(self):
        self.count = 0

    @event("Happened")
    def happen(self, name, fields):
        self.count += 1


def timed(work):
    """With the garbage collector off, as the command line runs and as timeit measures."""
    return timeit(work, number=1)


def side_by_side(works, rounds):
    """Median seconds. The rounds are interleaved, so that a busy moment slows every contender alike."""
    times = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            times[name].append(timed(work))
    return {name: median(each) for name, each in times.items()}


def scratch_copy(path):
    copy = path.with_name(f"scratch-{path.name}")
    shutil.copy(path, copy)
    return copy


def game_roll(path):
    """A roll in the game with the most code to load."""
    with closing(Book.open(path)) as book:
        name = next(each.name for each in book.state.active() if "edge" in each.sheets)
    return ["edge", "roll", name, "wits", "lore"]


def process(words):
    return lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def whole_process(paths):
    works = {"baseline": process(BASELINE)}
    for size, path in paths.items():
        copy = scratch_copy(path)
        works[f"show {size}"] = process([CAMPAIGN, "-f", str(copy), "show"])
        works[f"record {size}"] = process([CAMPAIGN, "-f", str(copy), *game_roll(copy)])
    side_by_side(works, 1)
    return side_by_side(works, 25)


def history(path):
    """Seconds for the commands that read the whole story, as processes."""
    copy, page = scratch_copy(path), path.with_name("page.html")
    page.unlink(missing_ok=True)
    lines = ("log --last 40", "why Hakon harn.fp", "audit", "log", f"export --out {quote(str(page))}")
    works = {
        line.partition(" --out")[0]: process([CAMPAIGN, "-f", str(copy), *split(line)]) for line in lines
    }
    return side_by_side(works, 3)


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

    with closing(Journal.open(path)) as journal:
        last = journal.head().number
        works = {
            "replay": lambda: replay(Story(journal, last).told(journal.rows(0, last))),
            "replay with hashes": lambda: replay(Story(journal, last)),
            "bare scan": bare_scan,
            "eventsourcing": rival,
        }
        return {name: count / seconds for name, seconds in side_by_side(works, 5).items()}


def writing_rates(path):
    """Entries a second for the whole story run as a script, and for a correction at its very start."""
    with closing(Book.open(path)) as book:
        entries, text = book.head.number, export_play(Viewpoint(book), force=False, character=None)
    target = path.with_name(f"run-{uuid4().hex}.db")

    def run():
        book = Book.blank()
        book.run(parse_script(text))
        book.save_as(target)

    running = timed(run)
    with closing(Book.open(target)) as book:
        correcting = timed(lambda: book.record(Line.parse(["counter", "add", "gold", "--before", "2"])))
    return {"run": entries / running, "correction": entries / correcting}


def peak_megabytes(path, words):
    """A whole process with no cache."""
    environment = os.environ | {"CAMPAIGN_CACHE": str(path.with_name(uuid4().hex))}
    # A child inherits its parent's peak, so a small process does the spawning.
    meter = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    meter += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    start = perf_counter()
    kilobytes = subprocess.check_output(
        [sys.executable, "-c", meter, CAMPAIGN, "-f", str(path), *words], env=environment
    )
    return int(kilobytes) / 1024, perf_counter() - start


def in_shell(path):
    """What the shell does for each line, with the disk's sync turned off."""
    context = CliContext()
    context.file = str(scratch_copy(path))
    roll = game_roll(context.path())
    context.book().store.connection.exec_driver_sql("PRAGMA synchronous=OFF")
    with redirect_stdout(io.StringIO()):
        times = side_by_side(
            {"show": lambda: execute(["show"], context), "record": lambda: execute(roll, context)}, 51
        )
    context.close()
    return times
