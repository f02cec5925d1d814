"""How much chi a character can hold. Chi flow is free, so only the two totals matter."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.games.guardians.cards import Aspect
from ledger.games.guardians.records import Discipline

PRIMARY: dict[Discipline, Aspect] = {"magician": "yin", "warrior": "yang", "geomancer": "yin", "seer": "yang"}


class Slots(NamedTuple):
    yin: int
    yang: int
    either: int

    def own(self, aspect: Aspect) -> int:
        return self.yin if aspect == "yin" else self.yang

    def most(self, aspect: Aspect, opposite_held: int = 0) -> int:
        """The most of one aspect that fits beside so much of the other."""
        spilled = max(0, opposite_held - (self.yang if aspect == "yin" else self.yin))
        return self.own(aspect) + max(0, self.either - spilled)


def slots_for(base: Aspect, levels: Mapping[Discipline, int]) -> Slots:
    own = {"yin": 0, "yang": 0, base: 1}
    either = 1
    for discipline, level in levels.items():
        own[PRIMARY[discipline]] += level
        either += max(0, level - 1)
    return Slots(own["yin"], own["yang"], either)
