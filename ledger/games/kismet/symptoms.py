"""What a disease does after a failed Infection Roll."""

from ledger.game import DAY, HOUR, Action, BadInput, State, Table, Who, argument, counted, find, option
from ledger.games.kismet.afflictions import Infection
from ledger.games.kismet.breath import AirChanged, reach_air
from ledger.games.kismet.conditions import ConditionGained, end_conditions_from, wound
from ledger.games.kismet.damage import hurt
from ledger.games.kismet.disease_table import DISEASES, disease_called
from ledger.games.kismet.exhaustion import exhaust
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.tiers import difficulty


def infection_of(state: State, who: int, disease: str) -> Infection:
    return find(
        KismetSheet.of(state, who).diseases, disease_called(disease), f"disease of {state.name(who)}'s"
    )


def suffer(t: Table, who: int, name: str, lth: int, tiers: int) -> None:
    """`tiers` is the Lethality, or only its rise when a worse strain replaces a milder one."""
    disease = DISEASES[name]
    symptom = disease.symptom.format(lth=tiers if disease.exhausts or disease.damages else lth)
    t.say(f"{name}, LTH {lth}: {counted(tiers, 'stage')} of Exhaustion; {symptom}.")
    exhaust(t, who, 2 * tiers if disease.exhausts else tiers)
    if disease.damages:
        hurt(t, who, tiers, true=True)
    if disease.condition:
        t.emit(
            ConditionGained(
                who=who,
                name=disease.condition,
                source=name,
                seconds=lth * disease.hours * HOUR,
                half_speed=disease.half_speed,
                skill_penalty=disease.skill_penalty,
            )
        )
    if disease.suffocates and KismetSheet.of(t.state, who).air == "breathing":
        t.emit(AirChanged(who=who, to="holding breath"))
        name = t.state.name(who)
        t.warn(f"{name} cannot breathe.", Action("Play each round", "kismet breath hold", {"who": name}))


def end_symptoms(t: Table, who: int, name: str) -> None:
    end_conditions_from(t, who, name)
    if DISEASES[name].suffocates:
        reach_air(t, who)


class Symptom(Rolling, name="kismet disease symptom"):
    """Apply a symptom that waits on something happening.

    Heart Rot: the sufferer tries to act. Sleeping Sickness: they are woken. Water Blight: they drink.
    Pestil-Pox: --other sees them. Burning or Freezing Fever: --other touches them.
    """

    example = "kismet disease symptom Azag Pestil-Pox --other Giles"
    title = "A symptom of {who}'s {disease}[ reaches {other}]"
    dice = dice_for("the sufferer's Fortitude under Heart Rot, or the Spirit of one who sees Pestil-Pox")
    who: Who = argument("The sufferer.")
    disease: str = argument("The disease.")
    other: Who | None = option("The one who sees or touches them.", None)

    def _other(self) -> int:
        if self.other is None:
            raise BadInput("Say who sees or touches the sufferer, with --other NAME.")
        return self.other

    def decide(self, t: Table) -> None:
        infection = infection_of(t.state, self.who, self.disease)
        name, dl, disease = infection.name, difficulty(infection.lth), DISEASES[infection.name]
        running = any(each.source == name for each in KismetSheet.of(t.state, self.who).conditions.values())
        if name == "Pestil-Pox":
            if not self.roll_defense(t, self._other(), "Spirit", dl).passed:
                source = "sight of Pestil-Pox"
                t.emit(ConditionGained(who=self._other(), name="Frightened", source=source, seconds=DAY))
            return
        daylong = name in ("Heart Rot", "Water Blight")
        if not (daylong or disease.touch_wound or name == "Sleeping Sickness"):
            raise BadInput(f"{name} has no symptom to set off. The ledger applies it by itself.")
        if not (infection.symptoms if daylong else running):
            t.refuse("kismet.no-symptoms", f"{t.state.name(self.who)} shows no symptoms of {name} just now.")
        if disease.touch_wound:
            wound(t, self._other(), disease.touch_wound, dl)
        elif name == "Heart Rot":
            acts = self.roll_defense(t, self.who, "Fortitude", dl).passed
            t.say("The action goes ahead." if acts else "The action is lost.")
        else:
            exhaust(t, self.who, 1)
            if name == "Sleeping Sickness":
                end_conditions_from(t, self.who, name)
