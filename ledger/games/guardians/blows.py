"""The damage card of an attack, and the penalties that an attack leaves behind."""

from ledger.game import Action, BadInput, Event, State, Table, option
from ledger.games.guardians.actor import Acting, Actor
from ledger.games.guardians.challenges import Side
from ledger.games.guardians.draws import REGAIN, card_for
from ledger.games.guardians.house_rules import ROUND_SECONDS
from ledger.games.guardians.injuries import injure, injury_from
from ledger.games.guardians.records import INJURIES, Blow, Hindering, Hindrance, Injury
from ledger.games.guardians.rounds import in_battle
from ledger.games.guardians.sheet import GuardianSheet
from ledger.games.guardians.skills import SKILLS
from ledger.games.guardians.values import Deed, total, working

INJURY_HELP = "none, minor, major, incapacitating or fatal; no card is moved"
_OUTCOMES: dict[str, Injury | None] = {"none": None} | {injury: injury for injury in INJURIES}


class BlowHeld(Event, name="guardians.blow-held"):
    who: int
    blow: Blow | None  # None once it is dealt or abandoned

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).blow = self.blow and self.blow.model_copy(deep=True)


class Hindered(Event, name="guardians.hindered"):
    who: int
    kind: Hindering
    by: int
    seconds: int
    at_once: bool = False

    def apply(self, state: State) -> None:
        hindrances, key = GuardianSheet.of(state, self.who).hindrances, f"{self.kind} {self.by}"
        # Fury starts next round, so a second one must not replace the one that is running now.
        if (running := hindrances.get(key)) and running.next_round:
            hindrances[f"{key} running"] = running
        hindrances[key] = Hindrance(
            kind=self.kind,
            by=self.by,
            until=state.now + self.seconds,
            origin=state.origin,
            at_once=self.at_once,
        )


def hinder(t: Table, target: int, kind: Hindering, actor: Actor) -> None:
    at_once = kind == "Fury" and not in_battle(t.state)
    penalty = {
        "Storm": "-3 on missile attacks this round and the next",
        "Deluge": "-2 on physical actions this round and the next",
        "Fury": f"-3 {'through their next action' if at_once else 'next round'}, except against {actor.name}",
    }[kind]
    t.say(f"{kind}: {t.state.name(target)} has {penalty}.")
    seconds = 2 * ROUND_SECONDS.of(t.state)
    t.emit(Hindered(who=target, kind=kind, by=actor.who, seconds=seconds, at_once=at_once))


def deal(t: Table, actor: Actor, blow: Blow, *, fury: bool, boosts: int, mod: int) -> None:
    target = GuardianSheet.of(t.state, blow.target)
    if fury:
        actor.use(SKILLS["Fury"])
    skill = SKILLS[blow.skill] if blow.skill else None
    terms = [
        ("damage", actor.sheet.attribute("damage")),
        *blow.bonuses.items(),
        ("Fury", 2 if fury else 0),
        ("modifier", mod),
        ("protection", -target.attribute("protection")),
    ]
    if noted := t.result("damage", list(_OUTCOMES)):
        actor.boost(boosts)
        injury = _OUTCOMES[noted]
        t.say(f"Damage: {injury or 'no'} injury, as noted.")
    else:
        deed = Deed(skill.nature if skill else ("physical",), skill, against=blow.target)
        card, terms = Side(actor, deed, "damage", terms, boosts=boosts).play(t)
        resilience = max(1, target.attribute("resilience"))
        if blow.charge == "earth" and "earth" in card.elements:
            terms.append(("earth charge", 4))
        if blow.charge == "fire" and "fire" in card.elements and total(card, terms) >= resilience:
            terms.append(("fire charge", 5))
        injury = injury_from(total(card, terms), resilience)
        t.say(f"Damage: {working(card, terms)} against resilience {resilience}: {injury or 'no'} injury.")
        t.report(damage=total(card, terms))
    injure(t, target, injury)
    if fury and injury:
        hinder(t, blow.target, "Fury", actor)


class Strike(Acting, name="guardians strike"):
    """Deal the damage of a hit made with `attack --hit-only`."""

    example = "guardians strike Bao --fury --dice damage=fire-5"
    title = "{who} strikes home"
    dice = {"damage": card_for("for damage")}
    results = {"damage": INJURY_HELP}
    choices = REGAIN

    fury: bool = option("Use Fury, for +2 damage.", False)
    boost: int = option("Chi boosts, +1 each.", 0, ge=0, le=100)
    mod: int = option("A modifier for circumstances.", 0, ge=-100, le=100)

    def perform(self, t: Table, actor: Actor) -> None:
        if (blow := actor.sheet.blow) is None:
            raise BadInput(f"{actor.name} has no hit waiting for damage.").offering(
                Action("Make one", "guardians attack", {"who": actor.name, "hit_only": True})
            )
        t.emit(BlowHeld(who=self.who, blow=None))
        deal(t, actor, blow, fury=self.fury, boosts=self.boost, mod=self.mod)
