"""Tarot Reading: a significator that helps Fate Rolls in its skill groups for 30 days."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from ledger.game import Command, Event, State, Table, day_start
from ledger.games.harn import rolls
from ledger.games.harn.cards import CARDS, Card, card_at
from ledger.games.harn.levels import Level, succeeded
from ledger.games.harn.readings import Consulting, PaidReading, dated, window_end
from ledger.games.harn.records import WINDOW_DAYS, TarotReading
from ledger.games.harn.rolls import A_LEVEL, Outcome, Restriction, Target
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.trauma import BLINDNESS_DICE, BLINDNESS_RESULTS, risk_blindness
from ledger.games.harn.true_forms import see_true_form

FEE_PENCE = 90


class TarotRead(Event, name="harn.tarot-read"):
    who: int
    reader: int
    level: Level
    roll: int = 0
    card: str | None = None
    date: int | None = None  # of a reading from before the ledger
    raise_used: bool = False
    days: int = 30

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        state.character(self.reader)
        origin = dated(state, self.date)
        if (until := day_start(origin.at, self.days)) > state.now:
            sheet.tarot_readings.append(
                TarotReading(
                    origin=origin,
                    until=until,
                    reader=self.reader,
                    querent=self.who,
                    level=self.level,
                    roll=self.roll,
                    card=self.card,
                    raise_used=self.raise_used,
                )
            )
            sheet.tarot_readings.sort(key=lambda each: each.origin.at)


class RaiseUsed(Event, name="harn.raise-used"):
    """That of the best reading, then the higher roll, then the earlier."""

    ranks: ClassVar[dict[Level, int]] = {"CF": 0, "F": 1, "S": 2, "CS": 3}

    who: int

    def apply(self, state: State) -> None:
        if held := HarnSheet.of(state, self.who).tarot_readings:
            max(held, key=lambda each: (self.ranks[each.level], each.roll)).raise_used = True


class Spread(Command):
    """A Tarotry test that may turn up a significator."""

    dice = {
        "test": "d100 against the Tarotry EML",
        "d12": "the significator's suit or group; two on a CS",
        "d6": "its rank or card; two on a CS",
        **BLINDNESS_DICE,
    }
    results = {
        "test": A_LEVEL,
        "card": "the significator's name; enough by itself, as an S",
        **BLINDNESS_RESULTS,
    }
    choices = {"card": "1 or 2: which significator to keep on a CS"}

    def lay(self, t: Table, against: Target, worth: Callable[[Card], str]) -> tuple[Outcome, Card | None]:
        outcome = rolls.known_test(t, "test", against)
        if outcome is None and (named := t.result("card", list(CARDS))):
            t.say("Only the card is given, so the test counts as S.")
            t.report(eml=against.eml, level="S")
            return Outcome("S", None), CARDS[named]
        outcome = outcome or rolls.make_test(t, "test", against)
        t.report(eml=against.eml, level=outcome.level)
        return outcome, self._significator(t, outcome.level, worth)

    @staticmethod
    def _significator(t: Table, level: Level, worth: Callable[[Card], str]) -> Card | None:
        if not succeeded(level):
            return None
        if named := t.result("card", list(CARDS)):
            return CARDS[named]
        count = 2 if level == "CS" else 1
        drawn = [
            card_at(*dice) for dice in zip(t.roll("d12", count, 12), t.roll("d6", count, 6), strict=True)
        ]
        if count == 1:
            return drawn[0]
        cards = {str(place): f"{card.name}: {worth(card)}" for place, card in enumerate(drawn, 1)}
        offer = " or ".join(f"({place}) {card}" for place, card in cards.items())
        t.say(f"A choice of {offer}.")
        kept = drawn[int(t.choose("card", cards, "1", f"Keep {offer}?")) - 1]
        if t.events[-1].stored_fields().get("source") == "ledger":
            t.warn(
                f"There was a choice, and the ledger kept {kept.name}. --choose card=2 keeps {drawn[1].name}."
            )
        return kept


class CardReading(Consulting):
    """What a Tarot Reading and its odds both need to know."""

    def restrictions(self, state: State) -> Iterator[Restriction]:
        return self.reading_restrictions(
            state, "a Tarot Reading", HarnSheet.of(state, self.querent).tarot_readings
        )

    def target(self, state: State) -> Target:
        reader = HarnSheet.of(state, self.reader)
        return rolls.target(state, reader, "Tarotry", *self.spoken(state), ("modifier", self.mod))


class ReadTarot(CardReading, PaidReading, Spread, name="harn tarot"):
    """Read the tarot, for 30 days' bonus to some Fate Rolls.

    The same pair must then wait 30 days. Of several readings in that time, only the best counts.
    """

    example = 'harn tarot Maude Bran --dice "test=33 d12=4 d6=3"'
    title = "{reader} reads the tarot for {querent}"

    def decide(self, t: Table) -> None:
        (reader, querent), against = self.sheets(t.state), self.target(t.state)
        rolls.enforce(t, self.restrictions(t.state))
        (level, roll), card = self.lay(t, against, lambda card: card.bonus_text)
        name = card.name if card else None
        t.emit(
            TarotRead(
                who=self.querent, reader=self.reader, level=level, roll=roll or 0, card=name, days=WINDOW_DAYS
            )
        )
        t.report(card=name)
        if card is None:
            t.say("The future is cloudy.")
        else:
            lift = f", and one raise for a task of {card.meaning}" if card.meaning else ""
            t.say(f"{card.name}: {card.bonus_text} to Fate Rolls{lift}.")
            if (best := querent.tarot) and best is not querent.tarot_readings[-1]:
                t.say(f"It does not count while the {best.describe(t.state)} (#{best.origin.entry}) runs.")
            see_true_form(t, reader, self.querent)
        if level == "CF":
            risk_blindness(t, reader)
        self.take_fee(t, FEE_PENCE)
        t.say(f"The reading took an hour, and stands until {t.state.calendar.date(window_end(t.state.now))}.")
