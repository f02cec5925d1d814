"""The things on a Guardian's sheet."""

from typing import Literal

from ledger.game import Belonging, Record, State, Thing, Timed
from ledger.games.guardians.cards import Aspect, Element

Discipline = Literal["magician", "warrior", "geomancer", "seer"]
Attribute = Literal["hit", "damage", "evasion", "defence", "protection", "resilience", "speed"]
Task = Literal["healing", "climbing"]
# What an item can add to: an attribute, a discipline's skills, or a kind of task.
Bonus = Literal[Attribute, Discipline, Task, "seer-slow"]
Injury = Literal["minor", "major", "incapacitating", "fatal"]
ItemKind = Literal["outfit", "accessory", "held", "carried"]
Hindering = Literal["Storm", "Deluge", "Fury"]

DISCIPLINES: tuple[Discipline, ...] = ("magician", "warrior", "geomancer", "seer")
INJURIES: tuple[Injury, ...] = ("minor", "major", "incapacitating", "fatal")
FOCUS_BONUS = 2
RANKS = ("Untrained", "Initiate", "Novice", "Adept", "Journeyman", "Master", "Grandmaster")


class Gear(Record):
    """What an item is. A single-use item has one charge for each that is carried."""

    kind: ItemKind = "carried"
    hands: int = 0
    weapon: bool = False
    ranged: bool = False
    bonuses: dict[Bonus, int] = {}
    capacity: int = 0  # charges when full
    rechargeable: bool = False
    single_use: bool = False
    speed: Literal["free", "fast", "slow"] = "fast"  # of using a charge
    gives: list[Aspect] = []  # the chi that a charge can give
    amount: int = 1
    pays_for: list[str] = []  # a discipline or "offensive magic"; such chi pays a cost and is never stored
    heals: list[Injury] = []
    scroll: str | None = None  # the skill that it duplicates


class Item(Belonging):
    in_hand = "ready"

    gear: Gear
    charges: int = 0
    ready: bool = False  # worn or in hand

    @property
    def stack(self) -> str:
        return "charges" if self.gear.single_use else ""

    @property
    def in_use(self) -> bool:
        return self.ready or self.gear.kind == "carried"


class Move(Thing):
    """A signature move: hit and damage, or evasion and protection."""

    name: str
    split: dict[Attribute, int]

    @property
    def defensive(self) -> bool:
        return "evasion" in self.split


class Enhancement(Timed):
    attribute: Attribute
    bonus: int

    def describe(self, state: State) -> str:
        return f"The enhancement of {self.attribute} {self.bonus:+}"


class Hindrance(Timed):
    """A penalty for this round and the next. `until` ends it if the clock moves on first."""

    kind: Hindering
    by: int
    next_round: bool = False  # whether the second of its two rounds has come
    at_once: bool = False  # Fury where no rounds are kept

    def describe(self, state: State) -> str:
        return f"The penalty from {self.kind}"


class Turn(Record):
    """What a character has done in this round."""

    actions: int = 0
    forgone: bool = False
    defences: list[int] = []  # the penalties used: 0, 3, 6 and so on
    uses: dict[str, int] = {}  # of each cumulative skill
    initiative: int | None = None

    @property
    def actions_left(self) -> int:
        return (0 if self.forgone else 1) + self.uses.get("Flurry", 0) - self.actions


class Declaration(Thing):
    what: str
    rank: float  # the lowest is resolved first


class SlowAction(Thing):
    what: str
    rounds_left: int  # after this one


class Blow(Record):
    """A hit whose damage card is still to come."""

    target: int
    skill: str | None = None
    bonuses: dict[str, int] = {}
    charge: Element | None = None
