"""Strangling: a Major Action against a grappled creature, which costs it Exhaustion and no HP."""

from ledger.game import Action, BadInput, Table, Who, argument, counted, match, option
from ledger.games.kismet.afflictions import sourced
from ledger.games.kismet.conditions import ConditionGained
from ledger.games.kismet.creatures import acting, living
from ledger.games.kismet.effort import spend_efforts
from ledger.games.kismet.exhaustion import exhaust
from ledger.games.kismet.rolls import Rolling, attack_check, defense_check, dice_for, roll, skill_check
from ledger.games.kismet.sheet import KismetSheet

GRAPPLED, SEIZED = "Grappled", "from behind"
STAGES = {"fail": 0, "pass": 1, "critical-pass": 2}


class Strangle(Rolling, name="kismet strangle"):
    """Strangle a grappled creature for a round: Brawn against its Fortitude.

    Success costs it a stage of Exhaustion, or two on a 10. Record the grapple with `kismet condition add`.
    """

    example = 'kismet strangle Azag Vex --dice "roll=7 fortitude=4"'
    title = "{who} strangles {victim}"
    dice = {
        **dice_for("the strangler's Brawn or Attack Roll"),
        "fortitude": "the d10 for the victim's Fortitude",
        "fortitude-bonus": "the victim's Bonus Die",
        "fortitude-penalty": "the victim's Penalty Die",
    }
    results = {"roll": "fail, pass or critical-pass, in place of both rolls"}
    who: Who = argument("The strangler.")
    victim: Who = argument("The one who is grappled.")
    attack: int | None = option("Make an Attack Roll with this modifier, not Brawn.", None, ge=-100, le=100)
    victim_mod: int = option("A further modifier to the victim's Fortitude.", 0, ge=-100, le=100)
    sneak: bool = option("Seize them unawares: the first round is a Critical Success, with no roll.", False)

    def decide(self, t: Table) -> None:
        if self.who == self.victim:
            raise BadInput("The strangler and the victim are the same. Name someone else.")
        acting(t, self.who)
        self._hold(t, living(t, self.victim))
        level = "critical-pass" if self.sneak else t.result("roll", tuple(STAGES)) or self._contest(t)
        name, stages = t.state.name(self.victim), STAGES[level]
        t.report(level=level)
        t.say(
            f"It costs {name} {counted(stages, 'stage')} of Exhaustion." if stages else f"{name} holds out."
        )
        exhaust(t, self.victim, stages)

    def _hold(self, t: Table, victim: KismetSheet) -> None:
        name = t.state.name(victim.who)
        if self.sneak:
            if sourced(GRAPPLED, SEIZED) in victim.conditions:
                t.refuse("kismet.sneak-once", f"{name} has been seized already. Leave out --sneak.")
            t.emit(ConditionGained(who=victim.who, name=GRAPPLED, source=SEIZED))
        elif not match(GRAPPLED, [each.name for each in victim.conditions.values()]):
            remedy = Action("Record that", "kismet condition add", {"who": name, "condition": GRAPPLED})
            t.refuse("kismet.not-grappled", f"{name} must first be grappled.", remedy)

    def _contest(self, t: Table) -> str:
        if self.attack is None:
            check = skill_check(t.state, self.who, "Brawn")
            spend_efforts(t, self.who)
        else:
            check = attack_check(t.state, self.who, self.attack)
        grip = roll(t, self.adjusted(check), None)
        fortitude = defense_check(t.state, self.victim, "Fortitude").plus([("modifier", self.victim_mod)])
        defense = roll(t, fortitude, None, "fortitude")
        if defense.critical:
            t.say(f"A Defense's {'10 always passes' if defense.passed else '1 always fails'}.")
        holds_out = defense.passed if defense.critical else (defense.total or 0) > (grip.total or 0)
        t.report(dl=defense.total)
        return "fail" if holds_out else "critical-pass" if grip.critical > 0 else "pass"
