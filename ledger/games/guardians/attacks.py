"""Attacks and defences, as far as the hit."""

from itertools import count
from typing import Literal, NamedTuple

from ledger.game import (
    Action,
    BadInput,
    Event,
    State,
    Table,
    Who,
    argument,
    find,
    option,
)
from ledger.games.guardians.actor import Actor
from ledger.games.guardians.blows import INJURY_HELP, BlowHeld, deal, hinder
from ledger.games.guardians.cards import Element
from ledger.games.guardians.challenges import SUCCESSES_HELP, Opposable, Side, challenge
from ledger.games.guardians.draws import REGAIN, card_for, need_unseen
from ledger.games.guardians.house_rules import EXTRA_DAMAGE
from ledger.games.guardians.items import need_in_use, owned
from ledger.games.guardians.records import Blow, Move
from ledger.games.guardians.rounds import in_battle
from ledger.games.guardians.sheet import Battle, GuardianSheet
from ledger.games.guardians.skills import SKILLS, Cost, Skill
from ledger.games.guardians.values import Deed

DEFENCE_STEP = 3
FORGONE_BONUS = 3
AttackCard = Literal["hit", "damage", "defence"]


class Means(NamedTuple):
    """What an attack is made with."""

    name: str
    hit: int = 0
    damage: int = 0
    missile: bool = False


MAGIC = {
    "projection": Means("Chi projection"),
    "earth": Means("Tremor", hit=4, damage=2),
    "air": Means("Storm", hit=4),
    "fire": Means("Fireball", damage=4),
    "water": Means("Deluge", damage=2),
}


class Defended(Event, name="guardians.defended"):
    who: int
    penalty: int

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).turn.defences.append(self.penalty)
        Battle.of(state).join(self.who)


def _signature(actor: Actor, name: str, defensive: bool) -> Move:
    teach = Action("Teach it", "guardians move add", {"who": actor.name, "move": name})
    move = find(actor.sheet.moves, name, "signature move", teach)
    if move.defensive != defensive:
        kind, flag = ("a defence", "--defence-move") if move.defensive else ("an attack", "--move")
        raise BadInput(f"{move.name} is {kind}. Give it with {flag}.")
    return move


class Attack(Opposable, name="guardians attack"):
    """Attack: one card to hit, and on a hit one for damage.

    Without --magic, --weapon or --unarmed, it is made with the first weapon in hand. Fury and boosts to
    damage are paid for only on a hit.
    """

    example = 'guardians attack Bao Bandit --defend --dice "hit=fire-6 defence=water-3 damage=air-5"'
    title = "{who} attacks {target}[ with {weapon}][ with {magic} magic][, using {move}]"
    dice = {
        "hit": card_for("to hit with"),
        "defence": "the defender's card for the defence",
        "damage": "the attacker's damage card, on a hit",
    }
    results = {"hit": SUCCESSES_HELP, "damage": INJURY_HELP}
    choices = REGAIN

    target: Who = argument("Who is attacked.")
    weapon: str | None = option("The weapon.", None)
    unarmed: bool = option("Use no weapon.", False)
    magic: Literal["projection", Element] | None = option("Chi projection, or an Elemental attack.", None)
    move: str | None = option("The attacker's signature move.", None)
    charge: Element | None = option("Add an Elemental charge.", None)
    fury: bool = option("Use Fury, for +2 damage.", False)
    focus: Literal["hit", "damage"] = option("The card that banked Focus goes on.", "hit")
    boost: dict[AttackCard, int] = option("Chi boosts on the hit, damage or defence card.", {})
    damage_mod: int = option("A modifier to the damage card.", 0, ge=-100, le=100)
    hit_only: bool = option("Stop before the damage card, which `guardians strike` plays.", False)
    defend: bool = option("The target takes a defensive action.", False)
    penalty: int | None = option(
        "Which penalty the defence takes: 0, 3, 6…; else the least left.", None, ge=0, le=99
    )
    defence_move: str | None = option("The defender's signature move.", None)
    defence_mod: int = option("A modifier to the defence card.", 0, ge=-100, le=100)

    def perform(self, t: Table, actor: Actor) -> None:
        self._check(t, actor)
        side, blow = self._declare(t, actor)
        defence = self._defence(t, blow) if self._defended else None
        self.ready_contest(t, side, defence)
        self._check_damage_costs(actor)

        evasion = GuardianSheet.of(t.state, self.target).attribute("evasion")
        hits = challenge(t, side, evasion, defence, self.dispel)
        t.report(outcome="hit" if hits else "miss")
        if not hits:
            return
        if self.magic in ("air", "water"):
            hinder(t, self.target, "Storm" if self.magic == "air" else "Deluge", actor)
        if extra := (hits - 1) * EXTRA_DAMAGE.of(t.state):
            blow.bonuses["extra successes"] = extra
        if self.hit_only:
            t.emit(BlowHeld(who=self.who, blow=blow))
            t.say("The damage is still to come.", Action("Deal it", "guardians strike", {"who": actor.name}))
        else:
            deal(t, actor, blow, fury=self.fury, boosts=self.boost.get("damage", 0), mod=self.damage_mod)

    @property
    def _defended(self) -> bool:
        detailed = (
            self.defence_move or self.defence_mod or "defence" in self.boost or self.penalty is not None
        )
        return self.defend or bool(detailed)

    def _check(self, t: Table, actor: Actor) -> None:
        GuardianSheet.of(t.state, self.target)
        if self.target == self.who:
            raise BadInput(f"{actor.name} needs someone else to attack.")
        if sum(map(bool, (self.weapon, self.unarmed, self.magic))) > 1 or (self.magic and self.move):
            raise BadInput("Give only one of --weapon, --unarmed and --magic, and no --move with --magic.")
        if not all(0 <= times <= 100 for times in self.boost.values()):
            raise BadInput("A number of Chi boosts is from 0 to 100.")
        if self.hit_only and (self.fury or self.damage_mod or "damage" in self.boost):
            raise BadInput(
                "With --hit-only, Fury and the damage card's modifiers wait for the strike. Leave them out."
            )
        if self.charge and self.magic not in (None, "projection", self.charge):
            t.refuse(
                "guardians.charge",
                f"An Elemental attack of {self.magic} takes only a charge of {self.magic}.",
            )
        if actor.sheet.blow:
            t.warn(f"{actor.name}'s last hit never had its damage card, and is dropped.")
            t.emit(BlowHeld(who=self.who, blow=None))

    def _check_damage_costs(self, actor: Actor) -> None:
        """These are paid after the hit, but a refusal must come before the ledger draws any card."""
        cost = Cost()
        if self.fury:
            actor.need_level(SKILLS["Fury"])
            cost = actor.after_item(SKILLS["Fury"], SKILLS["Fury"].cost)
        actor.need_boosts(self.boost.get("damage", 0))
        typed = [label for label in ("hit", "damage") if actor.t.has_dice(label)]
        if not (typed or actor.sheet.deck.in_play) and (self.fury or self.boost.get("damage")):
            boosts = self.boost.get("hit", 0) + self.boost.get("damage", 0)
            actor.need_chi("The damage card", cost._replace(either=boosts))

    def _means(self, t: Table, actor: Actor) -> Means:
        if self.magic:
            return MAGIC[self.magic]
        if self.weapon is None:
            item = next(
                (each for each in actor.sheet.items.values() if each.ready and each.gear.weapon), None
            )
        else:
            item = owned(actor.sheet, self.weapon)
            need_in_use(t, actor.sheet, item)
            if not item.gear.weapon:
                t.refuse("guardians.weapon", f"{item.name} is not a weapon.")
        if item is None or self.unarmed:
            return Means("unarmed")
        return Means(
            item.name, item.gear.bonuses.get("hit", 0), item.gear.bonuses.get("damage", 0), item.gear.ranged
        )

    def _skill(self) -> Skill | None:
        if self.magic == "projection":
            return SKILLS["Chi projection"]._replace(offensive=True)
        return SKILLS["Elemental attack"] if self.magic else SKILLS["Signature move"] if self.move else None

    def _declare(self, t: Table, actor: Actor) -> tuple[Side, Blow]:
        """Pay for the attack, and share its bonuses between its two cards."""
        means, skill = self._means(t, actor), self._skill()
        bonuses = {"hit": {means.name: means.hit}, "damage": {means.name: means.damage}}
        if self.move:
            move = _signature(actor, self.move, defensive=False)
            for card, bonus in move.split.items():
                bonuses[card]["signature move"] = bonus
        if skill:
            actor.use(skill)
        else:
            actor.begin("fast")
        bonuses[self.focus]["Focus"] = actor.focus
        deed = Deed(
            skill.nature if skill else ("physical",), skill, against=self.target, missile=means.missile
        )
        terms = [("hit", actor.sheet.attribute("hit")), *bonuses["hit"].items(), ("modifier", self.mod)]
        side = Side(actor, deed, "hit", terms, boosts=self.boost.get("hit", 0))
        if self.charge:
            need_unseen(t, "Elemental charge", actor.sheet)
            actor.use(SKILLS["Elemental charge"])
        if self.charge == "air":
            side.if_element["air"] = [("air charge", 4)]
        elif self.charge == "water" and not self._defended:
            side.if_element["water"] = [("water charge", 6)]
        damage = {name: bonus for name, bonus in bonuses["damage"].items() if bonus}
        return side, Blow(
            target=self.target, skill=skill.name if skill else None, bonuses=damage, charge=self.charge
        )

    def _defence(self, t: Table, blow: Blow) -> Side:
        defender = Actor(t, self.target)
        turn = defender.sheet.turn
        least = next(each for each in count(0, DEFENCE_STEP) if each not in turn.defences)
        penalty = least if self.penalty is None else self.penalty
        if penalty % DEFENCE_STEP:
            raise BadInput(f"A defence's penalty is 0, 3, 6 and so on, not {penalty}.")
        if penalty in turn.defences:
            t.refuse(
                "guardians.defence-penalty",
                f"{defender.name} has used the penalty of {penalty} this round. The least left is {least}.",
            )
        if in_battle(t.state):
            t.emit(Defended(who=self.target, penalty=penalty))
        terms = [
            ("defence", defender.sheet.attribute("defence")),
            ("further defence", -penalty),
            ("no fast action", FORGONE_BONUS if turn.forgone else 0),
            ("modifier", self.defence_mod),
        ]
        skill = None
        if self.defence_move:
            move, skill = _signature(defender, self.defence_move, defensive=True), SKILLS["Signature move"]
            defender.use(skill._replace(speed="free"))  # as a defence, it does not take the fast action
            terms.append(("signature move", move.split["evasion"]))
            blow.bonuses["defender's move"] = -move.split["protection"]
        deed = Deed(("physical",), skill, against=self.who)
        return Side(defender, deed, "defence", terms, boosts=self.boost.get("defence", 0))
