"""Challenging and contested actions, with Anticipation, Precognition and Dispel."""

from dataclasses import dataclass, field

from ledger.game import BadInput, Table, Who, argument, listed, option
from ledger.games.guardians.actor import Acting, Actor
from ledger.games.guardians.cards import Card, Element
from ledger.games.guardians.draws import REGAIN, card_for, need_unseen, next_cards, play
from ledger.games.guardians.records import Task
from ledger.games.guardians.sheet import Terms
from ledger.games.guardians.skills import SKILLS, Speed
from ledger.games.guardians.values import Deed, modifiers, natures, successes, total, verdict, working

FORESIGHT = {"Anticipation": 3, "Precognition": 6}
MOST_SUCCESSES = 1000
SUCCESSES_HELP = "the number of successes; no card is moved"


@dataclass
class Side:
    """One character's card in an action."""

    actor: Actor
    deed: Deed
    label: str
    terms: Terms = field(default_factory=list)
    if_element: dict[Element, Terms] = field(default_factory=dict)
    boosts: int = 0

    def __post_init__(self) -> None:
        self.actor.need_boosts(self.boosts)

    def play(self, t: Table) -> tuple[Card, Terms]:
        """The cost has been paid, then a Yin or Yang refills, and then the boosts are paid."""
        self.actor.refill_after_cost()
        cards = next_cards(t, self.actor.sheet, self.label)
        boost = ("Chi boost", self.actor.boost(self.boosts))
        card = play(t, self.actor.sheet, cards)
        aspected = [term for element in card.elements for term in self.if_element.get(element, [])]
        return card, [*modifiers(self.actor.sheet, card, self.deed), *self.terms, boost, *aspected]


def challenge(
    t: Table, side: Side, difficulty: int, opponent: Side | None = None, dispel: bool = False
) -> int:
    """Resolve an action, and return its successes."""
    count = t.result_number(side.label, 0, MOST_SUCCESSES)
    if count is not None:
        if dispel:
            raise BadInput("Dispel depends on both cards. Give them with --dice, or leave out --dispel.")
        for each in filter(None, (side, opponent)):
            each.actor.boost(each.boosts)
        t.say(f"{side.actor.name}: {verdict(count)}, as noted.")
    else:
        card, terms = side.play(t)
        dispelled = False
        if opponent:
            their_card, their_terms = opponent.play(t)
            base, difficulty = difficulty, difficulty + total(their_card, their_terms)
            t.say(f"{opponent.actor.name} opposes: {working(their_card, their_terms)}, added to {base}.")
            dispelled = dispel and not _survives_dispel(t, side, card, their_card)
        count = 0 if dispelled else successes(total(card, terms), difficulty)
        floor = f" (raised from {difficulty})" if difficulty < 1 else ""
        outcome = "dispelled" if dispelled else verdict(count)
        t.say(f"{side.actor.name}: {working(card, terms)} against {max(1, difficulty)}{floor}: {outcome}.")
        t.report(total=total(card, terms), difficulty=max(1, difficulty))
    t.report(successes=count)
    return count


def _survives_dispel(t: Table, side: Side, card: Card, their_card: Card) -> bool:
    shared = [element for element in card.elements if element in their_card.elements]
    if not shared or side.deed.skill is None:
        t.say("Dispel adds nothing to the cost.")
        return True
    surcharge, actor = side.deed.skill.cost.times(len(shared)), side.actor
    affordable = actor.can_pay(surcharge)
    if affordable:
        actor.spend(surcharge)
    pays = "pays" if affordable else "cannot pay"
    t.say(f"Dispel: the cards share {listed(shared)}, and {actor.name} {pays} {surcharge} more.")
    return affordable


class Opposable(Acting):
    """An action that another character may contest."""

    mod: int = option("A modifier for circumstances.", 0, ge=-100, le=100)
    anticipation: list[Who] = option("Who uses Anticipation, for +3 in a contest.", [])
    precognition: list[Who] = option("Who uses Precognition, for +6 in a contest.", [])
    dispel: bool = option("The opponent uses Dispel.", False)

    def ready_contest(self, t: Table, side: Side, opponent: Side | None) -> None:
        """Pay for the skills that are used before the cards are drawn."""
        if opponent is None:
            if self.anticipation or self.precognition or self.dispel:
                raise BadInput(
                    "Anticipation, Precognition and Dispel need a contest: --against, or --defend."
                )
            return
        sides = {side.actor.who: side, opponent.actor.who: opponent}
        if len(sides) < 2:
            raise BadInput(f"A contest needs someone other than {side.actor.name}.")
        for name, users in (("Anticipation", self.anticipation), ("Precognition", self.precognition)):
            for who in dict.fromkeys(users):
                if who not in sides:
                    raise BadInput(
                        f"{t.state.name(who)} is not in this contest, and cannot use {name} on it."
                    )
                need_unseen(t, name, side.actor.sheet, opponent.actor.sheet)
                sides[who].actor.use(SKILLS[name])
                sides[who].terms.append((name, FORESIGHT[name]))
        if self.dispel:
            opponent.actor.use(SKILLS["Dispel"])


class Challengeable(Opposable):
    """An action of one card, or of one card on each side."""

    dice = {"card": card_for("for the action"), "opposing": "the opposing card, which adds to the difficulty"}
    results = {"card": SUCCESSES_HELP}
    choices = REGAIN

    boost: int = option("Chi boosts, +1 each.", 0, ge=0, le=100)
    against: Who | None = option("Who contests it, adding a card to the difficulty.", None)
    opposing_mod: int = option("A modifier to the opponent's card.", 0, ge=-100, le=100)
    opposing_boost: int = option("The opponent's Chi boosts.", 0, ge=0, le=100)

    def attempt(self, t: Table, actor: Actor, deed: Deed, difficulty: int) -> int:
        side = Side(
            actor,
            deed._replace(against=self.against),
            "card",
            [("Focus", actor.focus), ("modifier", self.mod)],
            boosts=self.boost,
        )
        opponent = None
        if self.against is not None:
            opposing = Deed(deed.nature, against=actor.who)
            terms = [("modifier", self.opposing_mod)]
            opponent = Side(Actor(t, self.against), opposing, "opposing", terms, boosts=self.opposing_boost)
        elif self.opposing_mod or self.opposing_boost:
            raise BadInput("Say who opposes the action, with --against NAME.")
        self.ready_contest(t, side, opponent)
        count = challenge(t, side, difficulty, opponent, self.dispel)
        t.report(outcome="success" if count else "failure")
        return count


class Act(Challengeable, name="guardians act"):
    """Try a challenging or contested action.

    A card and its modifiers, divided by the difficulty, give the successes.
    """

    example = "guardians act Bao 6 --physical --task climbing --dice card=fire-6"
    title = "{who} acts at difficulty {difficulty}[ against {against}]"

    difficulty: int = argument("The difficulty, before any opposing card.", ge=0, le=1000)
    mental: bool = option("Add the Magician level.", False)
    physical: bool = option("Add the Warrior level.", False)
    task: Task | None = option("A kind of task that items help with.", None)
    speed: Speed = option("How long it takes.", "fast")

    def perform(self, t: Table, actor: Actor) -> None:
        actor.begin(self.speed)
        self.attempt(t, actor, Deed(natures(self.mental, self.physical), task=self.task), self.difficulty)
