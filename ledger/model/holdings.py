"""A purse, counters, clocks and timers, which a character or the campaign itself may have in any game."""

from ledger.model.money import Sum
from ledger.model.records import Origin, Thing, ThingOwner


class Counter(Thing):
    name: str
    value: int


class Clock(Thing):
    name: str
    segments: int
    filled: int = 0


class Timer(Thing):
    name: str
    at: int
    every: int | None = None


class Thread(Thing):
    name: str
    about: list[int] = []
    closed: Origin | None = None


class Holdings(ThingOwner):
    purse: Sum | None = None
    threads: dict[str, Thread] = {}  # only the campaign has any
    counters: dict[str, Counter] = {}
    clocks: dict[str, Clock] = {}
    timers: dict[str, Timer] = {}
