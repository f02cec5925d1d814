"""`harn plan`: its time beside `show`, how near it comes to the best, and whether play bears it out."""

from functools import lru_cache
from random import Random
from statistics import fmean
from unittest.mock import patch

from ledger import Campaign
from ledger.games.harn.planning import downtime
from ledger.games.harn.planning.policy import Policy, TooLargeError
from tests.bench.timing import Copy, side_by_side
from tests.harn import full_search

CASES, PARTIES, RUNS = 300, 150, 2_000
PARTY = """
init Aleath --game harn --date "10 Kelen 720"
character add Ylsa --npc
harn sheet Ylsa --attr will=14 --attr empathy=12 --skill astrology=84 --skill drawing=52 --skill mathematics=66 --fee 180d
character add Orsin --npc
harn sheet Orsin --skill astrology=93 --skill drawing=50 --skill mathematics=70 --skill tarotry=60 --fee 240d
character add Hesk --npc
harn sheet Hesk --skill astrology=66 --skill drawing=40 --skill mathematics=50 --skill runecraft=65 --fee 60d
character add Oda --npc
harn sheet Oda --skill trance=70 --skill astrology=71 --skill drawing=60 --fee 90d
character add Bran
harn sheet Bran --sunsign Hirin --fp 4
character add Sefa
harn sheet Sefa --sunsign Feneri --skill astrology=55 --skill drawing=50 --fp 2
character add Torvald
harn sheet Torvald --sunsign Tai --skill runecraft=71 --skill woodworking=50 --fp 3
character add Maude
harn sheet Maude --sunsign Lado --skill tarotry=77 --fp 5
purse gain Bran 1000d
purse gain Sefa 600d
purse gain Torvald 2400d
purse gain Maude 400d
"""
SEASON, YEAR = 'harn plan --until "10 Agrazhar 720"', 'harn plan --until "10 Kelen 721"'
PLAYED = 'harn plan --until "15 Nolus 720" --for Bran --for Sefa'


@lru_cache(64)
def _weighed(*terms):
    try:
        return Policy(*terms)
    except TooLargeError:
        return None


def _policy(*terms):
    """Every run begins with the same search, which need not be made again."""
    if (policy := _weighed(*terms)) is None:
        raise TooLargeError
    return policy


def figures(folder, rounds):
    """Rows of what was measured, its figure, its ratio and the most that is allowed."""
    (path := folder / "downtime.db").unlink(missing_ok=True)
    Campaign.create(path, PARTY).close()
    copy = Copy(path, "downtime")
    times = side_by_side({line: copy.work(line) for line in ("show", SEASON, YEAR)}, rounds)
    for what, line, most in (("three months", SEASON, 5), ("a year", YEAR, 20)):
        yield f"a plan of {what}, beside show", f"{times[line]:.2f} s", times[line] / times["show"], most
    worst = min(full_search.shares_of_the_best(CASES, finest=1))
    yield (
        f"the worst of {CASES} small plans: per cent short of the best",
        f"{worst:.2%}",
        100 * (1 - worst),
        1,
    )
    # Days are given out before the dice, so with two readers the worst is about 2% short.
    shares = [full_search.party_share(full_search.small_party(Random(seed))) for seed in range(PARTIES)]
    mean = fmean(shares)
    yield (
        f"{PARTIES} small parties: mean per cent short of the best",
        f"worst {min(shares):.2%}",
        100 * (1 - mean),
        1,
    )
    with patch.object(downtime, "Policy", _policy):
        played = full_search.errors_in_play(PARTY, PLAYED, RUNS)
    for name, (promised, mean, errors) in played.items():
        yield (
            f"{RUNS:,} plans played: {name}'s standard errors",
            f"{mean:.3f} FP of {promised:.3f}",
            errors,
            3,
        )
