"""The words, limits and small records that a sheet is made of."""

from typing import Literal, get_args

from ledger.game import Belonging, State, Thing, Timed

Attribute = Literal["body", "wits", "spirit", "presence"]
Period = Literal["scene", "session"]
Kind = Literal["talent", "item", "asset", "follower", "symbol"]
Armor = Literal["light", "medium", "heavy"]
Weapon = Literal["light", "medium", "heavy"]
Shield = Literal["buckler", "heater", "pavise"]
RiteTier = Literal["low", "standard", "high"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
CONDITIONING = "Conditioning"
WAKES_SHAKEN = "Wakes Shaken"  # a condition, from a Dream-Way Marker
LAST_STAND = "Last Stand"  # the condition
TOP_RATING = 5
MOST_HARM = 3
MOST_BOONS = 5
BOND_SEGMENTS = 4
REPERTOIRE_SEGMENTS = 6
SOURS_SEGMENTS = 4
TIER_STARTS = (0, 41, 91, 151, 221)
TIERS = ("I Rookie", "II Seasoned", "III Veteran", "IV Paragon", "V Mythic")
FEARS = ("Steady", "Shaken", "Frightened", "Panicked")

MAINTAINED, NEGLECTED, COMPROMISED, SHATTERED = range(4)
ASSET_STATES = ("Maintained", "Neglected", "Compromised", "Shattered")
FOLLOWER_STATES = ("Maintained", "Wary", "Seized", "Lost")


def unnumbered(spirit: str) -> str:
    """The second Imp is "Imp 2"."""
    stem, _, number = spirit.rpartition(" ")
    return stem if stem and number.isdigit() else spirit


class Possession(Belonging):
    """Anything bought with XP that is not a rating."""

    kind: Kind
    xp: int = 0
    uses: int | None = None
    per: Period = "scene"
    lenient: bool = False  # the limit is the SRD's, which has exceptions, so passing it only warns
    used: int = 0
    wear: int = 0
    upkeep_due: bool = False
    cap: int | None = None
    armor: Armor | None = None
    patron: str | None = None
    weapon: Weapon | None = None
    tags: list[str] = []
    shield: Shield | None = None
    enchantments: list[int] = []  # the price of each

    @property
    def is_portable(self) -> bool:
        return self.kind == "item"

    @property
    def standing(self) -> str:
        return (FOLLOWER_STATES if self.kind == "follower" else ASSET_STATES)[self.wear]

    @property
    def is_gone(self) -> bool:
        """Shattered or Lost, by the number that events store for those."""
        return self.wear >= 3

    @property
    def needs_upkeep(self) -> bool:
        """Events mark upkeep by this, so another answer takes a new version of them."""
        kept = self.kind in ("asset", "follower", "symbol") or bool(self.enchantments)
        return kept and not self.is_gone


class Bond(Thing):
    name: str
    partner: int | None = None  # if the other party is a character of the campaign

    def called(self, state: State) -> str:
        return state.name(self.partner) if self.partner in state.characters and self.partner else self.name


class Condition(Timed):
    name: str
    scene: bool = False

    def describe(self, state: State) -> str:
        return self.name


class Training(Timed):
    """The downtime days that a purchase takes."""

    name: str

    def describe(self, state: State) -> str:
        return f"Downtime for {self.name}"


class Spell(Thing):
    """Woven, and waiting to be Cast."""

    tags: list[str]
    dv: int
    ones: int


class Song(Thing):
    name: str
    patron: str | None = None
    resonant: bool = False
    standard: bool = False


class KnownRite(Thing):
    name: str
    patron: str
    cost: int
    tier: RiteTier


class Ongoing(Thing):
    """A ritual that is being sustained."""

    name: str
    patron: str


class Chorus(Thing):
    name: str
    scale: int
    owed_to: str
    sours: int = 0


class Spirit(Thing):
    name: str
    cap: int
    leash: int
    ticks: int = 0
    sustained: bool = False


class SpiritBond(Thing):
    marked: int = 0
    resets: int = 0

    @property
    def favored(self) -> bool:
        return self.marked >= BOND_SEGMENTS or bool(self.resets)


class Rivalry(Thing):
    one: str
    other: str

    def __str__(self) -> str:
        return f"{self.one} against {self.other}"


class Omen(Thing):
    """A card of the Crown Spread."""

    name: str
    card: str
