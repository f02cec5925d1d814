"""A Hârn character's sheet, and what the table keeps in common."""

from typing import Literal

from ledger.game import Action, BadInput, Sheet, State, TableState, track
from ledger.games.harn import skills
from ledger.games.harn.levels import index, rank
from ledger.games.harn.records import (
    Acquaintance,
    Blindness,
    Engraving,
    FateModifier,
    Incanting,
    Injury,
    Method,
    Perception,
    Pool,
    Reading,
    RecentTest,
    Runecasting,
    RuneObject,
    StarAttunement,
    TarotReading,
    Unformulated,
)
from ledger.games.harn.runes import Culture

Fatigue = Literal["windedness", "weariness", "weakness"]
WEAKNESS_PER_SHOCK = 5


class Unrecorded(BadInput):
    """A rule needs something that the sheet does not give."""


class HarnSheet(Sheet):
    game = "harn"

    sunsign: list[str] = []  # two signs for a cusp
    born: int | None = None
    culture: Culture | None = None
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    fee: int = 0  # for a reading
    tests: dict[str, list[RecentTest]] = {}

    fp: int = track("FP")
    pools: dict[str, Pool] = {}
    modifiers: dict[str, FateModifier] = {}
    starting_rune_fp: int = 0

    fatigue: dict[Fatigue, int] = {"windedness": 0, "weariness": 0, "weakness": 0}
    aural_shock: int = 0
    next_shock_test: int = 0
    psyche_stress: int = 0
    blindness: Blindness | None = None
    injuries: dict[str, Injury] = {}

    concealed: bool = False
    true_forms: list[Acquaintance] = []
    unsettled: list[Acquaintance] = []
    perceptions: list[Perception] = []

    readings: list[Reading] = []
    unformulated: list[Unformulated] = []
    runecastings: list[Runecasting] = []
    tarot_readings: list[TarotReading] = []
    # At most one of each, in lists so that they lapse.
    attunements: list[StarAttunement] = []
    incantings: list[Incanting] = []

    def known_ml(self, ability: str) -> int | None:
        if ability in skills.ATTRIBUTES.values():
            return 5 * self.score(ability)
        for name in (ability, skills.family(ability), skills.governing_skill(ability)):
            if name in self.skills:
                return self.skills[name]
        return None

    def ml(self, state: State, ability: str) -> int:
        if (ml := self.known_ml(ability)) is not None:
            return ml
        who = state.name(self.who)
        raise Unrecorded(f"{who} has no {ability} ML.").offering(
            Action("Give it", "harn sheet", {"who": who, "skill": {ability: "ML"}})
        )

    def score(self, attribute: str) -> int:
        return self.attributes.get(attribute, skills.AVERAGE_SCORE)

    def signs(self, state: State) -> list[str]:
        if not self.sunsign:
            who = state.name(self.who)
            raise Unrecorded(f"{who} has no sunsign.").offering(
                Action("Give it", "harn sheet", {"who": who, "sunsign": "SIGN"})
            )
        return self.sunsign

    @property
    def total_fatigue(self) -> int:
        return sum(self.fatigue.values()) + WEAKNESS_PER_SHOCK * self.aural_shock

    @property
    def fate_attunement(self) -> int:
        return max(index(self.skills.get(skill, 0)) for skill in skills.DIVINATIONS)

    @property
    def extra_dice(self) -> int:
        return sum(each.dice for each in self.attunements)

    @property
    def runecasting(self) -> Runecasting | None:
        """The one that counts: the best, and the first among equals."""
        return max(self.runecastings, key=lambda each: rank(each.level), default=None)

    @property
    def tarot(self) -> TarotReading | None:
        """The one that counts: the best, then the higher roll, then the earlier."""
        return max(self.tarot_readings, key=lambda each: (rank(each.level), each.roll), default=None)

    def reading_by(self, reader: int, method: Method) -> Reading | None:
        """The latest, from which the reader's limit runs."""
        theirs = [each for each in self.readings if each.reader == reader and each.method == method]
        return max(theirs, key=lambda each: each.until, default=None)

    def increase_to_beat(self, moment: int) -> int:
        return max((each.increase for each in self.readings if each.until > moment), default=0)

    def knows_true_form(self, other: int) -> bool:
        return other == self.who or any(each.other == other for each in self.true_forms)

    def unsettles(self, other: int) -> bool:
        return any(each.other == other for each in self.unsettled)

    def persuasion(self, other: int) -> int:
        bonus = sum(each.bonus for each in self.perceptions if each.target == other)
        return bonus - 10 if self.unsettles(other) else bonus


class HarnTable(TableState):
    game = "harn"
    per_group = ("month_settled",)

    groups: dict[str, skills.Group] = {}  # of the skills that the campaign has added
    rune_objects: dict[str, RuneObject] = {}
    engravings: dict[str, Engraving] = {}
    month_settled: int | None = None  # the latest month whose Increase rolls were made, under that house rule


def sheet_if_any(state: State, who: int | None) -> HarnSheet | None:
    sheet: HarnSheet | None = None if who is None else state.character(who).sheets.get("harn")
    return sheet


def ability_named(state: State, sheet: HarnSheet, text: str) -> str:
    return skills.ability_named(text, [*sheet.skills, *sheet.tests, *HarnTable.of(state).groups])
