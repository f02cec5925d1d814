"""Choosing the days of one PC's appointments.

Readings on one day cost each other least, since their limits end together. So the first calendars tried are
sittings 30 days apart. Then, if it is small enough to weigh, comes the one with every day that could matter.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from ledger.games.harn.planning.offers import BONUSES, READINGS, Offer, Source, promise
from ledger.games.harn.planning.policy import Policy, Slot, TooLargeError
from ledger.games.harn.records import WINDOW_DAYS

Daily = Sequence[Offer | None]
Calendar = Mapping[Source, Sequence[int]]
SITTING_DAYS = 4  # over which a sitting may spread, where a reader is busy
SECOND_OPINION = 0.3  # about how much of its own promise a reading keeps, after a better one on the same day
WORTH_A_CHANGE = 0.002  # FP, for which a more tangled calendar is taken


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

    def _every_day(self, with_retries: bool) -> Calendar:
        """Nothing is lost by moving a reading back to a day on which something changed, or 30 days after one.

        Star Attunement may be better 29 days before a reading, so that a failure can be retried a day after.
        """
        changes = {slot.day for slot in self._fixed if slot.offer.source.way in (*READINGS, "increase")} | {
            day
            for daily in self._offers.values()
            for day, offer in enumerate(daily)
            if offer and (not day or offer != daily[day - 1])
        }
        calendar: dict[Source, list[int]] = {}
        attunes = with_retries and any(source.way == "attune" for source in self._offers)
        for source, daily in self._offers.items():
            firsts = set(changes)
            if attunes and source.way == "attune":
                firsts = {(day + late) % WINDOW_DAYS for day in changes for late in (0, 1)}
            elif attunes:
                firsts |= {day + 1 + WINDOW_DAYS * (day < WINDOW_DAYS) for day in changes}
            days = {day for first in firsts for day in range(first, len(daily), WINDOW_DAYS)}
            calendar[source] = sorted(day for day in days if daily[day])
        return calendar

    def _orders(self) -> tuple[list[Source], list[Source]]:
        """Within a day: the best first, and the cheapest first."""
        strongest = sorted(self._worth, key=lambda each: -max(self._worth[each]))
        return strongest, sorted(strongest, key=lambda each: next(filter(None, self._offers[each])).fee)

    def _slots(self, calendar: Calendar, order: Sequence[Source]) -> tuple[Slot, ...]:
        """A reader who is twice in the order may be seen at either turn."""
        early = [slot for slot in self._fixed if slot.offer.source.way == "increase"]
        joint = [slot for slot in self._fixed if slot.offer.source.way in READINGS]
        late = [slot for slot in self._fixed if slot.offer.source.way in BONUSES]

        def chosen(sources: Iterable[Source]) -> list[Slot]:
            return [
                Slot(day, offer)
                for each in sources
                for day in calendar[each]
                if (offer := self._offers[each][day])
            ]

        attuning = chosen(each for each in calendar if each.way == "attune")
        return tuple(sorted([*early, *attuning, *joint, *chosen(order), *late], key=lambda slot: slot.day))

    def search(
        self, weigh: Callable[[Sequence[Slot], int | None], Policy], effort: int
    ) -> tuple[Policy, bool]:
        """The best found by weighing about `effort` standings, and whether every day was among those weighed."""
        (strongest, cheapest), (first, *others) = self._orders(), self._sittings()
        best = weigh(self._slots(first, strongest), None)
        tried, effort = {best.slots}, effort - best.size
        to_and_fro = [*strongest[:0:-1], *strongest]
        trials = [
            (first, cheapest),
            *((each, strongest) for each in (*others, self._every_day(False))),
            (self._every_day(False), to_and_fro),
            (self._every_day(True), to_and_fro),
        ]
        for calendar, order in trials:
            if (slots := self._slots(calendar, order)) not in tried:
                tried.add(slots)
                try:
                    policy = weigh(slots, effort)
                except TooLargeError:
                    return best, False
                effort -= policy.size
                if policy.value > best.value + WORTH_A_CHANGE:
                    best = policy
        return best, True
