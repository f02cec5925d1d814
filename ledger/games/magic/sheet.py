"""A character's sheet, and what the table keeps: the battle, and the Warden's own miracles and songs."""

from dataclasses import replace
from typing import ClassVar, Self

from ledger.game import Action, Fight, Fighter, Rounds, Sheet, State, day_start, track
from ledger.games.magic.records import (
    ABILITIES,
    Armor,
    Cause,
    CriticalDamage,
    DefinedMiracle,
    DefinedSong,
    Devotion,
    Effect,
    Exaltation,
    Gain,
    Gives,
    HigherPower,
    Item,
    ItemKind,
    KnownMiracle,
    KnownSong,
    Lock,
    Score,
    Study,
    Wound,
)

ARMOR = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
MOST_ARMOR = 3
IMPLEMENT_DICE = {"wand": 1, "staff": 2}


class MagicSheet(Sheet):
    game: ClassVar[str] = "magic"
    gear_field = "items"

    # No event records these, so every journal rests on them.
    scores: dict[Score, int] = {"hp": 4, "str": 10, "dex": 10, "wil": 10}
    maxima: dict[Score, int] = {"hp": 4, "str": 10, "dex": 10, "wil": 10}
    armor: Armor = "none"
    shield: bool = False

    slots: int = 10
    gear: int = 0  # slots filled by things that are not listed
    fatigue: int = track("Fatigue")
    items: dict[str, Item] = {}
    wounds: dict[str, Wound] = {}
    critical: dict[str, CriticalDamage] = {}  # by the ability that failed its save
    deprived: dict[Cause, int] = {}  # since when
    suffered_to: int | None = None  # the end of the last day of deprivation that brought its Fatigue
    last_meal: int | None = None
    last_sleep: int | None = None
    effects: dict[str, Effect] = {}

    innate_md: int = 0
    exhausted_md: int = 0
    gains: dict[str, Gain] = {}
    cantrips: list[str] = []

    fd: int = 0
    devotion: Devotion | None = None
    miracles: dict[str, KnownMiracle] = {}
    locks: list[Lock] = []
    last_prayer: int | None = None
    exaltations: list[Exaltation] = []  # today's and tomorrow's

    songs: dict[str, KnownSong] = {}
    studies: dict[str, Study] = {}

    @classmethod
    def living(cls, state: State) -> list[Self]:
        """Those in play who are not dead."""
        return [sheet for sheet in cls.active(state) if not sheet.dead]

    @property
    def imprinted(self) -> list[str]:
        return [name for name, known in self.miracles.items() if known.imprinted]

    @property
    def higher_power(self) -> HigherPower | None:
        return self.devotion.power if self.devotion else None

    @property
    def dead(self) -> bool:
        return not self.scores["str"]

    @property
    def is_down(self) -> bool:
        return bool(self.critical) or not all(self.scores[each] for each in ABILITIES)

    @property
    def free_slots(self) -> int:
        """Below 0 while something has yet to be dropped."""
        carried = self.gear + sum(item.slots for item in self.items.values())
        return self.slots - carried - self.fatigue - len(self.wounds) - len(self.imprinted)

    @property
    def armor_value(self) -> int:
        """Both what armor stops and what it takes from a spell's [sum]."""
        return min(MOST_ARMOR, ARMOR[self.armor] + self.shield)

    @property
    def implement(self) -> Item | None:
        return next((item for item in self.items.values() if item.held), None)

    @property
    def md_sources(self) -> list[tuple[str, int]]:
        sources = [("innate", self.innate_md)]
        sources += [(gain, 1) for gain in self.gains if gain != "robes" or self.armor == "none"]
        sources.append(("trinket", int(self.carries("trinket"))))
        if (held := self.implement) and held.power:
            sources.append((held.kind, IMPLEMENT_DICE[held.kind]))
        return [*sources, ("exhausted", -self.exhausted_md)]

    @property
    def md(self) -> int:
        return max(0, sum(dice for _, dice in self.md_sources))

    def carries(self, kind: ItemKind) -> bool:
        return any(item.kind == kind for item in self.items.values())

    def lost(self, score: Score) -> int:
        return self.maxima[score] - self.scores[score]

    def under(self, gives: Gives) -> list[Effect]:
        return [effect for effect in self.effects.values() if effect.gives == gives]

    def is_exalted(self, now: int) -> bool:
        return any(each.day == day_start(now) for each in self.exaltations)


class Homebrew(Rounds):
    game: ClassVar[str] = "magic"

    miracles: dict[str, DefinedMiracle] = {}
    songs: dict[str, DefinedSong] = {}

    def order(self, state: State) -> list[Fighter]:
        """The party acts, and then its foes."""
        sheets = MagicSheet.each(state, self.present(state))
        return [self.fighter(sheet.who, out=sheet.is_down) for sheet in sheets]

    def fight(self, state: State) -> Fight:
        moves = [Action("Attack", "magic attack"), Action("Take damage", "magic damage")]
        fight = super().fight(state)
        return replace(fight, moves=[*moves, *fight.moves])
