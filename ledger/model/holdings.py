"""Counters, clocks and timers, which a character or the campaign itself may have in any game."""

from ledger.model.records import Thing, ThingOwner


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


class Holdings(ThingOwner):
    counters: dict[str, Counter] = {}
    clocks: dict[str, Clock] = {}
    timers: dict[str, Timer] = {}
