"""How a game lays a sheet out on the screen, and what can be done from there. It is data, and holds no web code."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ledger.base.actions import Action


@dataclass(frozen=True)
class Row:
    """The printed lines that have a label. `path` is where their number is in the view."""

    label: str
    path: str = ""
    actions: Sequence[Action] = ()


@dataclass(frozen=True)
class Figures:
    """Numbers of the view, each with its name. A path to a dict gives all that it holds."""

    paths: Sequence[str]
    actions: Sequence[Action] = ()
    instead_of: Sequence[str] = ()  # the printed lines that say the same
    boxed: bool = False  # large, as a paper sheet has attributes


@dataclass(frozen=True)
class Panel:
    """Lines that no panel has go into the last. A string is a row with no number."""

    title: str
    parts: Sequence[Row | Figures | str] = ()
    actions: Sequence[Action] = ()


@dataclass(frozen=True)
class Pairing:
    """One reader with one querent, by one method: a cell of the grid of readings."""

    method: str
    reader: int
    querent: int
    action: Action
    until: int | None = None  # when the pair's wait ends
    bars: Sequence[str] = ()  # all that forbids it now
    chance: Fraction | None = None  # that it does the querent some good
    outlook: str = ""  # what that good is
