"""Usage: python -m tests.bench [FOLDER]. Campaigns generated in FOLDER are kept for the next run."""

import compileall
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import generate, measures

SIZES = (100, 10_000, 100_000)
EVENTS = 1_000_000


def campaigns(folder):
    paths, previous = {}, None
    for size in (*SIZES, "million"):
        paths[size] = path = folder / f"{size}.db"
        if not path.exists():
            draft = folder / f"growing-{os.getpid()}.db"
            shutil.copy(previous, draft) if previous else generate.begin(draft)
            entries = (
                size
                if size in SIZES
                else int(1.02 * EVENTS * SIZES[-1] / len(measures.stored_events(previous)))
            )
            generate.grow(draft, entries)
            draft.rename(path)
        previous = path
    return paths


def report(folder):
    # An installed package has its bytecode, as the baseline's packages do.
    for package in ("ledger", "cli"):
        compileall.compile_dir(package, quiet=1)
    os.environ["CAMPAIGN_CACHE"] = str(folder / "cache")
    paths = campaigns(folder)
    times = measures.whole_process({size: paths[size] for size in SIZES})
    for name, seconds in times.items():
        print(f"process, {name}: {seconds * 1000:.0f} ms, {seconds / times['baseline']:.2f}x the baseline")
    for name, seconds in measures.in_shell(paths[SIZES[-1]]).items():
        print(f"shell at {SIZES[-1]:,}, {name}: {seconds * 1000:.1f} ms")
    for name, seconds in measures.history(paths[SIZES[1]]).items():
        print(f"{SIZES[1]:,} entries, {name}: {seconds:.1f} s")
    for size in SIZES[1:]:
        rates = measures.full_replay(paths[size])
        for name, rate in rates.items():
            print(
                f"{size:,} entries, {name}: {rate:,.0f} events/s; replay is {rates['replay'] / rate:.2f}x that"
            )
        for name, rate in measures.writing_rates(paths[size]).items():
            print(f"{size:,} entries, {name}: {rate:,.0f} entries/s")
    events = len(measures.stored_events(paths["million"]))
    for command in ("show", "verify"):
        megabytes, seconds = measures.peak_megabytes(paths["million"], [command])
        print(f"{events:,} events, {command} with no cache: {megabytes:.0f} MB, {seconds:.1f} s")


if len(sys.argv) > 1:
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    report(Path(sys.argv[1]))
else:
    with TemporaryDirectory() as temporary:
        report(Path(temporary))
