"""Small downtimes searched in full, from the rulebook and none of the ledger's code, and plans played for real."""

from functools import cache
from itertools import product
from math import comb
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from tests.support import play

# The 2nd position runs until 20 Nolus, which is 40 days after 10 Kelen.
STARS = {"Hirin": (-5, 5), "Feneri": (15, 5), "Angberelius": (5, 15), "Ulandus": (5, -5), "Tai": (-15, -5)}


class Reader(NamedTuple):
    ml: int
    fee: int = 0
    waits: int = 0  # days until a reading from before has run out
    increase: int = 0  # of that reading


class Case(NamedTuple):
    readers: tuple[Reader, ...]
    sign: str
    fp: int
    began: int  # days after 10 Kelen
    days: int
    budget: int = 10_000
    astrology: int = 0  # the PC's own, for Star Attunement alone


def small_case(rng):
    readers = tuple(
        Reader(rng.randint(45, 99), rng.choice([0, 60, 180]), waits, rng.randint(0, 3) * bool(waits))
        for waits in rng.choices([0, 0, 10, 20], k=rng.choice([1, 2, 2, 3]))
    )
    began, days = rng.choice([0, 10, 20, 30]), rng.choice([0, 20, 30, 40, 50, 60][: 8 - len(readers)])
    money, own = rng.choice([180, 240, 420, 10_000]), rng.choice([0, 0, 60]) * (len(readers) < 3)
    return Case(readers, rng.choice(list(STARS)), rng.randint(0, 8), began, days, money, own)


def levels(eml):
    """The chances of CF, F, S and CS."""
    eml = max(5, min(95, eml))
    return (20 - eml // 5) / 100, (80 - eml + eml // 5) / 100, (eml - eml // 5) / 100, eml // 5 / 100


@cache
def increases(ml, stars, fp, extra):
    """With Drawing and Mathematics 50, and Will and Empathy 10: no modifier, and three even chances."""
    (cf, f, s, cs), index = levels(ml + stars), ml // 10
    values = [
        (index - 2, cf / 2),
        (0, cf / 2),
        (index - 1, f),
        (index, s / 2),
        (index + 1, (s + cs) / 2),
        (index + 2, cs / 2),
    ]
    found, hit = [0] * 6, max(0, 10 - fp) / 10
    for sv, chance in values:
        for count, share in [(1, 0.5), (0, 0.5)] if sv in (3, 4) else [(max(0, min(5, sv - 4)), 1)]:
            for hits in range((rolled := count + extra) + 1):
                found[min(hits, count)] += (
                    chance * share * comb(rolled, hits) * hit**hits * (1 - hit) ** (rolled - hits)
                )
    return [(increase, chance) for increase, chance in enumerate(found) if chance]


def best_possible(case, step=10):
    """Any reader in any order on every `step`th day, choosing again after each roll."""

    @cache
    def best(day, fp, money, free, running, attuned):
        if day > case.days or fp >= 10:
            return fp
        later = day + step
        options = [
            best(
                later,
                fp,
                money,
                tuple(each * (each > later) for each in free),
                frozenset(each for each in running if each[0] > later),
                attuned if attuned[0] > later else (0, 0),
            )
        ]
        if case.astrology and not attuned[0]:
            cf, f, s, cs = levels(case.astrology)
            lost = cf / 2 * (day == case.days)  # to Aural Shock, with no day left to wait it out
            outcomes = enumerate((cf + f - lost, s, cs))
            options.append(
                lost * fp
                + sum(
                    share * best(day, fp, money, free, running, (day + 30, dice)) for dice, share in outcomes
                )
            )
        stars, to_beat = (
            STARS[case.sign][case.began + day >= 40],
            max((each[1] for each in running), default=0),
        )
        for place, reader in enumerate(case.readers):
            if not free[place] and reader.fee <= money:
                rest = money - reader.fee, (*free[:place], day + 30, *free[place + 1 :])
                options.append(
                    sum(
                        share
                        * best(
                            day,
                            fp + max(0, up - to_beat),
                            *rest,
                            running | {(day + 30, up)} if up else running,
                            attuned,
                        )
                        for up, share in increases(reader.ml, stars, fp, attuned[1])
                    )
                )
        return max(options)

    earlier = frozenset((each.waits, each.increase) for each in case.readers if each.increase)
    return best(0, case.fp, case.budget, tuple(each.waits for each in case.readers), earlier, (0, 0))


def date(days):
    month, day = divmod(9 + days, 30)
    return f'"{day + 1} {("Peonu", "Kelen", "Nolus", "Larane", "Agrazhar")[month + 1]} 720"'


def astrologers(case):
    for name, reader in zip(("Ylsa", "Orsin", "Hesk"), case.readers, strict=False):
        skills = f"--skill astrology={reader.ml} --skill drawing=50 --skill mathematics=50"
        yield from (f"character add {name} --npc", f"harn sheet {name} {skills} --fee {reader.fee}")
        if reader.waits:
            day = date(case.began + reader.waits - 30)
            yield f"harn past astromancy {name} Bran --date {day} --increase {reader.increase}"


def planned(case):
    own = f"--skill astrology={case.astrology}" * bool(case.astrology)
    lines = [f"init T --game harn --date {date(case.began)}", "character add Bran"]
    lines.append(f"harn sheet Bran --sunsign {case.sign} --fp {case.fp} {own}")
    lines += astrologers(case)
    plan = play("\n".join(lines)).ask(
        f"harn plan --until {date(case.began + case.days)} --budget {case.budget}"
    )
    return plan["expected"]["Bran"]


def shares_of_the_best(count, finest=10):
    """With one reader the search can step by `finest` days. A plan may beat a coarser one by a little."""
    cases = map(small_case, map(Random, range(count)))
    return [
        (planned(case) + 1e-6) / (best_possible(case, 10 if case.readers[1:] else finest) + 1e-6)
        for case in cases
    ]


class Party(NamedTuple):
    readers: tuple[Reader, ...]
    pcs: tuple[tuple[str, int, int], ...]  # each with a sunsign, FP and a purse
    days: int


def small_party(rng):
    """Too few days for everyone to have every reader."""
    readers = tuple(Reader(rng.randint(45, 99), rng.choice([0, 60, 180])) for _ in range(rng.choice([1, 2])))
    pcs = tuple(
        (rng.choice(list(STARS)), rng.randint(0, 8), rng.choice([180, 240, 10_000]))
        for _ in range(rng.choice([2, 3]))
    )
    return Party(readers, pcs, rng.choice([0, 1] if readers[1:] else [0, 1, 30, 31]))


def best_for_party(case):
    """The most FP in all. Each reader takes one querent a day, chosen after any of the dice before."""
    days = [day for day in range(case.days + 1) if day % 30 < 3]

    @cache
    def best(place, busy, pcs):
        if later := days[place + 1 : place + 2]:
            lapsed = [
                (*pc[:2], tuple(each if each[0] > later[0] else (0, 0) for each in pc[2])) for pc in pcs
            ]
            options = [best(place + 1, 0, tuple(lapsed))]
        else:
            options = [sum(fp for fp, *_ in pcs)]
        for (nth, reader), (who, (fp, money, had)) in product(enumerate(case.readers), enumerate(pcs)):
            if not (busy >> nth & 1 or had[nth][0]) and reader.fee <= money:
                value, to_beat = 0, max(up for _, up in had)
                for up, share in increases(reader.ml, STARS[case.pcs[who][0]][0], fp, 0):
                    now_had = (*had[:nth], (min(days[place] + 30, case.days + 1), up), *had[nth + 1 :])
                    read = fp + max(0, up - to_beat), money - reader.fee, now_had
                    value += share * best(place, busy | 1 << nth, (*pcs[:who], read, *pcs[who + 1 :]))
                options.append(value)
        return max(options)

    return best(0, 0, tuple((fp, money, ((0, 0),) * len(case.readers)) for _, fp, money in case.pcs))


def party_share(case):
    lines = [f"init T --game harn --date {date(0)}"]
    for name, (sign, fp, money) in zip(("Bran", "Sefa", "Maude"), case.pcs, strict=False):
        lines += [f"character add {name}", f"harn sheet {name} --sunsign {sign} --fp {fp}"]
        lines.append(f"purse gain {name} {money}")
    plan = play("\n".join([*lines, *astrologers(case)])).ask(f"harn plan --until {date(case.days)}")
    return sum(plan["expected"].values()) / best_for_party(case)


def errors_in_play(script, line, runs):
    """By PC: the FP promised, the mean when it is played, and how many standard errors apart they are."""
    promised, ends = play(script).ask(line)["expected"], []
    for seed in range(runs):
        game = play(script, Random(seed))
        game.do(f"{line} --record")  # a rule that refused would raise
        ends.append({name: game.value(name, "harn.fp") for name in promised})
    found = {}
    for name, fp in promised.items():
        held = [each[name] for each in ends]
        found[name] = fp, fmean(held), abs(fmean(held) - fp) / (stdev(held) / runs**0.5)
    return found
