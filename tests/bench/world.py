"""A large world beside none, and merging an evening."""

import shutil
from random import Random

from ledger import Campaign
from ledger.syntax.words import quote
from tests.bench import generate, questions
from tests.bench.timing import Copy, side_by_side

SUBJECTS, TIES = 2_000, 10_000
PLAYED_SINCE = 500  # entries, or the latest session would hold the whole world


def script():
    rng, kinds = Random(0), ("place add", "faction add", "item add --to Lore0", "lore add")
    lines = [
        f"{kinds[number % 4]} Lore{number}{' --secret' * (number % 10 == 9)}" for number in range(SUBJECTS)
    ]
    for number in range(TIES):
        one, other = rng.sample(range(SUBJECTS), 2)
        lines.append(f"tie Lore{one} Lore{other} --as 'bond {number}'")
    return "\n".join(lines)


def with_world(path, name, lines):
    if not (grown := path.with_name(f"{path.stem}-{name}.db")).exists():
        with Campaign(shutil.copy(path, draft := path.with_name("growing.db"))) as campaign:
            campaign.run(lines)
            entries = campaign.ask("verify")["entries"]
        generate.grow(draft, entries + PLAYED_SINCE)
        draft.rename(grown)
    return grown


def large_world(path, rounds):
    """The other has as many entries, which are notes."""
    notes = "place add Lore0\n" + "".join(f"note Day {number}\n" for number in range(SUBJECTS + TIES - 1))
    large, none = (
        Copy(with_world(path, "world", script()), "world"),
        Copy(with_world(path, "none", notes), "none"),
    )
    name = large.json("character list")[0]["name"]
    for line in ("show", f"show {quote(name)}", "show Lore0", questions.ROLL):
        times = side_by_side({"large": large.work(line), "none": none.work(line)}, rounds + 1)
        yield f"{SUBJECTS:,} subjects: {line}", f"{times['large']:.2f} s", times["large"] / times["none"], 1.3


def merging(path, rounds):
    desk, laptop = Copy(path, "desk"), Copy(path, "laptop")
    with Campaign(laptop.path) as campaign:
        campaign.run("\n".join([questions.ROLL, "note A candle"] * 30))
    desk.run("note Desk")
    number = questions.recent_roll(desk)
    works = {
        "merge": desk.work(f"merge {quote(str(laptop.path))} --keep"),
        "amend": desk.work(f"amend {number} --note Changed"),
    }
    times = side_by_side(works, rounds, lambda _: desk.run("undo"))
    yield (
        "merging an evening, beside a recent amend",
        f"{times['merge']:.2f} s",
        times["merge"] / times["amend"],
        3,
    )
