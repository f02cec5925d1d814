"""A Guardian's sheet, and the round that the whole table is in."""

from dataclasses import replace
from typing import ClassVar, Self

from ledger.game import Action, Fight, Fighter, Rounds, Sheet, State
from ledger.games.guardians.cards import OPPOSITE, Aspect
from ledger.games.guardians.deck import Deck
from ledger.games.guardians.records import (
    DISCIPLINES,
    INJURIES,
    Attribute,
    Blow,
    Bonus,
    Declaration,
    Discipline,
    Enhancement,
    Hindrance,
    Injury,
    Item,
    Move,
    SlowAction,
    Turn,
)
from ledger.games.guardians.skills import SKILLS
from ledger.games.guardians.storage import Slots, slots_for

Terms = list[tuple[str, int]]

_UNTRAINED: dict[Attribute, int] = {"evasion": 4, "resilience": 4}
_RAISED_BY: dict[Attribute, tuple[Discipline, ...]] = {
    "evasion": ("geomancer", "seer"),
    "speed": ("warrior", "magician"),
}


class GuardianSheet(Sheet):
    game: ClassVar[str] = "guardians"
    gear_field = "items"

    aspect: Aspect = "yang"
    levels: dict[Discipline, int] = dict.fromkeys(DISCIPLINES, 0)
    base: dict[Attribute, int] = {}  # where they are not an ordinary person's
    chi: dict[Aspect, int] = {"yin": 0, "yang": 0}
    deck: Deck = Deck()
    refills: dict[Aspect, int] = {}  # the chi that Yin or Yang gave as the card in play was drawn
    injuries: dict[Injury, int] = dict.fromkeys(INJURIES, 0)
    treat_by: int | None = None  # the GM's deadline for a fatal injury
    items: dict[str, Item] = {}
    moves: dict[str, Move] = {}
    enhancements: dict[str, Enhancement] = {}
    hindrances: dict[str, Hindrance] = {}
    focus: int = 0  # uses banked for the next action
    channel: int = 0
    prepared_at: int = 0
    turn: Turn = Turn()
    declarations: list[Declaration] = []  # one at most; in a list, a secret one is hidden
    slow: SlowAction | None = None
    blow: Blow | None = None

    @classmethod
    def in_declared_order(cls, state: State) -> list[Self]:
        declared = [sheet for sheet in cls.active(state) if sheet.declarations]
        return sorted(declared, key=lambda sheet: sheet.declarations[0].rank)

    @property
    def slots(self) -> Slots:
        return slots_for(self.aspect, self.levels)

    def room(self, aspect: Aspect) -> int:
        return max(0, self.slots.most(aspect, self.chi[OPPOSITE[aspect]]) - self.chi[aspect])

    @property
    def boost_limit(self) -> int:
        return sum(self.levels.values())

    @property
    def injury_penalty(self) -> int:
        return -self.injuries["minor"] - 2 * self.injuries["major"]

    @property
    def helpless(self) -> bool:
        return bool(self.injuries["incapacitating"] or self.injuries["fatal"])

    @property
    def has_acted(self) -> bool:
        return self.turn.actions_left < 1 and self.blow is None

    @property
    def intent(self) -> str:
        if self.declarations:
            return self.declarations[0].what
        return "" if self.turn.initiative is None else f"initiative {self.turn.initiative}"

    def item_bonuses(self, bonus: Bonus) -> Terms:
        """A weapon's hit and damage are left out, as they count only in attacks made with it."""
        return [
            (item.name, item.gear.bonuses[bonus])
            for item in self.items.values()
            if bonus in item.gear.bonuses
            and item.in_use
            and not (item.gear.weapon and bonus in ("hit", "damage"))
        ]

    def attribute(self, name: Attribute) -> int:
        natural = self.base.get(name, _UNTRAINED.get(name, 0))
        trained = sum(self.levels[each] for each in _RAISED_BY.get(name, ()))
        enhanced = max(
            (each.bonus for each in self.enhancements.values() if each.attribute == name), default=0
        )
        return natural + trained + enhanced + sum(value for _, value in self.item_bonuses(name))

    def words(self) -> list[str]:
        return [*SKILLS, *self.items, *self.moves]


class Battle(Rounds):
    game: ClassVar[str] = "guardians"

    def order(self, state: State) -> list[Fighter]:
        """As declared. Those who have declared nothing follow, the best initiative first."""
        declared = GuardianSheet.in_declared_order(state)
        rest = [each for each in GuardianSheet.each(state, self.present(state)) if not each.declarations]
        rest.sort(key=lambda sheet: -(sheet.turn.initiative or 0))
        return [
            self.fighter(sheet.who, sheet.intent, done=sheet.has_acted, out=sheet.helpless)
            for sheet in (*declared, *rest)
        ]

    def fight(self, state: State) -> Fight:
        fight = super().fight(state)
        names = [state.name(each.who) for each in fight.order if not each.out]
        return replace(
            fight,
            more=[Action("Draw for initiative", "guardians initiative", {"characters": names})],
            moves=[
                Action("Declare", "guardians declare"),
                Action("Attack", "guardians attack"),
                *fight.moves,
            ],
        )
