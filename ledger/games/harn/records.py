"""What a Hârn sheet remembers: readings and their windows, running bonuses, recent tests."""

from typing import Literal

from ledger.game import Record, State, Thing, Timed, listed
from ledger.games.harn.cards import CARDS, Benefit
from ledger.games.harn.levels import Level
from ledger.games.harn.runes import Kind
from ledger.games.harn.skills import Group, family, governing_skill

WINDOW_DAYS = 30

SecondaryRoll = Literal["passed", "failed", "beyond-fate"]  # the last is a failure of Aura or Esoterica
Method = Literal["astromancy", "vision", "rite"]
METHODS: dict[Method, str] = {"astromancy": "Astromancy", "vision": "Vision", "rite": "Energy Spirit Rite"}
_AGAIN: dict[Method, str] = {
    "astromancy": "{reader} may read the stars for {querent} again",
    "vision": "{reader} may seek a Vision again",
    "rite": "{reader} may hold an Energy Spirit Rite again",
}


class Window(Timed):
    until: int


class Consultation(Window):
    """A reading of any kind, kept on the querent's sheet for as long as it limits the reader."""

    reader: int
    querent: int


class Deferred(Record):
    """What a reading keeps until it is formulated."""

    position: int
    communication: int
    mod: int
    to_beat: int  # readings that it overlaps may have lapsed by then


class Unformulated(Thing):
    """A deferred reading, which is remembered after its 30 days have run out."""

    reader: int
    fails: int

    def standing(self, state: State) -> str:
        return "to be formulated" if state.now < self.fails else "lapsed, never formulated"


class Reading(Consultation):
    """Astromancy, a Vision or a Rite, which share one querent limit."""

    method: Method
    increase: int = 0
    deferred: Deferred | None = None

    def describe(self, state: State) -> str:
        return f"{METHODS[self.method]} by {state.name(self.reader)}"

    def ending(self, state: State) -> str:
        querent = state.character(self.querent)
        sheet = querent.sheets["harn"]
        text = _AGAIN[self.method].format(reader=state.name(self.reader), querent=querent.name)
        if sheet.reading_by(self.reader, self.method).until > self.until:
            text = f"The earlier {self.describe(state)} stops counting"
        elif self._kept_by_reader(state):
            text = f"The {self.describe(state)} stops counting"
        if self.deferred:
            return f"{text}; the reading fails unless it is formulated before then"
        before, after = sheet.increase_to_beat(self.until - 1), sheet.increase_to_beat(self.until)
        if self.increase == before > after:
            then = f", and after that {after}" if after else ""
            return (
                f"{text}; until then a new reading for {querent.name} must beat an increase of {before}{then}"
            )
        return text

    def _kept_by_reader(self, state: State) -> bool:
        """Whether the reader's own record of a shared Vision or Rite says when they may try again."""
        if self.method == "astromancy" or self.reader == self.querent:
            return False
        sheet = state.character(self.reader).sheets.get("harn")
        return bool(sheet and sheet.reading_by(self.reader, self.method))


class Runecasting(Consultation):
    level: Level
    bonus: int  # what is left of it

    def describe(self, state: State) -> str:
        bonus = f" +{self.bonus}{' pool' if self.level == 'CS' else ''}" if self.bonus else ""
        return f"Runecasting{bonus} by {state.name(self.reader)}"

    def ending(self, state: State) -> str:
        again = f"{state.name(self.reader)} may cast the runes for {state.name(self.querent)} again"
        return f"{again}; the +{self.bonus} ends" if self.bonus else again


class TarotReading(Consultation):
    level: Level
    roll: int = 0  # breaks ties; 0 if the die is not known
    card: str | None = None
    raise_used: bool = False

    @property
    def can_raise(self) -> bool:
        return self.card is not None and bool(CARDS[self.card].meaning) and not self.raise_used

    def describe(self, state: State) -> str:
        return f"Tarot Reading by {state.name(self.reader)}"

    def ending(self, state: State) -> str:
        again = f"{state.name(self.reader)} may read the tarot for {state.name(self.querent)} again"
        return f"{again}; {self.card} ends" if self.card else again


class Attempt(Window):
    """Something that cannot be tried again while its result stands."""

    def ending(self, state: State) -> str:
        return f"{self.describe(state)} ends, and may be tried again"


class Incanting(Attempt):
    card: str | None
    benefits: dict[Benefit, int]

    def describe(self, state: State) -> str:
        return f"Tarot Incanting ({self.card or 'no effect'})"


class StarAttunement(Attempt):
    dice: int

    def describe(self, state: State) -> str:
        return f"Star Attunement ({f'+{self.dice}d10' if self.dice else 'no effect'})"


class Perception(Attempt):
    target: int
    bonus: int

    def describe(self, state: State) -> str:
        effect = f"+{self.bonus} to persuade" if self.bonus else "no bonus"
        return f"Sunsign Perception of {state.name(self.target)} ({effect})"


class Acquaintance(Thing):
    """Another character, as listed among those whose True Form is known or who are unsettled."""

    other: int


class FateModifier(Timed):
    name: str
    by: int
    group: Group | None = None

    def describe(self, state: State) -> str:
        return f"{self.name} ({self.by:+} to {f'{self.group.title()} ' if self.group else ''}Fate Rolls)"


class Injury(Timed):
    name: str
    impairment: int
    skills: list[str]
    hands: bool
    disabling: bool

    def impairs(self, ability: str) -> bool:
        return not {ability, family(ability), governing_skill(ability)}.isdisjoint(self.skills)

    def describe(self, state: State) -> str:
        tests = [*self.skills, *(["Engraving Rolls"] if self.hands else [])]
        effects = [
            f"-{self.impairment} to {listed(tests)}" if tests else "",
            "no concentration" if self.disabling else "",
        ]
        return f"{self.name} ({'; '.join(filter(None, effects))})"


class Pool(Thing):
    name: str
    fp: int = 0


class Design(Thing):
    name: str
    kind: Kind
    runes: list[str]


class Engraving(Design):
    """A rune object still being carved."""

    crafter: int
    craft: str
    ready: int


class RuneObject(Design):
    crafter: int | None
    fp: int
    attuned: list[int]
    range_feet: int | None = None

    def attuned_names(self, state: State) -> list[str]:
        """Players are not told that a secret character is among them."""
        people = map(state.character, self.attuned)
        return [each.name for each in people if not (each.secret and each.unseen)]


class Rival(Record):
    """The other side of an opposed test."""

    who: int | None  # None for one who is no character
    name: str = ""  # of such a one
    rank: int
    fated: bool = False
    tiebreak: int  # by the rolls and then the MLs: 1 if this side loses a tie, -1 if it wins, 0 if unknown


class RecentTest(Record):
    """A test that a Fate Roll may yet improve."""

    entry: int
    at: int
    session: int
    rank: int
    sr: SecondaryRoll | None = None
    sv_ml: int | None = None  # of a Success Value test
    persuading: int | None = None
    rival: Rival | None = None
    fate_rolled: bool = False
    fated: bool = False


class Blindness(Record):
    next_test: int
    wait_rolled: bool = False  # until the first d3 is rolled, `next_test` is the day that sight was lost
