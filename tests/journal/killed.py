"""Runs a command again and again on a fresh copy of a journal, killing it one SQL statement later each time.

Usage: python -m tests.journal.killed JOURNAL FOLDER WORDS...  It leaves FOLDER/N/journal.db for each try.
Forking spares each try the start-up.
"""

import os
import shutil
import signal
import sqlite3
import sys
from itertools import count
from pathlib import Path

import alembic.command  # noqa: F401 (loaded before the fork)

from cli.context import CliContext
from cli.terminal.execute import execute
from ledger.model import registry
from ledger.store.index import opening  # noqa: F401 (loaded before the fork)
from tests.journal import next_format


def die_at(statement):
    connect, seen = sqlite3.connect, count(1)

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        # With next to no page cache a transaction spills into the file before it commits, as a big one does.
        connection.execute("PRAGMA cache_size=1")
        written = ("BEGIN IMMEDIATE", "INSERT", "CREATE", "UPDATE", "COMMIT", "PRAGMA user_version =")
        connection.set_trace_callback(
            lambda sql: (
                sql.strip().startswith(written)
                and next(seen) == statement
                and os.kill(os.getpid(), signal.SIGKILL)
            )
        )
        return connection

    sqlite3.connect = traced


def main(journal, folder, *words):
    for topics in (registry.core(), registry.plug_in("harn").topics, registry.plug_in("edge").topics):
        topics.everything()
    if words == ("migrate",):
        words = ("time", "show")
        next_format.pretend(Path(folder, "scripts"), setattr)
    for statement in count(1):
        copy = Path(folder, str(statement), "journal.db")
        copy.parent.mkdir(parents=True)
        shutil.copy(journal, copy)
        if not (child := os.fork()):
            die_at(statement)
            os._exit(execute(["-f", str(copy), *words], CliContext()))
        if (code := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            return code
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
