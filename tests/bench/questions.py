"""Questions about the past and corrections of it, as whole processes beside the floor."""

import subprocess
import sys
from functools import partial
from random import Random

from ledger.syntax.words import quote
from tests.bench.timing import Copy, side_by_side, timed

WHY = "why Hakon harn.fp"
ROLL = "edge roll Eda wits lore"  # in the game with the most code to load
BACKDATED_ROWS = 300
_LIBRARIES = "import sqlite3, rich.console, pydantic; pydantic.create_model('Any', field=(int, 0))"
FLOOR = {"the floor": partial(subprocess.run, [sys.executable, "-c", _LIBRARIES], check=True)}


def readings(copy, rounds):
    """With the index in place: each has been asked once before, but for `--as-of`, which takes a new point each time."""
    session, entries, rng = copy.json("show")["session"] // 2, copy.json("verify")["entries"], Random(0)
    lines = [
        "show",
        "log --last 40",
        f"log --session {session}",
        f"recap {session}",
        f"{WHY} --last 100",
        "search candle --last 40",
    ]
    works = dict(FLOOR)
    for viewer in ("", " --player", " --seen-by Hakon"):
        works |= {line.replace(f" {session}", " N") + viewer: copy.work(line + viewer) for line in lines}
        works[f"show --as-of{viewer}"] = lambda viewer=viewer: copy.run(
            f"show --as-of entry:{rng.randint(300, entries)}{viewer}"
        )
    side_by_side(works, 1)
    return side_by_side(works, rounds)


def recent_roll(copy):
    latest = copy.json("log --last 100")
    return next(each["entry"] for each in latest[50:] + latest[:50] if not each["changes"] and each["dice"])


def recording(copy, rounds):
    """Each is taken back before the next. That is the `undo` that is timed."""
    number = recent_roll(copy)
    lines = {
        "a roll": ROLL,
        "amend": f"amend {number} --note Mended",
        "void": f"void {number} --keep",
        "a backdated entry": f"counter gain silver 1 --before {number} --keep",
    }
    works, undoing = FLOOR | {name: copy.work(line) for name, line in lines.items()}, []
    times = side_by_side(
        works, rounds, lambda name: name in FLOOR or undoing.append(timed(copy.work("undo")))
    )
    return times | {"undo": min(undoing)}


def editing(copy, rounds):
    """A note is added to the latest session, and taken back before the next round."""
    text, page = copy.run("edit --print", subprocess.PIPE).splitlines(), copy.path.with_suffix(".play")
    page.write_text("\n".join([*text[:4], "note Added", *text[4:]]), "utf-8")
    works = FLOOR | {
        "edit the latest session": copy.work(f"edit --from {quote(str(page))} --keep"),
    }
    return side_by_side(works, rounds, lambda name: name in FLOOR or copy.run("undo"))


def whole_story(copy, rounds):
    page = f"export --out {quote(str(copy.path.with_suffix('.html')))}"
    works = FLOOR | {"the whole log": copy.work("log"), "the page": copy.work(page)}
    first = {
        f"{name}, the first time": seconds
        for name, seconds in side_by_side(works, 1).items()
        if name not in FLOOR
    }
    return side_by_side(works, rounds) | first


def backdated_rows(source):
    """Seconds for many rows dated all through the later half of the story, for the earliest alone, and undated."""
    copy = Copy(source, "rows")
    sessions = copy.json("session list")
    edges = {each[key] for each in sessions for key in ("start", "end")}
    log = copy.json(f"log --kind note --from session:{len(sessions) // 2}")
    dates = list(dict.fromkeys(each["date"] for each in log if each["date"] not in edges))[:-1]
    lines = [
        f"counter gain silver 1 --on {quote(dates[row * len(dates) // BACKDATED_ROWS])} --keep"
        for row in range(BACKDATED_ROWS)
    ]
    scripts = {"many": lines, "one": lines[:1], "undated": ["counter gain silver 1"] * BACKDATED_ROWS}
    times = {"show": timed(copy.work("show"))}
    for name, script in scripts.items():
        copy.path.with_suffix(".play").write_text("\n".join(script), "utf-8")
        times[name] = timed(copy.work(f"run {quote(str(copy.path.with_suffix('.play')))}"))
        copy.run("undo")
    return times
