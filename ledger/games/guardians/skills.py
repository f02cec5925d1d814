"""Every skill, with its level, speed and cost."""

from typing import Literal, NamedTuple

from ledger.games.guardians.records import Discipline

Speed = Literal["free", "fast", "slow"]
Nature = Literal["mental", "physical"]
Effect = Literal["minor magic", "major magic", "minor feat", "major feat", "recovery", "story"]


class Cost(NamedTuple):
    yin: int = 0
    yang: int = 0
    either: int = 0

    def times(self, count: int) -> "Cost":
        return Cost(self.yin * count, self.yang * count, self.either * count)

    def __str__(self) -> str:
        parts = [
            f"{amount} {kind}" for amount, kind in zip(self, ("yin", "yang", "chi"), strict=True) if amount
        ]
        return " and ".join(parts) or "no chi"


class Skill(NamedTuple):
    name: str
    discipline: Discipline | None
    level: int
    speed: Speed
    nature: tuple[Nature, ...]
    cost: Cost
    command: str = "use"  # what follows `guardians` to use it
    effect: Effect | None = None  # for the skills that `use` serves
    cumulative: bool = False
    offensive: bool = False  # magic that a wand can pay for


_M: tuple[Nature, ...] = ("mental",)
_P: tuple[Nature, ...] = ("physical",)

# fmt: off
SKILLS = {skill.name: skill for skill in (
    Skill("Meditation",          None,        0, "slow", _M + _P, Cost(), "meditate"),
    Skill("Chi flow",            None,        0, "free", _M + _P, Cost(), "chi spend"),
    Skill("Chi boost",           None,        0, "free", (), Cost(either=1), "act --boost"),

    Skill("Chi projection",      "magician",  1, "fast", _M, Cost(1, 0), "project"),
    Skill("Force of will",       "magician",  2, "slow", _M, Cost(1, 0), effect="minor magic"),
    Skill("Elemental charge",    "magician",  2, "free", _M, Cost(0, 1), "attack --charge", offensive=True),
    Skill("Quick force of will", "magician",  3, "fast", _M, Cost(1, 1), effect="minor magic"),
    Skill("Elemental attack",    "magician",  3, "fast", _M, Cost(1, 1), "attack --magic", offensive=True),
    Skill("Dispel",              "magician",  3, "free", _M, Cost(1, 0), "attack --dispel"),
    Skill("Iron will",           "magician",  4, "slow", _M, Cost(2, 0), effect="major magic"),
    Skill("Channel",             "magician",  4, "fast", _M, Cost(1, 0), "channel"),
    Skill("Flash force of will", "magician",  5, "free", _M, Cost(2, 1), effect="minor magic",
          cumulative=True),
    Skill("Quick iron will",     "magician",  5, "fast", _M, Cost(2, 1), effect="major magic"),

    Skill("Focus",               "warrior",   1, "fast", _P, Cost(0, 1), "focus"),
    Skill("Feat",                "warrior",   2, "slow", _P, Cost(0, 1), effect="minor feat"),
    Skill("Fury",                "warrior",   2, "free", _P, Cost(0, 1), "attack --fury"),
    Skill("Quick feat",          "warrior",   3, "fast", _P, Cost(1, 1), effect="minor feat"),
    Skill("Second wind",         "warrior",   3, "free", _P, Cost(1, 1), effect="recovery"),
    Skill("Signature move",      "warrior",   3, "fast", _P, Cost(0, 2), "attack --move"),
    Skill("Heroic feat",         "warrior",   4, "slow", _P, Cost(0, 2), effect="major feat"),
    Skill("Flurry",              "warrior",   4, "free", _P, Cost(0, 2), "flurry", cumulative=True),
    Skill("Flash feat",          "warrior",   5, "free", _P, Cost(1, 2), effect="minor feat",
          cumulative=True),
    Skill("Quick heroic feat",   "warrior",   5, "fast", _P, Cost(1, 2), effect="major feat"),

    Skill("Luck",                "geomancer", 1, "free", _M, Cost(1, 0), "luck"),
    Skill("Serendipity",         "geomancer", 2, "slow", _M, Cost(1, 0), effect="story"),
    Skill("Second thoughts",     "geomancer", 2, "free", _P, Cost(1, 0), "second-thoughts"),
    Skill("Quick serendipity",   "geomancer", 3, "fast", _M, Cost(1, 1), effect="story"),
    Skill("Change of mind",      "geomancer", 3, "free", _P, Cost(1, 1), "change-of-mind"),
    Skill("Echoes of the past",  "geomancer", 3, "free", _M, Cost(2, 0), "echoes"),
    Skill("Fortune",             "geomancer", 4, "slow", _M, Cost(2, 0), effect="story"),
    Skill("Strength of stone",   "geomancer", 4, "free", _P, Cost(1, 1), "stone"),
    Skill("Flash serendipity",   "geomancer", 5, "free", _M, Cost(2, 1), effect="story"),
    Skill("Quick fortune",       "geomancer", 5, "fast", _M, Cost(2, 1), effect="story"),

    Skill("Premonition",         "seer",      1, "free", _M, Cost(0, 1), "premonition"),
    Skill("Sight",               "seer",      2, "slow", _M, Cost(0, 1), effect="story"),
    Skill("Anticipation",        "seer",      2, "free", _P, Cost(0, 1), "act --anticipation"),
    Skill("Quick sight",         "seer",      3, "fast", _M, Cost(1, 1), effect="story"),
    Skill("Precognition",        "seer",      3, "free", _P, Cost(1, 1), "act --precognition"),
    Skill("Deja Vu",             "seer",      3, "free", _M, Cost(0, 2), "deja-vu"),
    Skill("Prophecy",            "seer",      4, "slow", _M, Cost(0, 2), effect="story"),
    Skill("Flawless",            "seer",      4, "free", _P, Cost(1, 1), "flawless"),
    Skill("Flash sight",         "seer",      5, "free", _M, Cost(1, 2), effect="story"),
    Skill("Quick prophecy",      "seer",      5, "fast", _M, Cost(1, 2), effect="story"),
)}
# fmt: on
