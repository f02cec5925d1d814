"""Timing whole processes, and work in this one."""

import json
import os
import shutil
import subprocess
import sys
from timeit import timeit

from ledger.syntax.words import quote, split
from tests.support import CAMPAIGN

# A child inherits its parent's peak, so a small process does the spawning.
_METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def timed(work):
    """With the garbage collector off, as the command line runs and as timeit measures."""
    return timeit(work, number=1)


def side_by_side(works, rounds, between=lambda name: None):
    """The least seconds of each, since a busy machine only ever adds. The rounds are interleaved."""
    times = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            times[name].append(timed(work))
            between(name)
    return {name: min(each) for name, each in times.items()}


class Copy:
    """A scratch copy of a journal with a cache of its own."""

    def __init__(self, source, name):
        self.path, self.cache = source.with_name(f"{name}.scratch"), source.with_name(f"{name}.cache")
        shutil.copy(source, self.path)
        self.forget()

    def forget(self):
        shutil.rmtree(self.cache, ignore_errors=True)

    def _words(self, line):
        return [CAMPAIGN, "-f", str(self.path), *split(line)]

    @property
    def environment(self):
        return os.environ | {"CAMPAIGN_CACHE": str(self.cache)}

    def run(self, line, stdout=subprocess.DEVNULL):
        done = subprocess.run(
            self._words(line), env=self.environment, stdout=stdout, stderr=subprocess.PIPE, text=True
        )
        assert done.returncode == 0, f"{line}: {done.stderr}"
        return done.stdout

    def json(self, line):
        return json.loads(self.run(f"{line} --json", subprocess.PIPE))

    def work(self, line):
        return lambda: self.run(line)

    def first(self, line):
        self.forget()
        self.run(line)

    def run_anew(self, script):
        self.path.unlink()
        self.run(f"run {quote(str(script))}")

    def peak_megabytes(self, line):
        self.forget()
        return (
            int(
                subprocess.check_output(
                    [sys.executable, "-c", _METER, *self._words(line)], env=self.environment
                )
            )
            / 1024
        )
