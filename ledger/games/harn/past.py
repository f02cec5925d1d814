"""Divination from before the ledger was kept."""

from itertools import chain
from typing import Literal

from ledger.game import Action, BadInput, Command, Table, When, Who, argument, listed, option, pick
from ledger.games.harn import rolls
from ledger.games.harn.cards import CARDS, Benefit, Card
from ledger.games.harn.incanting import Incanted
from ledger.games.harn.levels import Level, TypedLevel, index, succeeded, typed_level
from ledger.games.harn.readings import MOST_DICE, ReadingGiven, window_end
from ledger.games.harn.records import WINDOW_DAYS
from ledger.games.harn.runecasting import BONUSES, SCALES, RunesCast, ScaleName
from ledger.games.harn.sheet import HarnSheet, sheet_if_any
from ledger.games.harn.star_attunement import EXTRA_DICE, StarsStudied
from ledger.games.harn.sunsign_perception import PERSUASION, SunsignSought
from ledger.games.harn.tarot import TarotRead
from ledger.games.harn.true_forms import see_true_form

Method = Literal["astromancy", "vision", "rite", "runecast", "tarot", "attunement", "incanting", "perception"]
# What each method takes besides its date.
DETAILS: dict[Method, tuple[str, ...]] = {
    "astromancy": ("increase",),
    "vision": ("increase",),
    "rite": ("increase",),
    "runecast": ("scale", "level", "spent"),
    "tarot": ("card", "level", "raised"),
    "attunement": ("level",),
    "incanting": ("card", "level", "used"),
    "perception": ("level",),
}


class PastReading(Command, name="harn past"):
    """Enter divination from before the ledger.

    Its limits and bonuses run from its own date. It rolls no dice and changes no FP.
    """

    example = 'harn past astromancy Ylsa Bran --date "20 Peonu 720" --increase 2'
    title = "{reader}'s earlier {method}[ for {querent}]"

    method: Method = argument("The kind of divination.")
    reader: Who = argument("The diviner.")
    querent: Who | None = argument("Whom it was for or about. An attunement or incanting has nobody.", None)
    date: When = option("When it was done.")
    increase: int = option("Its whole FP increase, which later readings must beat.", 0, ge=0, le=MOST_DICE)
    card: str | None = option("The significator of a tarot or incanting.", None)
    level: TypedLevel | None = option(
        "The test's level. With cards it is by default S, or F if there is no --card.", None
    )
    raised: bool = option("The Major Arcana's one raise has been used.", False)
    used: dict[Benefit, int] = option("An incanting's benefits already used, as fatigue=2.", {})
    scale: ScaleName | None = option("A Runecasting's scale.", None)
    spent: int = option("How much of a Runecasting's bonus has been used.", 0, ge=0)

    def decide(self, t: Table) -> None:
        calendar = t.state.calendar
        if self.date > t.state.now:
            raise BadInput(
                f"{calendar.when(self.date)} is still to come: it is {calendar.when(t.state.now)}. "
                "Check the year, or move the clock first."
            )
        self._check_details()
        if self.method != "runecast":
            self._say_end(t, window_end(self.date))
        if self.method == "attunement" or self.method == "incanting":
            if self.querent not in (None, self.reader):
                raise BadInput(f"An {self.method} is for the diviner alone. Leave out the second name.")
            t.emit(self._attunement() if self.method == "attunement" else self._incanting())
        elif self.querent is None:
            raise BadInput(f"harn past {self.method} needs two names: the diviner, then the other character.")
        elif self.method == "tarot":
            t.emit(read := self._tarot(self.querent))
            seer = sheet_if_any(t.state, self.reader)
            if succeeded(read.level) and seer and not seer.knows_true_form(self.querent):
                names = {"who": t.state.name(self.reader), "other": t.state.name(self.querent)}
                t.say(
                    "A success also revealed the querent's True Form.",
                    Action("Record that", "harn true-form", names),
                )
        elif self.method == "runecast":
            self._cast_runes(t, self.querent)
        elif self.method == "perception":
            self._perceive(t, self.querent)
        else:
            t.emit(
                ReadingGiven(
                    who=self.querent,
                    reader=self.reader,
                    method=self.method,
                    increase=self.increase,
                    date=self.date,
                    days=WINDOW_DAYS,
                )
            )

    def _say_end(self, t: Table, until: int) -> None:
        runs = "runs until" if until > t.state.now else "ended on"
        t.say(f"From {t.state.calendar.when(self.date)}, it {runs} {t.state.calendar.when(until)}.")

    def _check_details(self) -> None:
        own = DETAILS[self.method]
        for detail in chain(*DETAILS.values()):
            if getattr(self, detail) and detail not in own:
                takes = listed(f"--{each}" for each in own)
                raise BadInput(f"harn past {self.method} takes {takes}. Leave out --{detail}.")

    def _level(self) -> Level:
        if self.level is None:
            raise BadInput(f"Give the level of the {self.method}'s test: --level CF, F, S or CS.")
        return typed_level(self.level)

    def _spread(self) -> tuple[Level, Card | None]:
        card = CARDS[pick(self.card, CARDS, "card")] if self.card else None
        level = typed_level(self.level or ("s" if card else "f"))
        if card and not succeeded(level):
            raise BadInput("A failed test turns up no significator. Leave out --card or --level.")
        return level, card

    def _attunement(self) -> StarsStudied:
        return StarsStudied(
            who=self.reader, dice=EXTRA_DICE.get(self._level(), 0), date=self.date, days=WINDOW_DAYS
        )

    def _incanting(self) -> Incanted:
        level, card = self._spread()
        if card is None:
            if self.used or succeeded(level):
                raise BadInput("An incanting's benefits come from its significator. Give it with --card.")
            return Incanted(who=self.reader, date=self.date, days=WINDOW_DAYS)
        for benefit, uses in self.used.items():
            if not 0 <= uses <= (most := card.benefits.get(benefit, 0)):
                raise BadInput(
                    f"{card.name} gives {benefit.title()} ×{most}, so {uses} cannot have been used."
                )
        left = {benefit: uses - self.used.get(benefit, 0) for benefit, uses in card.benefits.items()}
        return Incanted(who=self.reader, card=card.name, benefits=left, date=self.date, days=WINDOW_DAYS)

    def _tarot(self, querent: int) -> TarotRead:
        level, card = self._spread()
        if self.raised and not (card and card.meaning):
            raise BadInput("Only a --card of the Major Arcana has a raise. Leave out --raised.")
        return TarotRead(
            who=querent,
            reader=self.reader,
            level=level,
            card=card.name if card else None,
            date=self.date,
            raise_used=self.raised,
            days=WINDOW_DAYS,
        )

    def _cast_runes(self, t: Table, querent: int) -> None:
        if self.scale is None:
            raise BadInput("Give the Runecasting's --scale: close, near or distant.")
        level, reader = self._level(), HarnSheet.of(t.state, self.reader)
        if self.spent > (bonus := BONUSES.get(level, 0)):
            raise BadInput(f"That Runecasting gave +{bonus}, so {self.spent} cannot have been spent.")
        seconds = index(rolls.target(t.state, reader, "Runecraft").ml) * SCALES[self.scale].seconds_per_index
        self._say_end(t, self.date + seconds)
        left = bonus - self.spent
        t.emit(
            RunesCast(
                who=querent, reader=self.reader, level=level, bonus=left, seconds=seconds, date=self.date
            )
        )
        if bonus:
            see_true_form(t, reader, querent)

    def _perceive(self, t: Table, target: int) -> None:
        if target == self.reader:
            raise BadInput("Sunsign Perception needs someone else to talk with.")
        level = self._level()
        bonus = PERSUASION.get(level, 0)
        t.emit(
            SunsignSought(
                who=self.reader,
                target=target,
                bonus=bonus,
                unsettled=level == "CF",
                date=self.date,
                days=WINDOW_DAYS,
            )
        )
        if succeeded(level):
            see_true_form(t, HarnSheet.of(t.state, self.reader), target)
