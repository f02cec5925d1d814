"""What Fate's Edge keeps for a character and for the table, and the values that follow from it."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import ClassVar, Self

from ledger.game import Origin, Sheet, State, TableState, Thing, match, track
from ledger.games.edge import house_rules
from ledger.games.edge.records import (
    ATTRIBUTES,
    CONDITIONING,
    TIER_STARTS,
    Bond,
    Chorus,
    Condition,
    KnownRite,
    Omen,
    Ongoing,
    Period,
    Possession,
    Rivalry,
    Song,
    Spell,
    Spirit,
    SpiritBond,
    Training,
    unnumbered,
)


class EdgeSheet(Sheet):
    game: ClassVar[str] = "edge"
    gear_field = "possessions"

    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    fatigue: int = 0
    harm: int = track("Harm", most=3)
    fear: int = track("fear", most=3)
    conditions: dict[str, Condition] = {}
    boons: int = track("Boons", most=5)
    bonds: dict[str, Bond] = {}
    complications: int = 0
    xp: int = 0
    xp_spent: int = 0
    training: list[Training] = []
    possessions: dict[str, Possession] = {}
    retrained: bool = False  # in this arc

    obligation: dict[str, int] = {}
    overdrawn: list[str] = []  # patrons whose load passed capacity and has not been below it since
    patron: str | None = None  # a Runekeeper's one
    terrestrial: list[str] = []
    met_patrons: dict[str, Thing] = {}  # each with the entry that first named it
    rites: dict[str, KnownRite] = {}
    sustained: dict[str, Ongoing] = {}  # oldest first
    gift_scenes: int = 0
    spell: Spell | None = None
    songs: dict[str, Song] = {}
    choruses: dict[str, Chorus] = {}
    pushes: int = 0  # toward the next segment of Corruption
    occult_beats: int = 0  # likewise
    corruption: int = 0
    embraced: int = 0
    last_patron: str | None = None
    traits: dict[str, int] = {}  # by patron: a benefit and burden for each time that Corruption filled
    spirits: dict[str, Spirit] = {}
    spirit_bonds: dict[str, SpiritBond] = {}

    # How often each limited thing has been done so far.
    this_scene: dict[str, int] = {}
    this_session: dict[str, int] = {}

    @classmethod
    def of_every_group(cls, state: State) -> list[Self]:
        """The sheets of all the PCs in play, even where the party is split."""
        playing = (each for each in state.characters.values() if not (each.npc or each.retired))
        return [each.sheets[cls.game] for each in playing if cls.game in each.sheets]

    def rating(self, name: str) -> int:
        """An attribute never entered is 1, and a skill 0."""
        if attribute := match(name, ATTRIBUTES):
            return self.attributes.get(attribute, 1)
        return self.skills.get(match(name, self.skills) or name, 0)

    def tallies(self, period: Period) -> dict[str, int]:
        return self.this_scene if period == "scene" else self.this_session

    @property
    def corruption_track(self) -> int:
        return max(1, self.attributes.get("body", 1))

    @property
    def fatigue_track(self) -> int:
        """Body, and one more with Conditioning (§37.1.3)."""
        talent = self.possessions.get(CONDITIONING)
        return max(1, self.attributes.get("body", 1)) + bool(talent and talent.kind == "talent")

    @property
    def capacity(self) -> int:
        return self.attributes.get("spirit", 1) + self.attributes.get("presence", 1)

    @property
    def xp_unspent(self) -> int:
        return self.xp - self.xp_spent

    @property
    def symbols(self) -> dict[str, Possession]:
        """The Symbols that are carried, by patron."""
        return {each.patron: each for each in self.possessions.values() if each.patron and not each.is_gone}

    def tier(self, state: State) -> int:
        return bisect_right(
            TIER_STARTS, self.xp if house_rules.TIER_XP.of(state) == "earned" else self.xp_spent
        )

    def corruption_floor(self, state: State) -> int:
        """Where Corruption resets and fades to. A clock that reset to full would fill for ever."""
        natural = self.tier(state) if house_rules.CORRUPTION_RESET.of(state) == "tier" else 0
        return min(max(natural, self.embraced), self.corruption_track - 1)

    def symbol_of(self, patron: str) -> Possession | None:
        return self.symbols.get(match(patron, self.symbols) or patron)

    def spirit_bond(self, kind: str) -> int:
        known = match(kind, self.spirit_bonds)
        return self.spirit_bonds[known].marked if known else 0

    def patron_called(self, name: str) -> str:
        """The sheet's own spelling of a patron's name."""
        if name in self.obligation:
            return name
        return match(name, [*self.obligation, *self.traits, *self.symbols]) or name

    def meet(self, state: State, name: str) -> str:
        """The same, for an event that writes the patron on the sheet."""
        patron = self.patron_called(name)
        known = patron in self.obligation or patron in self.traits
        if not known:
            self.met_patrons.setdefault(patron, Thing(origin=state.origin))
        return patron

    @property
    def secret_patrons(self) -> list[str]:
        return [name for name, met in self.met_patrons.items() if met.origin.secret]

    def secret_names(self) -> Iterator[tuple[str, Origin]]:
        yield from super().secret_names()
        for thing in self.possessions.values():
            if thing.patron and thing.origin.secret:
                yield thing.patron, thing.origin
        yield from (
            (unnumbered(name), each.origin) for name, each in self.spirits.items() if each.origin.secret
        )

    def without_secrets(self) -> Self:
        public, hidden = super().without_secrets(), self.secret_patrons
        public.obligation = {name: owed for name, owed in self.obligation.items() if name not in hidden}
        public.traits = {name: count for name, count in self.traits.items() if name not in hidden}
        public.overdrawn = [name for name in self.overdrawn if name not in hidden]
        public.terrestrial = [name for name in self.terrestrial if name not in hidden]
        public.rites = {name: each for name, each in public.rites.items() if each.patron not in hidden}
        public.choruses = {name: each for name, each in public.choruses.items() if each.owed_to not in hidden}
        public.patron = None if self.patron in hidden else self.patron
        public.last_patron = None if self.last_patron in hidden else self.last_patron
        return public

    def is_exempt(self, state: State, patron: str) -> bool:
        return patron in self.terrestrial and not house_rules.TERRESTRIAL.of(state)

    def load(self, state: State, patron: str) -> int:
        """The Obligation that is tested against capacity when this patron is called on."""
        if self.is_exempt(state, patron):
            return 0
        if house_rules.CAPACITY.of(state) == "patron":
            return self.obligation.get(patron, 0)
        return sum(owed for each, owed in self.obligation.items() if not self.is_exempt(state, each))

    def barred(self, state: State, patron: str) -> bool:
        """Rites stop on going over capacity, and start again only below it (§57)."""
        load = self.load(state, patron)
        if load != self.capacity:
            return load > self.capacity
        return (
            patron in self.overdrawn if house_rules.CAPACITY.of(state) == "patron" else bool(self.overdrawn)
        )

    def any_barred(self, state: State) -> bool:
        return any(self.barred(state, patron) for patron in self.obligation)

    def words(self) -> list[str]:
        named = (self.skills, self.obligation, self.possessions, self.rites, self.songs, self.choruses)
        return [*ATTRIBUTES, *(name for each in named for name in each), *self.spirits]


class EdgeTable(TableState):
    game: ClassVar[str] = "edge"
    per_group = ("downtime", "spent_in_scene", "drawn_in_scene")

    story_beats: int = 0
    spent_in_scene: int = 0
    spent_in_session: int = 0
    downtime: bool = False
    rivalries: list[Rivalry] = []
    drawn: list[str] = []
    drawn_in_scene: int = 0
    crown: dict[str, Omen] = {}
