"""Which of a PC's appointments to keep, whatever the dice have done so far. It is worked back from the last day."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd
from typing import NamedTuple

from ledger.games.harn.fate_points import NO_ROLL_FROM, beats
from ledger.games.harn.planning.offers import BONUSES, READINGS, Chances, Offer, increases
from ledger.games.harn.readings import fp_added
from ledger.games.harn.records import WINDOW_DAYS

LEAST_GAIN = 0.02  # FP; nobody pays a fee or risks a reading's mishap for less
MOST_SUMS = 40  # that are told apart in a purse
_TROUBLE, _NOISE = 1e-6, 1e-9  # FP: what a free appointment must add, and what counts as a tie
_STRUCK = -1  # the outcome of an Aural Shock that ends the last day


class Slot(NamedTuple):
    """An appointment."""

    day: int
    offer: Offer
    certain: bool = False  # kept whenever it can be


Running = tuple[tuple[int, int], ...]  # each with the place of the first slot that it does not reach
# FP; the plan's own increases, highest first; its Star Attunement; and a bit for each slot that is barred.
Standing = tuple[int, Running, Running, int]
Branches = list[tuple[float, Standing]]


class TooLargeError(Exception):
    pass


@dataclass
class Use:
    """What comes of a slot, over all the ways that the dice may fall."""

    chance: float = 0
    gain: float = 0
    most_fp: int = 0  # the highest at which it is kept
    most_to_beat: int = 0


class Policy:
    def __init__(
        self,
        slots: Sequence[Slot],
        fp: int,
        money: int | None,
        worth: int | None,
        last: int,
        most: int | None = None,
    ) -> None:
        """Raises `TooLargeError` if there are more than `most` standings to weigh."""
        self.slots, self.money, self._worth, self._last = slots, money, worth, last
        self.start: Standing = (fp, (), (), 0)
        days = [slot.day for slot in slots]
        self._ends = [bisect_left(days, day + WINDOW_DAYS) for day in days]
        self._bars = [
            sum(
                1 << later
                for later in range(place + 1, end)
                if slots[later].offer.source == slot.offer.source
            )
            for place, (slot, end) in enumerate(zip(slots, self._ends, strict=True))
        ]
        fees = [slot.offer.fee for slot in slots]
        binds = money is not None and money < sum(fees)
        self._unit = max(gcd(*fees), -(-(money or 0) // MOST_SUMS)) if binds else 0
        self._forks: list[dict[Standing, tuple[Standing, Branches]]] = []
        self.size = 0
        reached: set[Standing] = {self.start}
        for place in range(len(slots)):
            self.size += len(reached)
            if most is not None and self.size > most:
                raise TooLargeError
            forks = {each: (self.after(place, each, None), self._branches(place, each)) for each in reached}
            reached = {passed for passed, _ in forks.values()}
            reached.update(then for _, branches in forks.values() for _, then in branches)
            self._forks.append(forks)
        # By place and standing, the FP to expect for each sum of money left.
        self._values = [{each: [float(each[0])] * (self._level(money) + 1) for each in reached}]
        for place in reversed(range(len(slots))):
            self._values.append(self._weighed(place, self._values[-1]))
        self._values.reverse()
        self.value = self._values[0][self.start][-1]

    def _level(self, money: int | None) -> int:
        return (money or 0) // self._unit if self._unit else 0

    def _cost(self, offer: Offer) -> float:
        if not offer.fee and offer.source.way not in READINGS:
            return _TROUBLE
        return max(LEAST_GAIN, offer.fee / self._worth if self._worth else 0)

    def _to_beat(self, place: int, standing: Standing) -> int:
        return max(self.slots[place].offer.to_beat, standing[1][0][1] if standing[1] else 0)

    def _outcomes(self, place: int, standing: Standing) -> Chances:
        """Nothing, if the slot cannot be kept."""
        (fp, _, attuned, barred), (day, offer, _) = standing, self.slots[place]
        way, extra = offer.source.way, attuned[0][1] if attuned else offer.extra
        if way == "increase":
            return increases(((1, 1.0),), extra, fp) if fp < NO_ROLL_FROM else ()
        if barred >> place & 1:
            return ()
        if way in BONUSES:
            return ((0, 1.0),)
        if not beats(10, fp):
            return ()
        found = offer.dice if way == "attune" else increases(offer.dice, extra * (way == "astromancy"), fp)
        if offer.shock and day == self._last:
            return (
                *((each, share - offer.shock * (not each)) for each, share in found),
                (_STRUCK, offer.shock),
            )
        return found

    def _branches(self, place: int, standing: Standing) -> Branches:
        return [(share, self.after(place, standing, each)) for each, share in self._outcomes(place, standing)]

    def after(self, place: int, standing: Standing, outcome: int | None) -> Standing:
        """The outcome is an increase, or Star Attunement's dice. None lets the slot pass."""
        fp, running, attuned, barred = standing
        if outcome == _STRUCK:
            return fp, (), (), -2 << place
        if outcome is not None:
            way, end = self.slots[place].offer.source.way, self._ends[place]
            barred |= self._bars[place]
            if way == "increase":
                fp += outcome
            elif way == "attune":
                attuned = ((end, outcome),) if outcome else ()
            elif outcome and way in READINGS:
                fp += fp_added(outcome, self._to_beat(place, standing))
                running = tuple(each for each in running if each[1] > outcome)
                running += () if running and running[-1][0] == end else ((end, outcome),)
                if not beats(10, fp):  # so nothing else matters
                    return fp, (), (), 0
        while running and running[0][0] <= place + 1:
            running = running[1:]
        return fp, running, attuned if attuned and attuned[0][0] > place + 1 else (), barred & ~(1 << place)

    def _weighed(self, place: int, later: dict[Standing, list[float]]) -> dict[Standing, list[float]]:
        _, offer, certain = self.slots[place]
        price, cost = (
            -(-offer.fee // self._unit) if self._unit else 0,
            0 if certain else self._cost(offer),
        )
        values = {}
        for standing, (passed, branches) in self._forks[place].items():
            values[standing] = skip = later[passed]
            if branches and price < len(skip):
                keep = [-cost] * (len(skip) - price)
                for share, then in branches:
                    keep = [total + share * value for total, value in zip(keep, later[then], strict=False)]
                values[standing] = skip[:price] + (keep if certain else list(map(max, keep, skip[price:])))
        return values

    def foresaw(self, place: int, standing: Standing) -> bool:
        return standing in self._values[place]

    def keeps(self, place: int, standing: Standing, money: int | None) -> bool:
        (passed, branches), (_, offer, certain) = self._forks[place][standing], self.slots[place]
        if not branches or (money is not None and offer.fee > money):
            return False
        later, left = self._values[place + 1], self._level(money and money - offer.fee)
        value = sum([share * later[then][left] for share, then in branches]) - self._cost(offer)
        return certain or value >= later[passed][self._level(money)] - _NOISE

    def forecast(self) -> tuple[list[Use], dict[int, float]]:
        """What comes of each slot, and the chance of each number of FP at the end."""
        uses, ways = [], {(self.start, self.money if self._unit else None): 1.0}
        for place, slot in enumerate(self.slots):
            uses.append(use := Use())
            before, ways = ways, defaultdict(float)
            for (standing, money), chance in before.items():
                passed, branches = self._forks[place][standing]
                if not self.keeps(place, standing, money):
                    ways[passed, money] += chance
                    continue
                use.chance += chance
                use.most_fp = max(use.most_fp, standing[0])
                use.most_to_beat = max(use.most_to_beat, self._to_beat(place, standing))
                for share, then in branches:
                    ways[then, money and money - slot.offer.fee] += chance * share
                    use.gain += chance * share * (then[0] - standing[0])
        spread: dict[int, float] = defaultdict(float)
        for (standing, _), chance in ways.items():
            spread[standing[0]] += chance
        return uses, dict(sorted(spread.items()))
