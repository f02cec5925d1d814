"""Star Attunement: a night's study that adds dice to the astrologer's own Increase rolls."""

from collections.abc import Iterator
from typing import Literal

from ledger.game import Command, CommandModel, Event, State, Table, Who, argument, day_start, option
from ledger.games.harn import rolls
from ledger.games.harn.readings import dated, standing, wait_restrictions, window_end
from ledger.games.harn.records import WINDOW_DAYS, StarAttunement
from ledger.games.harn.rolls import A_LEVEL, Restriction, Target
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.trauma import BLINDNESS_DICE, BLINDNESS_RESULTS, diviner_restrictions, risk_blindness

EXTRA_DICE = {"S": 1, "CS": 2}


class StarsStudied(Event, name="harn.stars-studied"):
    who: int
    dice: int
    date: int | None = None  # of one from before the ledger
    days: int = 30

    def apply(self, state: State) -> None:
        sheet, origin = HarnSheet.of(state, self.who), dated(state, self.date)
        attunement = StarAttunement(origin=origin, until=day_start(origin.at, self.days), dice=self.dice)
        sheet.attunements = standing(state, attunement, sheet.attunements)


class Stargazing(CommandModel):
    """What Star Attunement and its odds both need to know."""

    who: Who = argument("The astrologer.")
    sky: Literal["clear", "cloudy", "overcast"] = option("Cloud is -20, and overcast prevents it.", "clear")
    mod: int = option("Any other modifier to the EML.", 0, ge=-200, le=200)

    def target(self, state: State) -> Target:
        cloud = f"{self.sky} sky", 0 if self.sky == "clear" else -20
        return rolls.target(state, HarnSheet.of(state, self.who), "Astrology", cloud, ("modifier", self.mod))

    def restrictions(self, state: State) -> Iterator[Restriction]:
        sheet, deed = HarnSheet.of(state, self.who), f"{state.name(self.who)} studied the stars"
        yield from wait_restrictions(state, "harn.attunement-limit", deed, sheet.attunements)
        yield from diviner_restrictions(state, sheet, "Star Attunement")
        if self.sky == "overcast":
            yield Restriction(
                "harn.overcast", "No stars can be studied under an overcast sky. Wait for a clearer night."
            )


class Attune(Stargazing, Command, name="harn attune"):
    """Study the night sky, for extra d10s on FP rolls.

    They count at session end and as a querent. Whatever the result, it stands for 30 days.
    """

    example = "harn attune Ylsa --sky cloudy --dice 25"
    title = "{who} attunes to the stars"
    dice = {"test": "d100 against the Astrology EML", **BLINDNESS_DICE}
    results = {"test": A_LEVEL, **BLINDNESS_RESULTS}

    def decide(self, t: Table) -> None:
        sheet, name, against = HarnSheet.of(t.state, self.who), t.state.name(self.who), self.target(t.state)
        rolls.enforce(t, self.restrictions(t.state))
        level = rolls.main_test(t, against).level
        extra = EXTRA_DICE.get(level, 0)
        t.emit(StarsStudied(who=self.who, dice=extra, days=WINDOW_DAYS))
        effect = (
            f"{name} adds {extra}d10 to Increase rolls and drops as many,"
            if extra
            else "No effect, and no new try"
        )
        t.say(f"It took an hour. {effect} until {t.state.calendar.date(window_end(t.state.now))}.")
        if level == "CF":
            risk_blindness(t, sheet)
