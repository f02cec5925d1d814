"""A creature. Speed, load and capacity are worked out from it, never stored."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from ledger.game import Belonging, Origin, Sheet, State
from ledger.games.kismet.afflictions import (
    Condition,
    Contact,
    Cursed,
    Immunity,
    Infection,
    Owed,
    Poisoning,
    Wound,
)
from ledger.games.kismet.cards import EffectInPlay, InitiativeCard
from ledger.games.kismet.curse_table import spellings
from ledger.games.kismet.house_rules import CAPACITY, INITIATIVE
from ledger.games.kismet.sizes import SIZES, SizeName

LAST_STAGE = 5
Air = Literal["breathing", "holding breath", "suffocating", "rescued"]
_OUT_COLD = {"Asleep", "Unconscious"}
_IMMOBILE = {"Despairing", "Paralyzed", "Restrained"}


class Item(Belonging):
    encumbrance: int
    capacity: int = 0
    count: int = 0

    @property
    def stack(self) -> str:
        return "count"


class KismetSheet(Sheet):
    game: ClassVar[str] = "kismet"
    gear_field = "items"

    size: SizeName = "1"
    base_speed: int = 0
    base_hp: int = 0
    damage: int = 0
    armor: int = 0
    skills: dict[str, int] = {}
    defenses: dict[str, int] = {}
    items: dict[str, Item] = {}
    carrying: list[int] = []
    mount: int | None = None
    vehicle: str | None = None

    exhaustion: int = 0
    intoxication: int = 0  # how many of those stages
    resists: int = 0  # attempts since the last full sleep
    sleep_due: int | None = None
    tired_since: int = 0
    rest_from: int | None = None  # the latest rest is counted up to here
    rest_until: int = 0
    must_trust_fate: bool = False
    dead: bool = False
    air: Air = "breathing"
    air_since: int = 0
    breath_rounds: int = 0

    initiative: list[InitiativeCard] = []  # one at most; in a list, a secret draw is hidden
    card_effects: list[EffectInPlay] = []
    conditions: dict[str, Condition] = {}
    wounds: dict[str, Wound] = {}
    diseases: dict[str, Infection] = {}
    exposures: dict[str, Owed] = {}
    contacts: list[Contact] = []
    poisons: dict[str, Poisoning] = {}
    curses: list[Cursed] = []
    immunities: list[Immunity] = []
    setbacks: list[Owed] = []

    @classmethod
    def if_any(cls, state: State, who: int | None) -> "KismetSheet | None":
        """For a mount, a burden or a curse's holder, whose sheet a correction may have taken away."""
        character = None if who is None else state.characters.get(who)
        return None if character is None else character.sheets.get(cls.game)

    @classmethod
    def living(cls, state: State) -> list["KismetSheet"]:
        return [sheet for sheet in cls.active(state) if not sheet.dead]

    @classmethod
    def in_turn_order(cls, state: State) -> list["KismetSheet"]:
        holders = [sheet for sheet in cls.living(state) if sheet.initiative]
        highest_first = INITIATIVE.of(state) == "high"
        return sorted(holders, key=lambda sheet: sheet.initiative[0].card, reverse=highest_first)

    def within(self, state: State, tiles: int) -> list[int]:
        """Those who stay so near, unless they are dead, retired or with another group."""
        near = {each.other for each in self.contacts if each.tiles <= tiles}
        return [sheet.who for sheet in self.living(state) if sheet.who in near] if near else []

    def secret_names(self) -> Iterator[tuple[str, Origin]]:
        """Curses too: they are kept in a list, since there may be several Tormentors."""
        yield from super().secret_names()
        for curse in self.curses:
            if curse.origin.secret:
                yield from ((name, curse.origin) for name in spellings(curse.name))

    @property
    def max_hp(self) -> int:
        return self.base_hp + 5 * SIZES[self.size].above_one

    @property
    def hp(self) -> int:
        return max(0, self.max_hp - self.damage)

    @property
    def resist_dl(self) -> int:
        return 7 + 2 * self.resists

    def capacity(self, state: State) -> int:
        size = SIZES[self.size]
        bags = sum(item.capacity * item.count for item in self.items.values())
        return size.capacity + size.above_one * CAPACITY.of(state) + bags

    def load(self, state: State, bearers: tuple[int, ...] = ()) -> int:
        load = sum(item.encumbrance * item.count for item in self.items.values())
        load += sum(curse.guilt(state) for curse in self.curses)
        for who in self.carrying:
            if who not in bearers and (carried := self.if_any(state, who)):
                load += SIZES[carried.size].weight + carried.load(state, (*bearers, self.who))
        return load

    def own_conditions(self) -> list[Condition]:
        """Those that run by themselves, and those that last as long as a wound, poison or curse."""
        held = [(wound, wound.condition, wound.name, None) for wound in self.wounds.values()]
        locked = [(curse, curse.condition, curse.title, None) for curse in self.curses]
        poisoned = [(poison, "Poisoned", poison.name, poison.until) for poison in self.poisons.values()]
        return [*self.conditions.values()] + [
            Condition(origin=cause.origin, name=name, source=source, until=until)
            for cause, name, source, until in (*held, *locked, *poisoned)
            if name
        ]

    def all_conditions(self, state: State) -> list[Condition]:
        conditions = self.own_conditions()
        for curse in self.curses:
            if holder := self.if_any(state, curse.holder):
                shared = holder.own_conditions()
                conditions += [each.model_copy(update={"source": curse.title}) for each in shared]
        return conditions

    def status(self, state: State) -> str:
        if self.dead:
            return "dead"
        if self.must_trust_fate:
            return "must Trust Fate"
        out = self.exhaustion == LAST_STAGE or self.air in ("suffocating", "rescued")
        if out or any(each.name in _OUT_COLD for each in self.all_conditions(state)):
            return "unconscious"
        return "conscious"

    def hindrance(self, state: State) -> str | None:
        """Why the creature can take no action at all."""
        if self.status(state) != "conscious":
            return "unconscious"
        if any(curse.name == "Gazer" for curse in self.curses):
            return "held by the Gazer's Curse"
        return "despairing" if any(each.name == "Despairing" for each in self.all_conditions(state)) else None

    def speed(self, state: State) -> int:
        conditions = self.all_conditions(state)
        held = any(each.name in _IMMOBILE and not each.half_speed for each in conditions)
        if held or self.status(state) != "conscious" or self.load(state) > self.capacity(state):
            return 0
        speed = max(0, self.base_speed - self.exhaustion)
        return speed // 2 if self.slowed_by_card or any(each.half_speed for each in conditions) else speed

    @property
    def slowed_by_card(self) -> bool:
        return any(effect.half_speed for effect in self.card_effects)
