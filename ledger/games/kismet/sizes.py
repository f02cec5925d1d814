"""What a creature's Size gives it."""

from typing import Literal, NamedTuple

SizeName = Literal["0", "1/4", "1/2", "1", "2", "3", "4", "5"]


class Size(NamedTuple):
    above_one: int  # each step is +5 HP, and +1 to damage, Hits, reach and Cleave
    capacity: int  # before the steps above Size 1, whose worth is a house rule
    weight: int  # Encumbrance when carried
    breath_rounds: int

    @property
    def multiple(self) -> int:
        """Of prices, doses and seats."""
        return (self.above_one + 1) ** 2


SIZES: dict[SizeName, Size] = {
    "0": Size(0, 10, 0, 0),
    "1/4": Size(0, 10, 1, 0),
    "1/2": Size(0, 15, 5, 1),
    "1": Size(0, 20, 10, 3),
    "2": Size(1, 20, 20, 6),
    "3": Size(2, 20, 30, 12),
    "4": Size(3, 20, 40, 24),
    "5": Size(4, 20, 50, 48),
}
