"""Catching a disease, passing it on, and the Infection Roll that it brings each day."""

from collections.abc import Iterator
from typing import Self

from ledger.game import (
    DAY,
    HOUR,
    BadInput,
    Command,
    Creation,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    day_start,
    from_now,
    lists_due,
    option,
)
from ledger.games.kismet.afflictions import Infection, Owed
from ledger.games.kismet.cards import CARDS, read_card
from ledger.games.kismet.creatures import living
from ledger.games.kismet.disease_table import BY_CARD, DISEASES, disease_called
from ledger.games.kismet.exhaustion import overdue
from ledger.games.kismet.house_rules import INFECTION_TIME
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.symptoms import end_symptoms, infection_of, suffer
from ledger.games.kismet.tiers import difficulty

DAWN = 6 * HOUR


class TimesRoll(Event):
    """An event that sets when the next Infection Roll falls due."""

    dawn: int = 21_600  # seconds into the day
    usual_time: str = "24h"  # where the table has set no house rule

    def roll_after(self, state: State, moment: int) -> int:
        if state.house_rules.get(INFECTION_TIME.key, self.usual_time) == "dawn":
            return day_start(moment - self.dawn, 1) + self.dawn
        return moment + DAY


class DiseaseCaught(Creation, TimesRoll, name="kismet.disease-caught"):
    """A worse strain replaces a milder one, and keeps its timer."""

    who: int
    lth: int
    symptoms: bool = True

    def apply(self, state: State) -> None:
        next_roll = self.roll_after(state, state.now)
        new = Infection(origin=state.origin, name=self.name, lth=self.lth, next_roll=next_roll)
        infection = KismetSheet.of(state, self.who).diseases.setdefault(self.name, new)
        infection.lth, infection.symptoms = max(infection.lth, self.lth), self.symptoms


class InfectionRollCame(TimesRoll, name="kismet.infection-roll-came"):
    """The last roll's symptoms lapse, and the next roll falls due."""

    who: int
    disease: str

    def apply(self, state: State) -> None:
        if infection := KismetSheet.of(state, self.who).diseases.get(self.disease):
            infection.symptoms, infection.next_roll = False, self.roll_after(state, infection.next_roll)


class SymptomsReturned(Event, name="kismet.symptoms-returned"):
    who: int
    disease: str

    def apply(self, state: State) -> None:
        if infection := KismetSheet.of(state, self.who).diseases.get(self.disease):
            infection.symptoms = True


class ExposureChanged(Event, name="kismet.exposure-changed"):
    who: int
    disease: str
    lth: int | None = None  # None once it has been rolled for

    def apply(self, state: State) -> None:
        exposures = KismetSheet.of(state, self.who).exposures
        if self.lth is None:
            exposures.pop(self.disease, None)
        else:
            exposures[self.disease] = Owed(origin=state.origin, name=self.disease, tier=self.lth)


def _worsens_by(t: Table, who: int, disease: str, lth: int) -> int:
    held = KismetSheet.of(t.state, who).diseases.get(disease)
    if held and held.lth >= lth:
        t.say(f"{t.state.name(who)} already has {disease} at LTH {held.lth}, so nothing changes.")
    return max(0, lth - held.lth) if held else lth


def infect(t: Table, who: int, disease: str, lth: int) -> None:
    if tiers := _worsens_by(t, who, disease, lth):
        t.emit(DiseaseCaught(who=who, name=disease, lth=lth, dawn=DAWN, usual_time=INFECTION_TIME.default))
        suffer(t, who, disease, lth, tiers)


class InfectionRoll(Rolling):
    near: list[Who] = option("Someone within 6 tiles (12 for Howling Cough) for this roll alone.", [])

    def spread(self, t: Table, who: int, disease: str, lth: int) -> None:
        sheet, tiles = KismetSheet.of(t.state, who), DISEASES[disease].tiles
        if not (self.near or sheet.contacts):
            t.warn(f"Anyone within {tiles} tiles of {t.state.name(who)} is exposed to {disease}.")
        for other in dict.fromkeys([*self.near, *sheet.within(t.state, tiles)]):
            owed = KismetSheet.of(t.state, other).exposures.get(disease)
            if other != who and _worsens_by(t, other, disease, lth) and (owed is None or owed.tier < lth):
                t.emit(ExposureChanged(who=other, disease=disease, lth=lth))


class Expose(InfectionRoll, name="kismet disease expose"):
    """Make the first Infection Roll, on contact with a disease."""

    example = 'kismet disease expose Azag "Common Chill" --lth 3 --near Giles'
    title = "{who} is exposed to disease[: {disease}]"
    dice = {
        **dice_for("the Infection Roll, not to catch the disease"),
        "card": "the card that picks a disease, if none is named",
    }
    who: Who = argument("The character.")
    disease: str | None = argument("The disease; drawn from the table unless given.", None)
    lth: int | None = option("Its Lethality Tier; else that of an exposure that is owed.", None, ge=1, le=5)
    carrier: Who | None = option("Take the Lethality from this sufferer.", None, flag="from")

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"disease": self.disease and disease_called(self.disease)})

    def _lethality(self, state: State, disease: str, owed: Owed | None) -> int:
        if self.lth is not None:
            return self.lth
        if self.carrier is not None:
            return infection_of(state, self.carrier, disease).lth
        if owed is None:
            raise BadInput("Give the disease's Lethality with --lth N, or its carrier with --from NAME.")
        return owed.tier

    def decide(self, t: Table) -> None:
        sheet = living(t, self.who)
        disease = disease_called(self.disease or BY_CARD[CARDS.index(t.draw("card", CARDS, read_card))])
        owed = sheet.exposures.get(disease)
        lth = self._lethality(t.state, disease, owed)
        t.report(disease=disease)
        if self.disease is None:
            t.say(f"The card gives {disease}.")
        if owed and owed.tier <= lth:
            t.emit(ExposureChanged(who=self.who, disease=disease))
        if not _worsens_by(t, self.who, disease, lth):
            return
        if not self.roll_defense(t, self.who, DISEASES[disease].defense, difficulty(lth)).passed:
            infect(t, self.who, disease, lth)
            self.spread(t, self.who, disease, lth)


class AddDisease(Command, name="kismet disease add"):
    """Give a disease, its Exhaustion and symptoms, with no roll."""

    example = 'kismet disease add Azag "Common Chill" --lth 3'
    title = "{who} catches {disease}"
    who: Who = argument("The character.")
    disease: str = argument(f"{', '.join(DISEASES)}.")
    lth: int = option("Its Lethality Tier.", ge=1, le=5)
    dormant: bool = option("They had it already: no Exhaustion or symptoms until the next roll.", False)

    def decide(self, t: Table) -> None:
        living(t, self.who)
        disease = disease_called(self.disease)
        if not self.dormant:
            infect(t, self.who, disease, self.lth)
        elif _worsens_by(t, self.who, disease, self.lth):
            t.emit(
                DiseaseCaught(
                    who=self.who,
                    name=disease,
                    lth=self.lth,
                    symptoms=False,
                    dawn=DAWN,
                    usual_time=INFECTION_TIME.default,
                )
            )


class DailyRoll(InfectionRoll, name="kismet disease roll"):
    """Make the daily Infection Roll.

    A pass holds the symptoms off for a day, but does not cure. `time advance --roll` makes each on its day.
    """

    example = 'kismet disease roll Azag "Common Chill"'
    title = "{who}'s Infection Roll for {disease}"
    dice = dice_for("the day's Infection Roll")
    who: Who = argument("The sufferer.")
    disease: str = argument("The disease.")

    def decide(self, t: Table) -> None:
        living(t, self.who)
        infection = infection_of(t.state, self.who, self.disease)
        disease, lth, due = infection.name, infection.lth, infection.next_roll
        if due > t.state.now:
            when = f"{t.state.calendar.when(due)}, {from_now(due, t.state.now)}"
            t.refuse("kismet.infection-not-due", f"The next Infection Roll for {disease} is on {when}.")
        t.emit(InfectionRollCame(who=self.who, disease=disease, dawn=DAWN, usual_time=INFECTION_TIME.default))
        if due < t.state.now:
            t.say(overdue(t.state, due, infection.next_roll))
        end_symptoms(t, self.who, disease)
        if not self.roll_defense(t, self.who, DISEASES[disease].defense, difficulty(lth)).passed:
            t.emit(SymptomsReturned(who=self.who, disease=disease))
            suffer(t, self.who, disease, lth, lth)
            self.spread(t, self.who, disease, lth)


@lists_due
def infection_rolls(state: State) -> Iterator[Due]:
    for sheet in KismetSheet.living(state):
        if sheet.must_trust_fate:
            continue  # whether they live is the table's to say first
        who = sheet.who
        for name, owed in sheet.exposures.items():
            first = Expose(who=who, disease=name, lth=owed.tier)
            text = f"Infection Roll on exposure to {name}, LTH {owed.tier}"
            yield Due(owed.origin.at, text, who, first, owed.origin.secret)
        for name, infection in sheet.diseases.items():
            text = f"Infection Roll for {name}, {DISEASES[name].defense} DL {difficulty(infection.lth)}"
            yield Due(
                infection.next_roll, text, who, DailyRoll(who=who, disease=name), infection.origin.secret
            )
