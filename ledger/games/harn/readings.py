"""What all readings share: the reader's limit and the querent's."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ledger.game import (
    BadInput,
    Event,
    Origin,
    State,
    Table,
    Who,
    argument,
    day_start,
    faces,
    sum_text,
    too_soon,
)
from ledger.games.harn.communication import LanguageOptions
from ledger.games.harn.fate_points import beats, change_fp
from ledger.games.harn.fees import Paid
from ledger.games.harn.records import WINDOW_DAYS, Consultation, Method, Reading, Window
from ledger.games.harn.rolls import Restriction, Term
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.trauma import concentration_restrictions, diviner_restrictions
from ledger.games.harn.true_forms import concealment_restrictions

MOST_DICE = 5
PAY_ANYWAY = {"pay": "yes or no: whether to pay for a reading that can add no FP; by default yes"}

W = TypeVar("W", bound=Window)


class ReadingGiven(Event, name="harn.reading-given"):
    who: int
    reader: int
    method: Method
    increase: int = 0
    date: int | None = None  # of a reading from before the ledger
    days: int = 30

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        state.character(self.reader)
        origin = dated(state, self.date)
        if (until := day_start(origin.at, self.days)) > state.now:
            reading = Reading(
                origin=origin, until=until, reader=self.reader, querent=self.who, method=self.method
            )
            sheet.readings.append(reading)
            note_increase(sheet, reading, self.increase)


def dated(state: State, date: int | None) -> Origin:
    return state.origin if date is None else state.origin._replace(at=date)


def window_end(moment: int) -> int:
    """Thirty-day rules count dates: what happens on day D is over as D+30 begins."""
    return day_start(moment, WINDOW_DAYS)


def standing(state: State, new: W, earlier: Iterable[W]) -> list[W]:
    """The latest attempt, if it still runs. One from before the ledger may be entered out of order."""
    latest = max([new, *earlier], key=lambda each: each.until)
    return [latest] if latest.until > state.now else []


def note_increase(sheet: HarnSheet, reading: Reading, increase: int) -> None:
    reading.increase = increase
    for other in sheet.readings:
        if other.deferred:
            other.deferred.to_beat = max(other.deferred.to_beat, increase)


def warn_if_idle(t: Table, querent: HarnSheet, fee: int | None, deferred: bool = False) -> None:
    """Before the dice and the fee. A deferred reading meets the FP of a later day."""
    if not fp_added(MOST_DICE, to_beat := querent.increase_to_beat(t.state.now)):
        why = f"no reading can beat the earlier increase of {to_beat}"
    elif not (deferred or beats(10, querent.fp)):
        why = f"no d10 can beat {querent.fp} FP"
    else:
        return
    warning = f"This can add no FP for {t.state.name(querent.who)}: {why}."
    if fee:
        question = f"{warning} Pay {sum_text(t.state, fee)} all the same?"
        if t.choose("pay", ["yes", "no"], "yes", question) == "no":
            raise BadInput(f"{warning} Nothing was paid or recorded.")
    t.warn(warning)


def fp_added(increase: int, to_beat: int) -> int:
    """The querent limit."""
    return max(0, increase - to_beat)


def wait_restrictions(state: State, rule: str, deed: str, uses: Iterable[Window]) -> Iterator[Restriction]:
    if message := too_soon(state, deed, uses, WINDOW_DAYS):
        yield Restriction(rule, message)


class Consulting(LanguageOptions):
    """A reader and a querent, who may be the same character."""

    reader: Who = argument("The diviner.")
    querent: Who = argument("Whom the reading is for.")

    def sheets(self, state: State) -> tuple[HarnSheet, HarnSheet]:
        return HarnSheet.of(state, self.reader), HarnSheet.of(state, self.querent)

    def spoken(self, state: State) -> list[Term]:
        return self.communication(state, self.reader, self.querent)

    def reading_restrictions(
        self, state: State, ability: str, earlier: Iterable[Consultation], reader_revealed: bool = True
    ) -> Iterator[Restriction]:
        reader, querent = self.sheets(state)
        deed = f"{state.name(self.reader)} read for {state.name(self.querent)}"
        yield from wait_restrictions(
            state, "harn.reader-limit", deed, (each for each in earlier if each.reader == self.reader)
        )
        yield from diviner_restrictions(state, reader, ability)
        if reader_revealed:
            yield from concealment_restrictions(state, reader, ability)
        yield from concealment_restrictions(state, querent, ability)
        if querent is not reader:
            yield from concentration_restrictions(state, querent, ability)
        yield from self.language_bars(state, self.reader, self.querent)


class PaidReading(Consulting, Paid):
    def take_fee(self, t: Table, usual: int) -> None:
        paid = self.take_fees(t, self.reader, [self.querent])
        if paid is None and self.reader != self.querent:
            t.say(f"A professional may charge {usual}d, or {usual // 3}d per star rating.")
        t.report(fee=usual if paid is None else paid)


def roll_fp_dice(t: Table, querent: HarnSheet, label: str, count: int, extra: int = 0) -> int:
    """A reading's whole increase: how many of its d10 beat the querent's FP."""
    name = t.state.name(querent.who)
    if not count:
        return 0
    if t.state.character(querent.who).npc:
        t.say(f"{name} is an NPC, so no FP dice are rolled.")
        return 0
    dice = t.roll(label, count + extra, 10)
    dropped, kept = sorted(dice)[:extra], sorted(dice)[extra:]
    increase = sum(beats(face, querent.fp) for face in kept)
    attuned = f" (Star Attunement drops {faces(dropped)})" if extra else ""
    t.say(
        f"{len(dice)}d10 against {name}'s {querent.fp} FP: {faces(dice)}{attuned}. An increase of {increase}."
    )
    return increase


def given_increase(t: Table, querent: HarnSheet, label: str) -> int | None:
    """The increase from the GM's notes, if they give it without its dice."""
    return t.result_number(label, 0, 0 if t.state.character(querent.who).npc else MOST_DICE)


def add_increase(t: Table, querent: HarnSheet, increase: int, to_beat: int) -> int:
    added = fp_added(increase, to_beat)
    if increase and to_beat:
        t.say(f"Querent limit: {increase} against an earlier increase of {to_beat} adds {added} FP.")
    change_fp(t, querent.who, added)
    return added
