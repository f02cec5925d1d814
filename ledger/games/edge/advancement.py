"""Raising attributes and skills, the downtime that a purchase takes, and Rush (§63.2, §63.3)."""

from ledger.game import (
    DAY,
    Command,
    Event,
    State,
    Table,
    Who,
    argument,
    capitalised,
    counted,
    match,
    option,
    start_clock,
)
from ledger.games.edge.experience import price, spend_xp
from ledger.games.edge.obligation import perhaps_meant
from ledger.games.edge.overdrawn import MovesBar
from ledger.games.edge.records import ATTRIBUTES, TOP_RATING, Training
from ledger.games.edge.sheet import EdgeSheet

HASTE_SEGMENTS = 4


class RatingRaised(MovesBar, name="edge.rating-raised"):
    who: int
    rating: str

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        ratings, unentered = (sheet.attributes, 1) if self.rating in ATTRIBUTES else (sheet.skills, 0)
        name = match(self.rating, ratings) or self.rating
        ratings[name] = ratings.get(name, unentered) + 1
        self.review_bar(state, sheet)


class TrainingBegun(Event, name="edge.training-begun"):
    """One character's days run one after another."""

    who: int
    name: str
    days: int

    def apply(self, state: State) -> None:
        training = EdgeSheet.of(state, self.who).training
        start = max([state.now, *(each.until or state.now for each in training)])
        training.append(Training(origin=state.origin, name=self.name, until=start + self.days * DAY))


class Purchase(Command):
    who: Who = argument("The character.")
    rush: bool = option("Skip the downtime, and start a Haste clock.", False)

    def buy(self, t: Table, what: str, xp: int, days: int, hint: str = "") -> None:
        """What is bought is on the sheet at once; `due` says when its days are over."""
        sheet = EdgeSheet.of(t.state, self.who)
        spend_xp(t, sheet, xp, hint=hint, at_once=self.rush)
        t.report(xp=xp, days=0 if self.rush else days)
        t.say(f"{what}: {xp} XP" + f" and {counted(days, 'day')} of downtime" * bool(days))
        if self.rush:
            haste = f"Haste: {what}"
            t.say("Rushed: if the Haste clock fills, it comes with a flaw")
            if not match(haste, t.state.character(self.who).clocks):
                start_clock(t, haste, HASTE_SEGMENTS, who=self.who)
        elif days:
            t.emit(TrainingBegun(who=self.who, name=what, days=days))


class Raise(Purchase, name="edge raise"):
    """Raise an attribute or a skill by one.

    An attribute costs 3 XP for each point of its new rating and a skill 2. Either takes a day for each.
    """

    example = "edge raise Kael melee"
    title = "{who} raises {rating}"

    rating: str = argument("The attribute or skill.")

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        known = [*ATTRIBUTES, *sheet.skills]
        rating = match(self.rating, known) or self.rating
        if rating not in known and (hint := perhaps_meant(rating, known)):
            t.warn(f"{rating} is a new skill for {t.state.name(self.who)}.{hint}")
        level = sheet.rating(rating) + 1
        if level > TOP_RATING:
            t.refuse("edge.top-rating", f"{t.state.name(self.who)}'s {rating} cannot go above {TOP_RATING}.")
        self.buy(t, f"{capitalised(rating)} {level}", price(rating, level), level)
        t.emit(RatingRaised(who=self.who, rating=rating))
