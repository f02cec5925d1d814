"""What a sheet is made of."""

from typing import Literal

from pydantic import ConfigDict

from ledger.game import Belonging, Record, State, Thing, Timed

Ability = Literal["str", "dex", "wil"]
Score = Literal["hp", "str", "dex", "wil"]
Armor = Literal["none", "light", "medium", "heavy"]
Cause = Literal["hunger", "sleep", "woe", "other"]
ItemKind = Literal["gear", "trinket", "wand", "staff", "focus", "prayer-book"]
Severity = Literal["light", "severe", "permanent"]
Lasts = Literal["instant", "battle", "sunset", "until-ended"]
Gives = Literal[
    "note",
    "hp",
    "pool",
    "ability",
    "armor",
    "bonus-damage",
    "damage-die",
    "event-die",
    "no-strain",
    "relief",
    "terror",
    "purity",
]

ABILITIES: tuple[Ability, ...] = ("str", "dex", "wil")
SCORES: tuple[Score, ...] = ("hp", *ABILITIES)


class Item(Belonging):
    in_hand = "held"

    kind: ItemKind
    slots: int
    power: int = 0
    max_power: int = 0
    held: bool = False
    repair_from: int | None = None  # when the day of work under way began

    @property
    def is_implement(self) -> bool:
        return self.kind in ("wand", "staff")


class Wound(Thing):
    name: str
    severity: Severity


class CriticalDamage(Thing):
    dies_at: int | None  # unless aid comes first


class Gain(Thing):
    """A permanent Magic Die."""


class KnownMiracle(Thing):
    imprinted: bool = False


class KnownSong(Thing):
    complexity: int


class Study(Thing):
    name: str
    needed: int
    mod: int
    day: int  # the start of the first day that has not been rolled for
    steps: int = 0
    banked: bool = False


class Fixed(Record):
    """Never changed, so that an event and the state can share one."""

    model_config = ConfigDict(frozen=True)


class HigherPower(Fixed):
    name: str
    domains: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    worship: str = ""
    temperament: str = ""


class Devotion(Thing):
    power: HigherPower


class Miracle(Fixed):
    """A size is `dice`, `sum` or a number. With no `targets` the miracle rests on its caster."""

    name: str
    text: str
    gives: Gives = "note"
    amount: str = "0"
    targets: str | None = None
    attacks: str | None = None
    lasts: Lasts = "until-ended"
    span: int | None = None
    span_times: str = "1"


class Song(Fixed):
    name: str
    complexity: int
    text: str
    gives: Gives = "note"
    amount: int = 0
    lasts: Lasts = "until-ended"
    span: int | None = None


class DefinedMiracle(Thing):
    miracle: Miracle


class DefinedSong(Thing):
    song: Song


class Effect(Timed):
    """A miracle or song at work on one character."""

    name: str
    source: int
    gives: Gives
    amount: int
    attacks: int | None  # how many more it lasts for
    battle: bool
    sung: bool
    subject: str | None  # the ability, weapon or kind of creature that it is about

    def describe(self, state: State) -> str:
        return self.name


class Lock(Timed):
    def describe(self, state: State) -> str:
        return "The lock on rearranging miracles"


class Exaltation(Timed):
    day: int

    def describe(self, state: State) -> str:
        return f"Exaltation for {state.calendar.date(self.day)}"
