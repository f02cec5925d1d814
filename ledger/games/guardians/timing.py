"""Skills that add an action or take one back: Flurry, Second thoughts and Change of mind."""

from ledger.game import Action, Table, option, pick
from ledger.games.guardians.actor import Acting, Actor
from ledger.games.guardians.blows import BlowHeld
from ledger.games.guardians.draws import discard
from ledger.games.guardians.rounds import Acted, ActionForgone, SlowEnded, in_battle, need_battle
from ledger.games.guardians.skills import SKILLS


class Flurry(Acting, name="guardians flurry"):
    """Flurry: act again, for 2, 4, 6… yang in a round."""

    example = "guardians flurry Bao"
    title = "{who} uses Flurry"

    def perform(self, t: Table, actor: Actor) -> None:
        need_battle(t.state)
        turn = actor.sheet.turn
        if turn.actions_left > 0 or not turn.actions:
            t.refuse(
                "guardians.flurry", f"Flurry follows a fast action, and {actor.name} has not just taken one."
            )
        actor.use(SKILLS["Flurry"])


class SecondThoughts(Acting, name="guardians second-thoughts"):
    """Second thoughts: abandon an action.

    Its card may have been seen. The cards in play are discarded, and the round's action is lost.
    """

    example = "guardians second-thoughts Lin"
    title = "{who} has Second thoughts[ about {skill}]"

    skill: str | None = option("The skill that is abandoned. Its cost is paid if a card was drawn.", None)

    def perform(self, t: Table, actor: Actor) -> None:
        sheet = actor.sheet
        abandoned = SKILLS[pick(self.skill, SKILLS, "skill")] if self.skill else None
        if abandoned and sheet.deck.in_play:
            actor.use(abandoned)
            actor.refill_after_cost()
        elif sheet.deck.in_play:
            pay = Action("Pay it", "guardians chi spend", {"who": actor.name})
            t.warn("A card was drawn, so any chi that the action costs is still owed.", pay)
        actor.use(SKILLS["Second thoughts"])
        discard(t, sheet, sheet.deck.in_play)
        if sheet.blow:
            t.emit(BlowHeld(who=self.who, blow=None))
        if sheet.slow:
            t.emit(SlowEnded(who=self.who))
        if in_battle(t.state) and sheet.turn.actions_left > 0:
            t.emit(Acted(who=self.who))


class ChangeOfMind(Acting, name="guardians change-of-mind"):
    """Change of mind: swap an action before any card is drawn.

    It drops a slow action in progress, and takes back a fast action that was given up.
    """

    example = "guardians change-of-mind Lin"
    title = "{who} has a Change of mind"

    def perform(self, t: Table, actor: Actor) -> None:
        sheet = actor.sheet
        if sheet.deck.in_play or (sheet.turn.forgone and sheet.turn.defences):
            t.refuse("guardians.change-of-mind", f"{actor.name} has already drawn for that action.")
        actor.use(SKILLS["Change of mind"])
        if sheet.turn.forgone:
            t.emit(ActionForgone(who=self.who, forgone=False))
        if sheet.slow:
            t.emit(SlowEnded(who=self.who))
            if sheet.turn.actions:
                t.emit(Acted(who=self.who, by=-1))
