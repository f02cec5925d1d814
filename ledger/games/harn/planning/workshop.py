"""What a runecrafter should engrave, to make the most FP in objects that can be carried."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from ledger.game import State, pick
from ledger.games.harn import chances, runes
from ledger.games.harn.engraving import best_craft
from ledger.games.harn.levels import index
from ledger.games.harn.planning.foresight import day_of
from ledger.games.harn.planning.policy import LEAST_GAIN
from ledger.games.harn.rune_objects import crowding
from ledger.games.harn.runes import KINDS, Kind
from ledger.games.harn.sheet import HarnSheet, HarnTable
from ledger.games.harn.trauma import diviner_restrictions

PORTABLE: tuple[Kind, ...] = ("piece", "device")
DIE = range(1, 7)  # the days for one rune; a second would add days, and no FP
USUAL_ROLL = 4


class Work(NamedTuple):
    day: int
    kind: Kind
    fp: float


def rune_for(state: State, party: Sequence[int], stated: str | None) -> str:
    if stated:
        return pick(stated, runes.RUNES, "rune")
    skills = sorted(
        (-ml, skill) for sheet in HarnSheet.each(state, party) for skill, ml in sheet.skills.items()
    )
    fitting = (rune for _, skill in skills for rune in runes.LIFESTONES if runes.empowers([rune], skill))
    return next(fitting, "Weapon")


class Workshop:
    def __init__(
        self, days: Sequence[State], who: int, busy: Collection[int], price: int, money: int | None
    ) -> None:
        """Only work that is sure to end before a `busy` day, and by the last, is begun."""
        self.who, self.price, state = who, price, days[0]
        under_way = [each.ready for each in HarnTable.of(state).engravings.values() if each.crafter == who]
        self._first = max([0, *(day_of(state, ready) for ready in under_way)])
        self._most = len(days) // (KINDS["piece"].days + 1)
        self._limited = bool(price) and money is not None and money // price < self._most
        self._most = (money or 0) // price if self._limited else 1
        known = {id(each): each for each in days}

        @cache
        def held(key: int, kind: Kind) -> float:
            sheet = HarnSheet.of(known[key], who)
            if any(diviner_restrictions(known[key], sheet, "")) or any(
                crowding(kind, 1, index(sheet.skills["Runecraft"]))
            ):
                return 0
            return float(chances.mean(chances.engraving_fp(known[key], sheet, kind, best_craft(sheet))))

        # By day and by the objects that can still be paid for.
        best = [[0.0] * (self._most + 1) for _ in range(len(days) + 1)]
        self._begun: dict[tuple[int, int], Work] = {}
        for day in reversed(range(self._first, len(days))):
            best[day] = list(best[day + 1])
            for kind in PORTABLE:
                ends = [day + KINDS[kind].days + roll for roll in DIE]
                if (
                    ends[-1] >= len(days)
                    or any(day <= each < ends[-1] for each in busy)
                    or not held(id(days[day]), kind)
                ):
                    continue
                fp = sum(held(id(days[end]), kind) for end in ends) / len(ends)
                for left in range(1, self._most + 1) if fp > LEAST_GAIN else ():
                    value = fp + sum(best[end][left - self._limited] for end in ends) / len(ends)
                    if value >= best[day][left] - 1e-9:
                        best[day][left], self._begun[day, left] = value, Work(day, kind, fp)
        self._last = len(days) - 1
        self.expected = best[min(self._first, len(days))][self._most]

    def next_work(self, day: int, money: int | None) -> Work | None:
        left = min(self._most, (money or 0) // self.price) if self._limited else 1
        days = range(max(day, self._first), self._last)
        return next((self._begun[each, left] for each in days if (each, left) in self._begun), None)

    def usual_course(self, money: int | None) -> list[Work]:
        course, day = [], 0
        while work := self.next_work(day, money):
            course.append(work)
            day, money = work.day + KINDS[work.kind].days + USUAL_ROLL, money and money - self.price
        return course
