"""Playing a plan: each PC follows their policy, and after a mishap all is planned again."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from itertools import count

from ledger.game import BadInput, Command, State, day_start, match
from ledger.games.harn import (
    astromancy,
    engraving,
    fate_points,
    oracles,
    runecasting,
    star_attunement,
    tarot,
    trauma,
)
from ledger.games.harn.planning import offers
from ledger.games.harn.planning.downtime import Downtime
from ledger.games.harn.planning.foresight import day_of
from ledger.games.harn.planning.offers import Source
from ledger.games.harn.planning.policy import Policy, Slot, Standing
from ledger.games.harn.planning.steps import steps_of
from ledger.games.harn.planning.terms import Terms
from ledger.games.harn.planning.workshop import Work, Workshop
from ledger.games.harn.sheet import HarnSheet, HarnTable

_COMMANDS: dict[str, type[Command]] = {
    "attune": star_attunement.Attune,
    "astromancy": astromancy.Astromancy,
    "vision": oracles.Vision,
    "rite": oracles.Rite,
    "runecast": runecasting.Runecast,
    "tarot": tarot.ReadTarot,
}
_DUES = trauma.recovery_tests, engraving.engraving_rolls, fate_points.monthly_rolls


@dataclass
class Follower:
    """A PC's place in their policy."""

    who: int
    policy: Policy
    standing: Standing
    place: int = 0

    def next_slot(self, money: int | None) -> Slot | None:
        while self.place < len(self.policy.slots):
            if self.policy.keeps(self.place, self.standing, money):
                return self.policy.slots[self.place]
            self.move_on(None)
        return None

    def move_on(self, outcome: int | None) -> None:
        self.standing = self.policy.after(self.place, self.standing, outcome)
        self.place += 1


def _dues(state: State) -> list[tuple[int, Command]]:
    dues = (due for hook in _DUES for due in hook.call(state))
    return sorted(((due.at, due.roll) for due in dues if due.roll), key=lambda pair: pair[0])


def _shocked(state: State) -> set[int]:
    return {sheet.who for sheet in HarnSheet.active(state) if sheet.aural_shock}


def _outcome(state: State, follower: Follower, source: Source) -> int:
    sheet = HarnSheet.of(state, follower.who)
    if source.way in ("astromancy", "vision", "rite"):
        reading = sheet.reading_by(source.reader, source.way)
        return reading.increase if reading else 0
    return {"attune": sheet.extra_dice, "increase": min(1, sheet.fp - follower.standing[0])}.get(
        source.way, 0
    )


class Playing:
    def __init__(self, terms: Terms, present: Callable[[], State]) -> None:
        self._terms, self._present, self._money = terms, present, terms.allowances(present())

    def moves(self) -> Iterator[Command | int]:
        plan = Downtime(self._present(), self._terms, self._money)
        if not any(steps_of(plan)):
            raise BadInput(" ".join(["There is nothing to record.", *dict.fromkeys(plan.notes)]))
        upset = yield from self._catch_up()
        while upset or (yield from self._follow(plan)):
            plan, upset = Downtime(self._present(), self._terms, self._money), False

    def _catch_up(self) -> Generator[Command, None, bool]:
        """Make the rolls that are due, and formulate what waits. True if there were any."""
        made = False
        while True:
            state = self._present()
            due = [roll for at, roll in _dues(state) if at <= state.now] or [
                astromancy.Formulate(reader=each.reader, querent=sheet.who)
                for sheet in HarnSheet.each(state, self._terms.party(state))
                for each in sheet.readings
                if each.deferred and self._can_formulate(state, each.reader)
            ]
            if not due:
                return made
            made = True
            yield due[0]

    @staticmethod
    def _can_formulate(state: State, reader: int) -> bool:
        at_hand = [each for each in HarnSheet.active(state) if each.who == reader]
        return any(not any(trauma.diviner_restrictions(state, each, "")) for each in at_hand)

    def _follow(self, plan: Downtime) -> Generator[Command | int, None, bool]:
        """True if something has happened that the plan did not foresee."""
        began, shocked, today = plan.state.now, _shocked(plan.state), 0
        followers = [Follower(who, each.policy, each.policy.start) for who, each in plan.courses.items()]
        while True:
            state = self._present()
            slots = [(slot, each) for each in followers if (slot := each.next_slot(self._money[each.who]))]
            works = [(work, shop) for shop in plan.workshops if (work := self._next_work(state, shop, today))]
            if now := [(slot, each) for slot, each in slots if slot.day <= today]:
                # A Rite waits for all who are to join it, and a card for all else, since it may bring a choice.
                turns = {"increase": -1, "rite": 1, "runecast": 2, "tarot": 3}
                slot, first = min(now, key=lambda pair: turns.get(pair[0].offer.source.way, 0))
                source = slot.offer.source
                together = [each for other, each in now if other.offer.source == source]
                if not (yield from self._keep(slot, together if source.way == "rite" else [first])):
                    return True
            elif begun := [(work, shop) for work, shop in works if work.day == today]:
                if any(trauma.diviner_restrictions(state, HarnSheet.of(state, begun[0][1].who), "")):
                    return True
                yield self._engraving(state, plan.rune, *begun[0])
            elif today == plan.last:
                return False
            else:
                dues = [today + day_of(state, at) for at, _ in _dues(state)]
                days = [*(slot.day for slot, _ in slots), *(work.day for work, _ in works), *dues]
                today = max(today + 1, min([plan.last, *days]))
                yield day_start(began, today)
                yield from self._catch_up()
            if _shocked(self._present()) != shocked:
                return True

    def _keep(self, slot: Slot, followers: list[Follower]) -> Generator[Command, None, bool]:
        """False if the appointment cannot be kept, or comes out, as planned."""
        source, state, people = slot.offer.source, self._present(), [each.who for each in followers]
        if source.way != "increase":
            if any(HarnSheet.of(state, each.who).fp != each.standing[0] for each in followers):
                return False
            if offers.bars(state, self._terms, source, people[0]):
                return False
            yield self._command(state, source, people)
        for each in followers:
            money = self._money[each.who]
            self._money[each.who] = money and money - each.policy.slots[each.place].offer.fee
            each.move_on(_outcome(self._present(), each, source))
        return all(each.policy.foresaw(each.place, each.standing) for each in followers)

    def _command(self, state: State, source: Source, people: list[int]) -> Command:
        fields, others = (
            offers.fields_of(self._terms, source, people[0]),
            [who for who in people if who != source.reader],
        )
        if source.way == "vision":
            fields = {"reader": source.reader, "querents": people}
        elif source.way == "rite":
            outsiders = [who for who in others if who in self._terms.outsider]
            insiders = [who for who in others if who not in outsiders]
            fields = {"reader": source.reader, "participants": insiders, "outsider": outsiders}
        if others and HarnSheet.of(state, source.reader).fee:
            fields["paid_by"] = self._terms.paid_by
        return _COMMANDS[source.way](**fields)

    def _next_work(self, state: State, shop: Workshop, today: int) -> Work | None:
        if any(each.crafter == shop.who for each in HarnTable.of(state).engravings.values()):
            return None
        return shop.next_work(today, self._money.get(shop.who))

    def _engraving(self, state: State, rune: str, work: Work, shop: Workshop) -> Command:
        table, money = HarnTable.of(state), self._money.get(shop.who)
        names = (f"{rune} {work.kind} {number}" for number in count(1))
        name = next(each for each in names if not match(each, [*table.rune_objects, *table.engravings]))
        self._money[shop.who] = money and money - shop.price
        craft = engraving.best_craft(HarnSheet.of(state, shop.who))
        return engraving.StartEngraving(
            who=shop.who, name=name, kind=work.kind, rune=[rune], craft=craft, fee=shop.price or None
        )
