"""Prints the figures of docs/performance.md."""

import argparse
import compileall
import os
import shutil
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ledger.syntax.words import quote
from tests.bench import downtime, generate, questions, rates, vault, world
from tests.bench.screen import evening
from tests.bench.timing import Copy, side_by_side
from tests.support import GAMES

SIZES = (10_000, 100_000)


def campaign(folder, name, entries, casts=1, start=None):
    path, draft = folder / f"{name}.db", folder / "growing.db"
    if not path.exists():
        draft.unlink(missing_ok=True)
        shutil.copy(start, draft) if start else generate.begin(draft, GAMES, casts)
        generate.grow(draft, entries, GAMES)
        draft.rename(path)
    return path


def row(where, what, figure, ratio=None, target=None):
    verdict = "" if target is None else f"{target:g} | {'met' if ratio <= target else 'MISSED'}"
    print(
        f"| {where} | {what} | {figure} | {'' if ratio is None else f'{ratio:.2f}'} | {verdict or ' | '} |",
        flush=True,
    )


def beside_floor(where, times, target):
    for name, seconds in times.items():
        aimed = None if name == "the floor" or "first time" in name else target
        row(where, name, f"{seconds:.2f} s", seconds / times["the floor"], aimed)


def the_past(where, path, rounds):
    copy = Copy(path, "past")
    times = questions.readings(copy, rounds)
    beside_floor(where, times, 3)
    beside_floor(where, questions.recording(copy, rounds), 4)
    return copy, times


def past(paths, options):
    for size in SIZES:
        where = f"{size:,}"
        copy, times = the_past(where, paths[size], options.rounds)
        beside_floor(where, questions.editing(copy, options.rounds), 4)
        small = size == SIZES[0]
        beside_floor(where, questions.whole_story(copy, 3 if small else 1), 12 if small else None)
        for line, seconds in rates.in_shell(
            copy, ["show", questions.ROLL, "search candle --last 10"]
        ).items():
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


def replays(paths, options):
    """What reads or decides the whole story."""
    for size in SIZES:
        copy = Copy(paths[size], "replays")
        works = {f"first {line.split()[0]}": partial(copy.first, line) for line in ("show", questions.WHY)}
        if size == SIZES[0]:
            copy.run(f"export --out {quote(str(script := copy.path.with_suffix('.play')))}")
            works["audit"] = copy.work("audit")
            works["a correction at the very start"] = copy.work("counter add gold --before 2 --dry-run")
            works["run of the whole story"] = partial(Copy(paths[size], "run").run_anew, script)
        for what, seconds in side_by_side(works, 3 if size == SIZES[0] else 1).items():
            row(f"{size:,}", what, f"{seconds:.1f} s")


def requests(where, measured, allowed):
    for what, times in measured.items():
        usual, first, slowest = (f"{each * 1000:.0f}" for each in (median(times), times[0], max(times)))
        row(where, what, f"{usual} ms; first {first}, slowest {slowest}", median(times) / allowed, 1)


def screen(paths, options):
    where = f"{SIZES[-1]:,}"
    with evening(Copy(paths[SIZES[-1]], "screen")) as (table, megabytes):
        for measure, allowed in ((table.pages, 0.050), (table.recordings, 0.100), (table.changes_seen, 1)):
            requests(where, measure(3 * options.rounds), allowed)
        sizes = [megabytes()]
        for _ in range(10):
            table.play_on(1_000)
            sizes.append(megabytes())
        figure = ", ".join(f"{each:.0f}" for each in sizes)
        row(where, "the server's MB, every 1,000 requests", figure, sizes[-1] / sizes[0], 1.1)
    with evening(Copy(world.with_world(paths[SIZES[-1]], "world", world.script()), "atlas")) as (table, _):
        requests(f"{where}, {world.SUBJECTS:,} subjects", table.world_pages(3 * options.rounds), 0.050)


def plans(paths, options):
    for figure in downtime.figures(paths[SIZES[0]].parent, options.rounds):
        row("a new campaign", *figure)


def large_world(paths, options):
    for size in SIZES:
        for figure in world.large_world(paths[size], options.rounds):
            row(f"{size:,}", *figure)


def merges(paths, options):
    for figure in world.merging(paths[SIZES[-1]], options.rounds):
        row(f"{SIZES[-1]:,}", *figure)


def obsidian(paths, options):
    for figure in vault.figures(paths[SIZES[0]].parent, options.rounds):
        row("a new campaign", *figure)


PARTS = {
    part.__name__: part for part in (past, batches, replays, plans, obsidian, large_world, merges, screen)
}


def report(folder, options):
    # An installed package has its bytecode, as the libraries do.
    for package in ("ledger", "cli"):
        compileall.compile_dir(package, quiet=1)
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.update(CAMPAIGN_CACHE=str(folder / "cache"), CAMPAIGN_DATA=str(folder / "data"))
    small, large = SIZES
    paths = {small: campaign(folder, small, small)}
    paths |= {
        large: campaign(folder, large, large, start=paths[small]),
        "crowd": campaign(folder, "crowd", small, casts=10),
    }
    print("| Entries | What | Figure | Ratio | At most | |\n|---|---|---|---|---|---|")
    for name in options.only or PARTS:
        PARTS[name](paths, options)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, help="keeps the generated campaigns for the next run")
parser.add_argument("--rounds", type=int, default=7)
parser.add_argument("--only", action="append", choices=PARTS)
arguments = parser.parse_args()
with TemporaryDirectory() as temporary:
    report((arguments.folder or Path(temporary)).absolute(), arguments)
