"""The daily prayer, and Exaltation."""

from collections.abc import Iterator
from typing import Literal, get_args

from ledger.game import HOUR, Command, Due, Event, State, Table, Who, argument, day_start, lists_due, option
from ledger.games.magic.faith import devotee
from ledger.games.magic.health import alive, hindrance, regain
from ledger.games.magic.house_rules import SUNRISE, SUNSET
from ledger.games.magic.records import Exaltation
from ledger.games.magic.sheet import MagicSheet

Answer = Literal["displeasure", "silence", "approval", "blessing", "exaltation"]
ANSWERS: dict[int, Answer] = {9: "exaltation", 6: "blessing", 4: "approval", 2: "silence", 1: "displeasure"}
WIL_DIE = {"silence": (2, 0), "approval": (4, 1)}  # its sides, and what is added


class Prayed(Event, name="magic.prayed"):
    who: int
    late: bool = False  # after midnight, for the day before

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).last_prayer = day_start(state.now) - 1 if self.late else state.now


class Exalted(Event, name="magic.exalted"):
    who: int
    days: int = 1  # from today

    def apply(self, state: State) -> None:
        sheet, day = MagicSheet.of(state, self.who), day_start(state.now, self.days)
        if not sheet.is_exalted(day):
            sheet.exaltations.append(Exaltation(origin=state.origin, day=day, until=day_start(day, 1)))


def answer_to(total: int) -> Answer:
    return next(answer for lowest, answer in ANSWERS.items() if total >= lowest)


def has_prayed(sheet: MagicSheet, now: int) -> bool:
    return sheet.last_prayer is not None and day_start(sheet.last_prayer) >= day_start(now)


def is_late(state: State) -> bool:
    """A day ends when one goes to sleep. Midnight itself is where a table that keeps no hours stands."""
    return 0 < state.now - day_start(state.now) < SUNRISE.of(state) * HOUR


class Pray(Command, name="magic pray"):
    """Offer the day's one prayer, to regain WIL.

    One that is offered between midnight and sunrise belongs to the day before.
    """

    example = "magic pray Maren --piety 2"
    title = "{who} prays"
    dice = {
        "prayer": "d6 for the answer to the prayer",
        "wil": "the WIL regained: d2 after silence, or d4 after approval",
    }
    results = {"prayer": "displeasure, silence, approval, blessing or exaltation", "wil": "the WIL regained"}

    who: Who = argument("The devotee.")
    piety: int = option("The Warden's bonus for the day's service, 0 to 3.", 0, ge=0, le=3)
    even_if_deprived: bool = option("Let it restore WIL to someone who is Deprived.", False)

    def decide(self, t: Table) -> None:
        alive(t, self.who)
        sheet, state = devotee(t, self.who), t.state
        late = is_late(state)
        day = day_start(state.now, -late)
        tomorrow = state.calendar.date(day_start(day, 1))
        if has_prayed(sheet, day):
            again = f"on {state.calendar.date(day_start(state.now, 1))}"
            again = again if has_prayed(sheet, state.now) else "after sunrise"
            t.refuse("magic.one-prayer", f"{state.name(self.who)} has prayed today, and may again {again}.")
        answer: Answer | None = t.result("prayer", get_args(Answer))
        if answer is None:
            die = t.die("prayer", 6)
            answer = answer_to(die + self.piety)
            t.say(f"Rolled {die}, piety +{self.piety}: {die + self.piety}.")
        t.report(outcome=answer)
        t.emit(Prayed(who=self.who, late=late))
        regain(t, sheet, "wil", self._wil(t, sheet, answer), self.even_if_deprived)
        if answer == "exaltation":
            t.say(f"Every miracle on {tomorrow} has a free FD.")
            t.emit(Exalted(who=self.who, days=0 if late else 1))

    def _wil(self, t: Table, sheet: MagicSheet, answer: Answer) -> int:
        if answer not in WIL_DIE:
            t.say(f"{answer.capitalize()}: {'no' if answer == 'displeasure' else 'all'} WIL.")
            return 0 if answer == "displeasure" else sheet.lost("wil")
        sides, plus = WIL_DIE[answer]
        heading = f"{answer.capitalize()}: 1d{sides}{f'+{plus}' if plus else ''} WIL"
        points = t.result_number("wil", 1 + plus, sides + plus)
        if points is None:
            matters = sheet.lost("wil") and not hindrance(sheet, "wil", self.even_if_deprived)
            if not (rolled := t.roll("wil", 1, sides) if matters else t.roll_if_known("wil", 1, sides)):
                t.say(f"{heading}, which could change nothing.")
                return sheet.lost("wil")  # so that `regain` says what is in the way
            points = rolled[0] + plus
        t.say(f"{heading}, which comes to {points}.")
        return points


@lists_due
def prayers(state: State) -> Iterator[Due]:
    """Only a reminder, since the piety bonus is the Warden's to judge."""
    for sheet in MagicSheet.living(state):
        if sheet.higher_power and sheet.lost("wil") and not has_prayed(sheet, state.now):
            yield Due(day_start(state.now) + SUNSET.of(state) * HOUR, "The day's prayer", sheet.who)
