"""Making and changing a sheet."""

from ledger.game import (
    Adjusting,
    BadInput,
    Event,
    State,
    Table,
    Who,
    argument,
    listed,
    open_sheet,
    option,
    pick,
)
from ledger.games.magic.health import mind_load
from ledger.games.magic.house_rules import MOST_DICE
from ledger.games.magic.records import SCORES, Armor, Score
from ledger.games.magic.sheet import MagicSheet


class ScoreSet(Event, name="magic.score-set"):
    who: int
    score: Score
    value: int | None = None
    maximum: int | None = None

    def apply(self, state: State) -> None:
        sheet = MagicSheet.of(state, self.who)
        if self.maximum is not None:
            sheet.maxima[self.score] = self.maximum
            sheet.scores[self.score] = min(sheet.scores[self.score], self.maximum)
        if self.value is not None:
            sheet.scores[self.score] = self.value
            sheet.maxima[self.score] = max(sheet.maxima[self.score], self.value)


class SheetSet(Event, name="magic.sheet-set"):
    who: int
    innate_md: int | None = None
    fd: int | None = None
    armor: Armor | None = None
    shield: bool | None = None
    slots: int | None = None
    gear: int | None = None
    fatigue: int | None = None
    cantrips: list[str] | None = None

    def apply(self, state: State) -> None:
        sheet = MagicSheet.of(state, self.who)
        for field, value in self.model_dump(exclude={"who"}, exclude_none=True).items():
            setattr(sheet, field, value)


_SCORE_OF = dict(zip(("hp", "strength", "dex", "wil"), SCORES, strict=True))  # by field


class SetSheet(Adjusting, name="magic sheet"):
    """Create a character's sheet, or change the values given.

    On a new sheet a score is also its own maximum. Later it sets the current value, and lifts the maximum
    only if it is higher.
    """

    example = "magic sheet Harvald --hp 4 --wil 10 --md 2 --gear 3"
    title = "{who}'s magic sheet"
    opens_sheet = True
    adjusts = (*_SCORE_OF, *(f"max_{score}" for score in SCORES), "md", "fd", "slots", "gear", "fatigue")

    who: Who = argument("The character.")
    hp: int | None = option("Hit Protection.", None, ge=0, le=999)
    strength: int | None = option("STR.", None, flag="str", ge=0, le=99)
    dex: int | None = option("DEX.", None, ge=0, le=99)
    wil: int | None = option("WIL.", None, ge=0, le=99)
    max_hp: int | None = option("Maximum HP.", None, ge=0, le=999)
    max_str: int | None = option("Maximum STR.", None, ge=0, le=99)
    max_dex: int | None = option("Maximum DEX.", None, ge=0, le=99)
    max_wil: int | None = option("Maximum WIL.", None, ge=0, le=99)
    md: int | None = option("Magic Dice from skills, without items or gains.", None, ge=0, le=99)
    fd: int | None = option("Faith Dice.", None, ge=0, le=MOST_DICE)
    armor: Armor | None = option("The armor worn.", None)
    shield: bool | None = option("Whether a shield is carried.", None)
    slots: int | None = option("Inventory slots; 10 on a new sheet.", None, ge=1, le=99)
    gear: int | None = option("Slots filled by things that are not listed as items.", None, ge=0, le=99)
    fatigue: int | None = option("Fatigue.", None, ge=0, le=99)
    cantrip: list[str] = option("An innate cantrip. Those given replace the list.", [])

    def held(self, state: State, field: str, key: str) -> int | None:
        sheet = MagicSheet.of(state, self.who)
        if field.startswith("max_"):
            return sheet.maxima[pick(field[4:], SCORES, "score")]
        return (
            sheet.scores[_SCORE_OF[field]]
            if field in _SCORE_OF
            else int(getattr(sheet, {"md": "innate_md"}.get(field, field)))
        )

    def decide(self, t: Table) -> None:
        sheet, new = open_sheet(t, MagicSheet, self.who)
        free = sheet.free_slots
        values = (self.hp, self.strength, self.dex, self.wil)
        maxima = (self.max_hp, self.max_str, self.max_dex, self.max_wil)
        assumed = []
        for score, value, maximum in zip(SCORES, values, maxima, strict=True):
            if value is None and maximum is None:
                assumed.append(f"{score.upper()} {sheet.maxima[score]}")
            else:
                self._set_score(t, score, value, maximum, new)
        if new and assumed:
            t.say(f"Not given, so taken as {listed(assumed)}.")
        rest = SheetSet(
            who=self.who,
            innate_md=self.md,
            fd=self.fd,
            armor=self.armor,
            shield=self.shield,
            slots=self.slots,
            gear=self.gear,
            fatigue=self.fatigue,
            cantrips=self.cantrip or None,
        )
        if rest != SheetSet(who=self.who):
            t.emit(rest)
        elif not new and len(assumed) == len(SCORES):
            raise BadInput(f"{t.state.name(self.who)} has a sheet. Give a value to change, such as --wil 12.")
        if sheet.free_slots < free or self.hp:
            mind_load(t, sheet)

    def _set_score(self, t: Table, score: Score, value: int | None, maximum: int | None, new: bool) -> None:
        if value is not None and maximum is not None and value > maximum:
            raise BadInput(f"{score.upper()} {value} is above its maximum of {maximum}. Change one of them.")
        if new:
            value, maximum = maximum if value is None else value, value if maximum is None else maximum
        t.emit(ScoreSet(who=self.who, score=score, value=value, maximum=maximum))
