"""A plan as data, from which the terminal and the screen draw it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ledger.game import Result
from ledger.games.harn.planning.downtime import Downtime
from ledger.games.harn.planning.offers import READINGS, Way
from ledger.games.harn.planning.policy import Slot
from ledger.games.harn.records import WINDOW_DAYS

# In the order in which they win a place on the strip.
MARKS: dict[Way, tuple[str, str]] = {
    "astromancy": ("A", "Astromancy"),
    "vision": ("V", "Vision"),
    "rite": ("R", "Rite"),
    "tarot": ("T", "Tarot"),
    "runecast": ("C", "Runecasting"),
    "engrave": ("E", "Engraving"),
    "attune": ("*", "Attunement"),
}


@dataclass(frozen=True)
class Step(Result):
    day: int  # from today
    date: str
    method: Way
    reader: str
    querent: str
    fee: int
    expected: float  # FP, counting the chance that it is not taken; those of engraving are in the object
    chance: float = 1
    most_fp: int | None = None  # it is not taken with more, nor with a higher increase to beat
    most_to_beat: int | None = None
    kind: str | None = None  # of a rune object

    @property
    def what(self) -> str:
        return self.kind.title() if self.kind else MARKS[self.method][1]

    @property
    def if_taken(self) -> float:
        return self.expected / self.chance


def _clash(one: Slot, other: Slot) -> bool:
    return one.offer.source == other.offer.source and abs(one.day - other.day) < WINDOW_DAYS


def _of_pc(plan: Downtime, who: int) -> Iterator[tuple[Step, bool]]:
    """Each with whether it is among the likeliest that the purse and the reader limit allow together."""
    (policy, uses, *_), state = plan.courses[who], plan.state
    used = [
        pair
        for pair in zip(policy.slots, uses, strict=True)
        if pair[1].chance > 1e-6 and pair[0].offer.source.way != "increase"
    ]
    main: list[Slot] = []
    for slot, _ in sorted(used, key=lambda pair: -round(pair[1].chance, 6)):
        paid = sum(each.offer.fee for each in (*main, slot))
        if (policy.money is None or paid <= policy.money) and not any(_clash(slot, each) for each in main):
            main.append(slot)
    for slot, use in used:
        (way, reader), date = slot.offer.source, state.calendar.date(plan.moment(slot.day))
        figures = slot.offer.fee, round(use.gain, 9), round(use.chance, 9)
        step = Step(slot.day, date, way, state.name(reader), state.name(who), *figures)
        if way in READINGS:
            step = replace(step, most_fp=use.most_fp, most_to_beat=use.most_to_beat)
        yield step, any(slot is each for each in main)


def steps_of(plan: Downtime) -> tuple[list[Step], list[Step]]:
    """Those that can all be taken, and the fallbacks that may take the place of some."""
    found = [pair for who in plan.party for pair in _of_pc(plan, who)]
    for shop in plan.workshops:
        name = plan.state.name(shop.who)
        for day, kind, fp in shop.usual_course(plan.money.get(shop.who)):
            date = plan.state.calendar.date(plan.moment(day))
            found.append((Step(day, date, "engrave", name, name, shop.price, round(fp, 6), kind=kind), True))
    found.sort(key=lambda pair: pair[0].day)
    return [step for step, main in found if main], [step for step, main in found if not main]
