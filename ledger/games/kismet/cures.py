"""Identifying and curing a disease. The Exhaustion that it caused stays."""

from ledger.game import Action, Command, Event, State, Table, Who, argument, option
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.sizes import SIZES
from ledger.games.kismet.symptoms import end_symptoms, infection_of
from ledger.games.kismet.tiers import difficulty


class DiseaseIdentified(Event, name="kismet.disease-identified"):
    who: int
    disease: str

    def apply(self, state: State) -> None:
        if infection := KismetSheet.of(state, self.who).diseases.get(self.disease):
            infection.identified = True


class CureBonusSet(Event, name="kismet.cure-bonus-set"):
    who: int
    disease: str
    bonus: int

    def apply(self, state: State) -> None:
        if infection := KismetSheet.of(state, self.who).diseases.get(self.disease):
            infection.cure_bonus = self.bonus


class DiseaseCured(Event, name="kismet.disease-cured"):
    who: int
    disease: str

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).diseases.pop(self.disease, None)


def _cure(t: Table, who: int, disease: str) -> None:
    t.emit(DiseaseCured(who=who, disease=disease))
    end_symptoms(t, who, disease)
    t.say(f"{t.state.name(who)} is cured of {disease}.")


class IdentifyDisease(Rolling, name="kismet disease identify"):
    """Roll Medicine to identify a disease, so it can be cured."""

    example = 'kismet disease identify Giles Azag "Common Chill"'
    title = "{healer} examines {who}"
    dice = dice_for("the healer's Medicine, to identify the disease")
    healer: Who = argument("Who rolls.")
    who: Who = argument("The patient.")
    disease: str = argument("The disease.")

    def decide(self, t: Table) -> None:
        infection = infection_of(t.state, self.who, self.disease)
        if (
            self.roll_skill(t, self.healer, "Medicine", difficulty(infection.lth)).passed
            and not infection.identified
        ):
            t.emit(DiseaseIdentified(who=self.who, disease=infection.name))


class CureDisease(Rolling, name="kismet disease cure"):
    """Spend an hour and roll Medicine to cure a known disease."""

    example = 'kismet disease cure Giles Azag "Common Chill"'
    title = "{healer} treats {who} for {disease}"
    dice = dice_for("the healer's Medicine, to cure the disease")
    healer: Who = argument("Who rolls.")
    who: Who = argument("The patient.")
    disease: str = argument("The disease.")

    def decide(self, t: Table) -> None:
        infection = infection_of(t.state, self.who, self.disease)
        if not infection.identified:
            given = {
                "healer": t.state.name(self.healer),
                "who": t.state.name(self.who),
                "disease": infection.name,
            }
            t.refuse(
                "kismet.unidentified",
                f"{infection.name} must first be identified.",
                Action("Identify it", "kismet disease identify", given),
            )
        bonus = infection.cure_bonus
        if self.roll_skill(t, self.healer, "Medicine", difficulty(infection.lth), ("remedy", bonus)).passed:
            _cure(t, self.who, infection.name)
        elif bonus:
            t.emit(CureBonusSet(who=self.who, disease=infection.name, bonus=0))
        t.say("It takes 1 hour.", Action("Move the clock", "time advance", {"span": "1h"}))


class RemedyDisease(Command, name="kismet disease remedy"):
    """Use a potion or an Ability against a disease.

    It cures if its tier reaches the Lethality. A weaker one adds its tier to the next cure roll.
    """

    example = 'kismet disease remedy Azag "Common Chill" --rmd 2'
    title = "{who} takes a remedy for {disease}"
    who: Who = argument("The patient.")
    disease: str = argument("The disease.")
    rmd: int = option("The potion's Remedial Tier, or the Ability's Tier of Power.", ge=1, le=5)

    def decide(self, t: Table) -> None:
        infection = infection_of(t.state, self.who, self.disease)
        if (doses := SIZES[size := KismetSheet.of(t.state, self.who).size].multiple) > 1:
            t.warn(f"At Size {size}, a potion works only as {doses} doses.")
        if self.rmd >= infection.lth:
            _cure(t, self.who, infection.name)
            return
        if self.rmd > infection.cure_bonus:
            t.emit(CureBonusSet(who=self.who, disease=infection.name, bonus=self.rmd))
        t.say(f"RMD {self.rmd} is below LTH {infection.lth}. The next cure roll has +{infection.cure_bonus}.")
