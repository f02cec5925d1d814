"""Prints the figures of docs/performance.md."""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ledger.syntax.words import quote
from tests.bench import generate, questions, rates
from tests.bench.screen import evening
from tests.bench.timing import Copy, side_by_side
from tests.support import GAMES

SIZES = (10_000, 100_000)
ROLL = "edge roll Eda wits lore"  # in the game with the most code to load
BASELINE = [sys.executable, "-c", "import typer, rich, sqlmodel"]


def campaign(folder, name, entries, games=GAMES, casts=1, start=None):
    path, draft = folder / f"{name}.db", folder / "growing.db"
    if not path.exists():
        draft.unlink(missing_ok=True)
        shutil.copy(start, draft) if start else generate.begin(draft, games, casts)
        generate.grow(draft, entries, games)
        draft.rename(path)
    return path


def row(where, what, figure, ratio=None, target=None):
    verdict = "" if target is None else f"{target:g} | {'met' if ratio <= target else 'MISSED'}"
    print(
        f"| {where} | {what} | {figure} | {'' if ratio is None else f'{ratio:.2f}'} | {verdict or ' | '} |",
        flush=True,
    )


def beside_show(where, times, target):
    for name, seconds in times.items():
        aimed = None if name == "show" or "first time" in name else target
        row(where, name, f"{seconds:.2f} s", seconds / times["show"], aimed)


def the_past(where, path, rounds):
    copy = Copy(path, "past")
    times = questions.readings(copy, rounds)
    beside_show(where, times, 1.3)
    beside_show(where, questions.corrections(copy, rounds), 1.3)
    return copy, times


def past(paths, options):
    for size in SIZES:
        where = f"{size:,}"
        copy, times = the_past(where, paths[size], options.rounds)
        beside_show(where, questions.editing(copy, options.rounds), 1.5)
        small = size == SIZES[0]
        beside_show(where, questions.whole_story(copy, 3 if small else 1), 4 if small else None)
        for line, seconds in rates.in_shell(copy, ["show", ROLL, "search candle --last 10"]).items():
            row(where, f"in the shell: {line}", f"{seconds * 1000:.1f} ms", seconds / 0.010, 1)
        if small:
            crowd = questions.readings(Copy(paths["crowd"], "crowd"), options.rounds)
            worst = max(crowd, key=lambda name: crowd[name] / times[name])
            row(
                where,
                f"ten times the characters, at worst: {worst}",
                f"{crowd[worst]:.2f} s",
                crowd[worst] / times[worst],
                1.5,
            )
    the_past(f"{SIZES[0]:,}, Hârn alone", paths["harn"], options.rounds)


def batches(paths, options):
    for size in SIZES:
        times = questions.backdated_rows(paths[size])
        allowed = 2 * times["one"] + times["undated"] - times["show"]
        what = f"{questions.BACKDATED_ROWS} backdated rows; one takes {times['one']:.1f} s"
        row(f"{size:,}", what, f"{times['many']:.1f} s", times["many"] / allowed, 1)
    copy = Copy(paths[SIZES[-1]], "memory")
    for line in ("show", "log", f"export --out {quote(str(copy.path.with_suffix('.html')))}"):
        megabytes = copy.peak_megabytes(line)
        row(
            f"{SIZES[-1]:,}",
            f"peak memory with no index: {line.split()[0]}",
            f"{megabytes:.0f} MB",
            megabytes / 300,
            1,
        )
    row(
        f"{SIZES[-1]:,}",
        "the index after that",
        f"{sum(each.stat().st_size for each in copy.cache.iterdir()) / 1e6:.0f} MB",
    )
    for name, rate in rates.full_replay(paths[SIZES[0]]).items():
        row(f"{SIZES[0]:,}", name, f"{rate:,.0f} events/s")


def against(paths, options):
    """Beside another version's program, if one is given."""
    for size in SIZES:
        copies = [Copy(paths[size], "ours")]
        copies += [Copy(paths[size], "theirs", options.against)] if options.against else []

        def compare(what, times, target, size=size):
            ours, *theirs = times
            figure = f"{ours:.2f} s" + "".join(f", against {each:.2f}" for each in theirs)
            row(f"{size:,}", what, figure, *((ours / theirs[0], target) if theirs else ()))

        rounds = 3 if size == SIZES[0] else 1
        for line, target in ((questions.WHY, 0.3), ("show", 1.5)):
            works = {index: partial(each.first, line) for index, each in enumerate(copies)}
            compare(f"first {line.split()[0]} with no index", side_by_side(works, rounds).values(), target)
        for line, target in (("show", 1), (ROLL, 1.1)):
            works = {index: each.work(line) for index, each in enumerate(copies)}
            compare(line, side_by_side(works, 3 * options.rounds).values(), target)
        if size == SIZES[0]:
            script = copies[0].path.with_suffix(".play")
            copies[0].run(f"export --out {quote(str(script))}")
            for what, line in (
                ("audit", "audit"),
                ("a correction at the very start", "counter add gold --before 2 --dry-run"),
            ):
                compare(
                    what,
                    side_by_side(
                        {index: each.work(line) for index, each in enumerate(copies)}, rounds
                    ).values(),
                    1,
                )
            works = {index: partial(each.run_anew, script) for index, each in enumerate(copies)}
            compare("run of the whole story", side_by_side(works, rounds).values(), 1)
    seconds = side_by_side({"": partial(subprocess.run, BASELINE, check=True)}, options.rounds)[""]
    row("", "Python with typer, rich and sqlmodel", f"{seconds:.2f} s")


def screen(paths, options):
    where = f"{SIZES[-1]:,}"
    with evening(Copy(paths[SIZES[-1]], "screen")) as (table, megabytes):
        for measure, allowed in ((table.pages, 0.050), (table.recordings, 0.100), (table.changes_seen, 1)):
            for what, times in measure(3 * options.rounds).items():
                usual, first, slowest = (
                    f"{each * 1000:.0f}" for each in (median(times), times[0], max(times))
                )
                row(where, what, f"{usual} ms; first {first}, slowest {slowest}", median(times) / allowed, 1)
        sizes = [megabytes()]
        for _ in range(10):
            table.play_on(1_000)
            sizes.append(megabytes())
        figure = ", ".join(f"{each:.0f}" for each in sizes)
        row(where, "the server's MB, every 1,000 requests", figure, sizes[-1] / sizes[0], 1.1)


PARTS = {part.__name__: part for part in (past, batches, against, screen)}


def report(folder, options):
    # An installed package has its bytecode, as the libraries do.
    for package in ("ledger", "cli"):
        compileall.compile_dir(package, quiet=1)
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["CAMPAIGN_CACHE"] = str(folder / "cache")
    small, large = SIZES
    paths = {small: campaign(folder, small, small), "harn": campaign(folder, "harn", small, ["harn"])}
    paths |= {
        large: campaign(folder, large, large, start=paths[small]),
        "crowd": campaign(folder, "crowd", small, casts=10),
    }
    print("| Entries | What | Figure | Ratio | At most | |\n|---|---|---|---|---|---|")
    for name in options.only or PARTS:
        PARTS[name](paths, options)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, help="keeps the generated campaigns for the next run")
parser.add_argument("--against", metavar="PROGRAM", help="the `campaign` of another version, to compare with")
parser.add_argument("--rounds", type=int, default=7)
parser.add_argument("--only", action="append", choices=PARTS)
arguments = parser.parse_args()
with TemporaryDirectory() as temporary:
    report((arguments.folder or Path(temporary)).absolute(), arguments)
