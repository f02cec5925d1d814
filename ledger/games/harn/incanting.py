"""Tarot Incanting: a tarotist's reading for their own spells and talents."""

from ledger.game import BadInput, Command, Event, State, Table, Who, argument, day_start, option
from ledger.games.harn import rolls, zodiac
from ledger.games.harn.astromancy import position_term
from ledger.games.harn.cards import BENEFITS, Benefit, Card
from ledger.games.harn.readings import dated, standing, wait_restrictions, window_end
from ledger.games.harn.records import WINDOW_DAYS, Incanting
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.tarot import Spread
from ledger.games.harn.trauma import concentration_restrictions, risk_blindness
from ledger.games.harn.true_forms import concealment_restrictions


class Incanted(Event, name="harn.incanted"):
    who: int
    card: str | None = None
    benefits: dict[Benefit, int] = {}
    date: int | None = None  # of one from before the ledger
    days: int = 30

    def apply(self, state: State) -> None:
        sheet, origin = HarnSheet.of(state, self.who), dated(state, self.date)
        incanting = Incanting(
            origin=origin, until=day_start(origin.at, self.days), card=self.card, benefits=dict(self.benefits)
        )
        sheet.incantings = standing(state, incanting, sheet.incantings)


class BenefitUsed(Event, name="harn.benefit-used"):
    who: int
    benefit: Benefit

    def apply(self, state: State) -> None:
        for each in HarnSheet.of(state, self.who).incantings:
            if self.benefit in each.benefits:
                what = f"{state.name(self.who)}'s {self.benefit} benefit"
                each.benefits[self.benefit] = state.bound(each.benefits[self.benefit] - 1, 0, None, what)


def _worth(card: Card) -> str:
    return ", ".join(f"{benefit.title()} ×{uses}" for benefit, uses in card.benefits.items())


class Incant(Spread, name="harn incant"):
    """Read the tarot to help one's own spells and talents.

    The benefits last 30 days, and `harn benefit` uses them. Even a failure cannot be retried till then.
    """

    example = 'harn incant Maude --dice "test=33 d12=8 d6=1"'
    title = "{who} performs a Tarot Incanting"

    who: Who = argument("The tarotist.")
    position: int | None = option("The astrological position, if not the date's.", None, ge=1, le=6)
    mod: int = option("Any other modifier to the EML.", 0, ge=-200, le=200)

    def decide(self, t: Table) -> None:
        state, sheet = t.state, HarnSheet.of(t.state, self.who)
        stars = position_term(state, sheet, zodiac.position_now(state, self.position))
        against = rolls.target(state, sheet, "Tarotry", stars, ("modifier", self.mod))
        rolls.enforce(
            t,
            wait_restrictions(
                state, "harn.incanting-limit", f"{state.name(self.who)} incanted", sheet.incantings
            ),
        )
        rolls.enforce(t, concealment_restrictions(state, sheet, "Tarot Incanting"))
        rolls.enforce(t, concentration_restrictions(state, sheet, "Tarot Incanting"))
        (level, _), card = self.lay(t, against, _worth)
        name, benefits = (card.name, card.benefits) if card else (None, {})
        t.emit(Incanted(who=self.who, card=name, benefits=benefits, days=WINDOW_DAYS))
        t.report(card=name)
        effect = f"{card.name}: {_worth(card)}" if card else "No effect, and no new try"
        t.say(f"It took an hour. {effect} until {state.calendar.date(window_end(state.now))}.")
        if level == "CF":
            risk_blindness(t, sheet)


class UseBenefits(Command, name="harn benefit"):
    """Use Tarot Incanting benefits on one spell or invocation."""

    example = "harn benefit Maude resistance fatigue"
    title = "{who} draws on a Tarot Incanting"

    who: Who = argument("The tarotist.")
    benefits: list[Benefit] = argument("The benefits, each at most once.", [])

    def decide(self, t: Table) -> None:
        sheet, name = HarnSheet.of(t.state, self.who), t.state.name(self.who)
        if not self.benefits:
            raise BadInput(f"Name at least one benefit: {', '.join(BENEFITS)}.")
        if len(set(self.benefits)) < len(self.benefits):
            t.refuse("harn.benefit-once", "A benefit applies only once to a spell or invocation.")
        for benefit in self.benefits:
            left = sum(each.benefits.get(benefit, 0) for each in sheet.incantings)
            if t.afford(1, left, "harn.no-benefit", f"{name} has no {benefit.title()} benefit left to use."):
                t.emit(BenefitUsed(who=self.who, benefit=benefit))
            t.say(f"{benefit.title()}: {BENEFITS[benefit]}.")
