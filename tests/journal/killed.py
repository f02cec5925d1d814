"""Runs a command again and again on a fresh copy of a journal, killing it one SQL statement or copied page later each time.

Usage: python -m tests.journal.killed JOURNAL FOLDER WORDS...  It leaves FOLDER/N/journal.db for each try.
Each is forked from a process that has run the command once, which spares it the start-up.
"""

import gc
import os
import shutil
import signal
import sqlite3
import sys
from itertools import count
from pathlib import Path

from cli.context import CliContext
from cli.terminal.execute import execute
from tests.journal import next_format


def die_at(statement):
    connect, seen = sqlite3.connect, count(1)

    def step(*_):
        if next(seen) == statement:
            os.kill(os.getpid(), signal.SIGKILL)

    class Copying(sqlite3.Connection):
        def backup(self, target):
            super().backup(target, pages=1, progress=lambda _, left, __: left and step())

    def traced(*arguments, **options):
        connection = connect(*arguments, **options, factory=Copying)
        # With next to no page cache a transaction spills into the file before it commits, as a big one does.
        connection.execute("PRAGMA cache_size=1")
        written = ("BEGIN IMMEDIATE", "INSERT", "CREATE", "UPDATE", "COMMIT", "PRAGMA user_version =")
        connection.set_trace_callback(lambda sql: sql.strip().startswith(written) and step())
        return connection

    sqlite3.connect = traced


def main(journal, folder, *words):
    if words == ("migrate",):
        words = ("time", "show")
        next_format.pretend(Path(folder, "scripts"), setattr)
    Path(folder).mkdir(exist_ok=True)
    execute(["-f", str(shutil.copy(journal, Path(folder, "rehearsal.db"))), *words], context := CliContext())
    context.close()
    gc.freeze()
    for statement in count(1):
        copy = Path(folder, str(statement), "journal.db")
        copy.parent.mkdir()
        shutil.copy(journal, copy)
        if not (child := os.fork()):
            die_at(statement)
            code = execute(["-f", str(copy), *words], context := CliContext())
            if words == ("log",):  # it writes only the index, as it closes
                context.close()
            os._exit(code)
        if (code := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            return code
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
