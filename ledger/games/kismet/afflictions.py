"""The things that a creature can suffer from."""

from ledger.game import DAY, State, Thing, Timed
from ledger.games.kismet.curse_table import CURSES


def sourced(name: str, source: str) -> str:
    return f"{name} ({source})" if source else name


class Condition(Timed):
    name: str
    source: str = ""
    half_speed: bool = False
    skill_penalty: bool = False

    def describe(self, state: State) -> str:
        return sourced(self.name, self.source)


class Wound(Thing):
    name: str
    dl: int | None = None  # of the Medicine roll that treats it
    condition: str = ""  # what it imposes until then


class Infection(Thing):
    name: str
    lth: int
    next_roll: int
    symptoms: bool = True
    identified: bool = False
    cure_bonus: int = 0


class Owed(Thing):
    """An exposure or a Set-Back that has yet to be settled."""

    name: str
    tier: int


class Contact(Thing):
    """Someone who stays near enough to catch a disease."""

    other: int
    tiles: int


class Poisoning(Timed):
    name: str
    lth: int
    identified: bool = False

    def describe(self, state: State) -> str:
        return sourced("Poisoned", self.name)


class Cursed(Thing):
    name: str
    lth: int
    holder: int | None = None  # of a Tormentor's Curse
    condition: str = ""
    counter: str = ""
    identified: bool = False
    stacked: list[tuple[int, int]] = []

    @property
    def betrayals(self) -> list[tuple[int, int]]:
        """When each of a Reneger's Guilts began, and its LTH."""
        return self.stacked or [(self.origin.at, self.lth)] * (self.name == "Reneger")

    def guilt(self, state: State) -> int:
        """Each counts the day that has begun."""
        return sum(lth * (1 + (state.now - at) // DAY) for at, lth in self.betrayals)

    def label(self, state: State) -> str:
        return self.name if self.holder is None else sourced(self.name, name_of(state, self.holder))

    @property
    def title(self) -> str:
        return CURSES[self.name].title


class Immunity(Timed):
    holder: int

    def describe(self, state: State) -> str:
        return f"Immunity to the Tormentor's Curse of {name_of(state, self.holder)}"


def name_of(state: State, who: int) -> str:
    """For someone that a record refers to, who may be gone from the story."""
    return state.name(who) if who in state.characters else "someone"
