"""Choosing the days of one PC's appointments.

Readings on one day cost each other least, since their limits end together. So the first calendars tried are
sittings 30 days apart. Then, if it is small enough to weigh, comes the one with every day that could matter.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, permutations

from ledger.games.harn.planning.offers import READINGS, Offer, Source, promise
from ledger.games.harn.planning.policy import Policy, Slot, TooLargeError
from ledger.games.harn.records import WINDOW_DAYS

Daily = Sequence[Offer | None]
Calendar = Mapping[Source, Sequence[int]]
SITTING_DAYS = 4  # over which a sitting may spread, where a reader is busy
SECOND_OPINION = 0.3  # about how much of its own promise a reading keeps, after a better one on the same day
MOST_ORDERS = 6


def best_days(worth: Sequence[float]) -> list[int]:
    """Days at least 30 apart that are worth most together, and the earliest such."""
    best = [0.0] * (len(worth) + WINDOW_DAYS)
    for day in reversed(range(len(worth))):
        best[day] = max(best[day + 1], worth[day] + best[day + WINDOW_DAYS])
    days: list[int] = []
    for day, value in enumerate(worth):
        if (
            value
            and value + best[day + WINDOW_DAYS] >= best[day] - 1e-9
            and (not days or day >= days[-1] + WINDOW_DAYS)
        ):
            days.append(day)
    return days


def promises(offers: Daily, fp: int) -> list[float]:
    return [promise(offer, fp) if offer else 0 for offer in offers]


class Rota:
    def __init__(self, offers: Mapping[Source, Daily], fixed: Sequence[Slot], fp: int) -> None:
        self._offers, self._fixed = offers, fixed
        self._worth = {each: promises(daily, fp) for each, daily in offers.items() if each.way in READINGS}

    def _around(self, sittings: Sequence[int]) -> Calendar:
        def first_free(daily: Daily, day: int) -> Iterator[int]:
            return islice(
                (each for each in range(day, min(day + SITTING_DAYS, len(daily))) if daily[each]), 1
            )

        return {
            source: [each for day in sittings for each in first_free(daily, day)]
            for source, daily in self._offers.items()
        }

    def _sittings(self) -> Iterator[Calendar]:
        together = [
            max(each) + SECOND_OPINION * (sum(each) - max(each))
            for each in zip(*self._worth.values(), strict=True)
        ]
        yield (shared := self._around(best_days(together)))
        apart = {source: best_days(worth) for source, worth in self._worth.items()}
        yield {**self._around(sorted({day for days in apart.values() for day in days})), **apart}
        yield from map(self._around, apart.values())
        yield {source: sorted({*days, *apart.get(source, ())}) for source, days in shared.items()}

    def _every_day(self) -> Calendar:
        """Nothing is lost by moving a reading back to a day on which something changed, or 30 days after one."""
        changes = {slot.day for slot in self._fixed if slot.offer.source.way in (*READINGS, "increase")} | {
            day
            for daily in self._offers.values()
            for day, offer in enumerate(daily)
            if offer and (not day or offer != daily[day - 1])
        }
        return {
            source: sorted(
                {day for first in changes for day in range(first, len(daily), WINDOW_DAYS) if daily[day]}
            )
            for source, daily in self._offers.items()
        }

    def _orders(self) -> list[Sequence[Source]]:
        """Within a day: the best first, then the cheapest first, then others."""
        strongest = sorted(self._worth, key=lambda each: -max(self._worth[each]))
        fees = {each: next(offer.fee for offer in self._offers[each] if offer) for each in strongest}
        orders = [tuple(strongest), tuple(sorted(strongest, key=fees.__getitem__))]
        return list(dict.fromkeys([*orders, *islice(permutations(strongest), MOST_ORDERS)]))

    def _slots(self, calendar: Calendar, order: Sequence[Source]) -> tuple[Slot, ...]:
        def turn(slot: Slot) -> tuple[int, int]:
            source = slot.offer.source
            outer = {"increase": -3, "attune": -2, "rite": -1, "vision": -1}.get(source.way, len(order))
            return slot.day, order.index(source) if source in order else outer

        chosen = (
            Slot(day, offer)
            for each, days in calendar.items()
            for day in days
            if (offer := self._offers[each][day])
        )
        return tuple(sorted([*self._fixed, *chosen], key=turn))

    def search(
        self, weigh: Callable[[Sequence[Slot], int | None], Policy], effort: int
    ) -> tuple[Policy, bool]:
        """The best found by weighing about `effort` standings, and whether every day was among those weighed."""
        orders, sittings = self._orders(), list(self._sittings())
        best, order = weigh(self._slots(sittings[0], orders[0]), None), orders[0]
        tried, effort, in_full = {best.slots}, effort - best.size, False
        every_day = self._every_day()
        trials: list[tuple[Calendar, Sequence[Source] | None]] = [(sittings[0], each) for each in orders[1:2]]
        trials += [(each, None) for each in (*sittings[1:], every_day)]
        trials += [(every_day, each) for each in orders]
        for calendar, other in trials:
            if (slots := self._slots(calendar, other or order)) not in tried:
                tried.add(slots)
                try:
                    policy = weigh(slots, effort)
                except TooLargeError:
                    break
                effort -= policy.size
                if policy.value > best.value + 1e-6:
                    best, order = policy, other or order
            in_full |= calendar is every_day
        return best, in_full
