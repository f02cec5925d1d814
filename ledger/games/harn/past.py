"""Readings from before the ledger was kept."""

from typing import Literal

from ledger.errors import BadInput
from ledger.games.harn.cards import CARDS
from ledger.games.harn.levels import TypedLevel, succeeded, typed_level
from ledger.games.harn.readings import MOST_DICE, ReadingGiven, window_end
from ledger.games.harn.tarot import TarotRead
from ledger.kernel.command import Command, When, Who, argument, option
from ledger.kernel.table import Table
from ledger.names import pick


class PastReading(Command, name="harn past"):
    """Enter a reading from before the ledger.

    It starts both limits and changes no FP.
    """

    example = 'harn past astromancy Ylsa Bran --date "20 Peonu 720" --increase 2'
    title = "{reader}'s earlier {method} for {querent}"

    method: Literal["astromancy", "vision", "rite", "tarot"] = argument("The kind of reading.")
    reader: Who = argument("The diviner.")
    querent: Who = argument("Whom it was for.")
    date: When = option("When it was given.")
    increase: int = option("Its whole FP increase, which later readings must beat.", 0, ge=0, le=MOST_DICE)
    card: str | None = option("A Tarot Reading's significator.", None)
    level: TypedLevel | None = option("A Tarot Reading's level; by default S with a card, F without.", None)

    def decide(self, t: Table) -> None:
        calendar = t.state.calendar
        if self.date > t.state.now:
            raise BadInput(
                f"{calendar.when(self.date)} is still to come: it is {calendar.when(t.state.now)}. "
                "Check the year, or move the clock first."
            )
        if self.method == "tarot":
            t.emit(self._tarot())
        elif self.card or self.level:
            raise BadInput("Only a Tarot Reading has a --card or a --level. Leave them out.")
        else:
            t.emit(
                ReadingGiven(
                    who=self.querent,
                    reader=self.reader,
                    method=self.method,
                    increase=self.increase,
                    date=self.date,
                )
            )
        until = window_end(self.date)
        limits = "run until" if until > t.state.now else "ended on"
        t.say(f"It was given on {calendar.date(self.date)}, so its limits {limits} {calendar.date(until)}.")

    def _tarot(self) -> TarotRead:
        card = self.card and pick(self.card, CARDS, "card")
        level = typed_level(self.level or ("s" if card else "f"))
        if self.increase:
            raise BadInput("A Tarot Reading increases no FP. Leave out --increase, and give its --card.")
        if card and not succeeded(level):
            raise BadInput("A failed Tarot Reading has no significator. Leave out --card or --level.")
        return TarotRead(who=self.querent, reader=self.reader, level=level, card=card, date=self.date)
