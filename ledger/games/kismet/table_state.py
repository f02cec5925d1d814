"""What the whole table keeps: encounters, journeys, objects, the deck and the GM's own tables."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, Literal, Self

from ledger.game import Action, Fight, Fighter, Origin, Record, Rounds, State, Thing, ThingOwner
from ledger.games.kismet.cards import CARDS, TABLES, Effect, EffectInPlay, printed_rows
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.skills import GROUP_OF

PARTY = "party"
Favor = Literal["favorable", "neutral", "unfavorable"]
UsualSetback = Literal["exhausted", "blind", "frightened", "paralyzed", "poisoned", "unconscious", "later"]


class Side(Thing):
    members: list[int] = []
    successes: int = 0
    fails: list[int] = []  # who caused each
    pending: int = 0  # on the side's next Skill Roll
    lost: int = 0  # successes that Recovery can restore
    extra: int = 0  # successes from Surprisingly Effective


class Terms(Record):
    """What is settled as an Adventure Encounter starts."""

    tier: int
    dl: int
    successes: int
    fails: int
    favor: dict[str, Favor] = {}  # by skill, or by group of skills
    social: bool = False
    hidden: bool = False
    setback: UsualSetback = "exhausted"
    circumstances: list[str] = []
    countdown: str | None = None

    def favor_of(self, skill: str) -> Favor:
        return self.favor.get(skill) or self.favor.get(GROUP_OF.get(skill, ""), "neutral")


class Encounter(Thing, ThingOwner):
    name: str
    terms: Terms
    sides: dict[str, Side] = {}
    round: int = 1
    outcome: str = "open"

    @property
    def party(self) -> Side:
        return self.sides.get(PARTY) or Side(origin=self.origin)

    @property
    def members(self) -> list[int]:
        return [who for side in self.sides.values() for who in side.members]

    @property
    def circumstances(self) -> list[str]:
        return self.terms.circumstances

    @property
    def contenders(self) -> list[int]:
        """The members of the sides that are not out."""
        sides = (side for side in self.sides.values() if len(side.fails) < self.terms.fails)
        return [who for side in sides for who in side.members]

    def faction_of(self, who: int) -> str | None:
        return next((name for name, side in self.sides.items() if who in side.members), None)


class Landmark(Thing):
    paces: int  # away


class Journey(Thing, ThingOwner):
    name: str
    members: list[int] = []
    miles: int | None = None
    circumstances: list[str] = []
    half_miles_done: int = 0
    seconds: int = 0
    landmarks: dict[str, Landmark] = {}
    outcome: str = "open"


class Object(Thing):
    name: str
    max_ht: int
    ht: int
    speed: int | None = None  # vehicles only
    seats: int | None = None


class Poison(Thing):
    name: str
    lth: int
    effect: str = ""
    seconds: int | None = None
    damage: int = 0


class KismetTable(Rounds):
    game: ClassVar[str] = "kismet"

    # A finished encounter or journey stays on view until the next one starts.
    encounters: dict[str, Encounter] = {}
    journeys: dict[str, Journey] = {}
    objects: dict[str, Object] = {}
    poisons: dict[str, Poison] = {}
    discards: list[int] = []
    tables: dict[str, dict[int, EffectInPlay]] = {}

    def table(self, name: str) -> dict[int, Effect]:
        entered = self.tables.get(name, {})
        return printed_rows(name) | {
            card: Effect(**row.model_dump(exclude={"origin"})) for card, row in entered.items()
        }

    def secret_names(self) -> Iterator[tuple[str, Origin]]:
        """A table of the GM's own is as secret as its first row."""
        yield from super().secret_names()
        for name, rows in self.tables.items():
            if name not in TABLES and rows and (first := next(iter(rows.values())).origin).secret:
                yield name, first

    def without_secrets(self) -> Self:
        public = super().without_secrets()
        public.tables = {name: rows for name, rows in public.tables.items() if rows}
        return public

    def order(self, state: State) -> list[Fighter]:
        return [
            self.fighter(sheet.who, CARDS[sheet.initiative[0].card], out=bool(sheet.hindrance(state)))
            for sheet in KismetSheet.in_turn_order(state)
        ]

    def in_turns(self, state: State) -> Encounter | None:
        """The open encounter for which Initiative has been drawn, unless a fight has broken out in it."""
        holders = {sheet.who for sheet in KismetSheet.in_turn_order(state)}
        drawn = (each for each in reversed(self.encounters.values()) if holders.intersection(each.members))
        return None if self.round else next((each for each in drawn if each.outcome == "open"), None)

    def fight(self, state: State) -> Fight:
        party = [state.name(sheet.who) for sheet in KismetSheet.party(state) if not sheet.dead]
        begin = Action("Begin a fight", "kismet initiative", {"characters": party, "fight": True})
        if encounter := self.in_turns(state):
            order = [each for each in self.order(state) if each.who in encounter.contenders]
            named = {"encounter": encounter.name}
            end = Action("End the encounter", "kismet encounter end", named)
            moves = [Action("Roll a skill", "kismet encounter roll", named)]
            return Fight(encounter.name, encounter.round, order, begin, end, moves=moves)
        fight = super().fight(state)
        return replace(
            fight,
            title="Fight",
            begin=begin,
            end=Action("End the fight", "kismet fight end", at_once=True),
            more=[Action("Someone joins", "kismet initiative")],
            moves=[Action("Take damage", "kismet damage"), Action("Defend", "kismet defense"), *fight.moves],
        )
