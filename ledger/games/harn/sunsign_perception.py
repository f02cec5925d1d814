"""Sunsign Perception: fathoming someone in conversation, the better to persuade them."""

from ledger.game import BadInput, Command, Event, State, Table, Who, argument, day_start, option
from ledger.games.harn import rolls
from ledger.games.harn.communication import LanguageOptions
from ledger.games.harn.levels import succeeded
from ledger.games.harn.readings import dated, standing, wait_restrictions, window_end
from ledger.games.harn.records import WINDOW_DAYS, Acquaintance, Perception
from ledger.games.harn.rolls import A_LEVEL
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.trauma import diviner_restrictions
from ledger.games.harn.true_forms import concealment_restrictions, see_true_form

PERSUASION = {"S": 5, "CS": 10}


class SunsignSought(Event, name="harn.sunsign-sought"):
    who: int
    target: int
    bonus: int = 0
    unsettled: bool = False
    date: int | None = None  # of one from before the ledger
    days: int = 30

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        state.character(self.target)
        origin = dated(state, self.date)
        perception = Perception(
            origin=origin, until=day_start(origin.at, self.days), target=self.target, bonus=self.bonus
        )
        sheet.perceptions = [
            *(each for each in sheet.perceptions if each.target != self.target),
            *standing(state, perception, (each for each in sheet.perceptions if each.target == self.target)),
        ]
        if self.unsettled and not sheet.unsettles(self.target):
            sheet.unsettled.append(Acquaintance(origin=state.origin, other=self.target))


class Persuaded(Event, name="harn.persuaded"):
    who: int
    target: int

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        sheet.unsettled = [each for each in sheet.unsettled if each.other != self.target]


class Perceive(LanguageOptions, Command, name="harn perceive"):
    """Fathom someone's sunsign and True Form in talk.

    The result stands for 30 days. `harn test --persuade` applies its bonus or penalty.
    """

    example = "harn perceive Ylsa Baron --brief --dice 42"
    title = "{who} tries to fathom {target}'s sunsign"
    dice = {"test": "d100 against the Astrology EML"}
    results = {"test": A_LEVEL}

    who: Who = argument("The astrologer.")
    target: Who = argument("Whom they talk with, who needs no sheet.")
    brief: bool = option("They talk for one minute, not ten (-20).", False)

    def decide(self, t: Table) -> None:
        if self.who == self.target:
            raise BadInput("Sunsign Perception needs someone else to talk with.")
        state, sheet = t.state, HarnSheet.of(t.state, self.who)
        name, other = state.name(self.who), state.character(self.target)
        theirs: HarnSheet | None = other.sheets.get("harn")
        terms = [
            ("one minute", -20 if self.brief else 0),
            *self.communication(state, self.who, self.target),
            ("modifier", self.mod),
        ]
        against = rolls.target(state, sheet, "Astrology", *terms)
        earlier = [each for each in sheet.perceptions if each.target == self.target]
        rolls.enforce(
            t, wait_restrictions(state, "harn.perception-limit", f"{name} studied {other.name}", earlier)
        )
        rolls.enforce(t, diviner_restrictions(state, sheet, "Sunsign Perception"))
        rolls.enforce(t, self.language_bars(state, self.who, self.target))
        if theirs:
            rolls.enforce(t, concealment_restrictions(state, theirs, "Sunsign Perception"))

        level = rolls.main_test(t, against).level
        bonus, until = PERSUASION.get(level, 0), state.calendar.date(window_end(state.now))
        t.emit(
            SunsignSought(
                who=self.who, target=self.target, bonus=bonus, unsettled=level == "CF", days=WINDOW_DAYS
            )
        )
        if succeeded(level):
            sign = f" ({'-'.join(theirs.sunsign)})" if theirs and theirs.sunsign else ""
            traits = " and its personality traits" if level == "CS" else ""
            t.say(f"{name} fathoms {other.name}'s sunsign{sign}{traits}: +{bonus} to persuade until {until}.")
            see_true_form(t, sheet, self.target)
        else:
            t.say(f"No effect, and no new try until {until}.")
        if level == "CF":
            t.warn(f"{other.name} is unsettled: {name} has -10 to persuade them until an attempt succeeds.")


class Persuade(Command, name="harn persuaded"):
    """End an unsettled target's -10 without a test."""

    example = "harn persuaded Ylsa Baron"
    title = "{who} has persuaded {target}"

    who: Who = argument("The astrologer.")
    target: Who = argument("Who was unsettled.")

    def decide(self, t: Table) -> None:
        if not HarnSheet.of(t.state, self.who).unsettles(self.target):
            raise BadInput(f"{t.state.name(self.who)} has not unsettled {t.state.name(self.target)}.")
        t.emit(Persuaded(who=self.who, target=self.target))
