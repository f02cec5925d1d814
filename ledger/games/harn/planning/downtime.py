"""A whole party's downtime: the readers' days are shared out, and then each PC's are planned alone."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.game import Action, BadInput, State, day_start, listed, sum_text
from ledger.games.harn.fate_points import MONTH_DAYS, beats, month_owed, next_month
from ledger.games.harn.planning import offers
from ledger.games.harn.planning.foresight import day_of, foresee
from ledger.games.harn.planning.offers import BONUSES, Offer, Source
from ledger.games.harn.planning.policy import Policy, Slot, TooLargeError, Use
from ledger.games.harn.planning.rota import WORTH_A_CHANGE, Rota, best_days, promises
from ledger.games.harn.planning.terms import Terms
from ledger.games.harn.planning.workshop import Workshop, rune_for
from ledger.games.harn.records import WINDOW_DAYS
from ledger.games.harn.sheet import HarnSheet

LONGEST_DAYS = 720
EFFORT = 16_000  # standings weighed for a party's season; a count, so that every machine makes the same plan
SEASON_DAYS = 90
DAYS_A_STANDING = 2  # of a reader's, that take as long to lay out as a standing does to weigh
LEAST_CHANCE = 0.01  # of being kept, for an appointment to be made

Day = tuple[int, int]  # an astrologer, and one of their days


class Course(NamedTuple):
    """One PC's part."""

    policy: Policy
    uses: list[Use]
    spread: dict[int, float]
    in_full: bool

    @property
    def expected(self) -> float:
        return sum(fp * share for fp, share in self.spread.items())


def _worth(courses: Mapping[int, Course]) -> float:
    return sum(each.policy.value for each in courses.values())


class Downtime:
    def __init__(self, state: State, terms: Terms, money: Mapping[int, int | None]) -> None:
        self.state, self.terms, self.money, self.party = state, terms, money, terms.party(state)
        self.last = day_of(state, terms.until)
        self._check()
        self.notes: list[str] = []  # on what is left out
        self.days = foresee(state, self.last)
        self.rune = rune_for(state, self.party, terms.rune)
        self._fp = {who: HarnSheet.of(state, who).fp for who in self.party}
        self._offers = {who: self._within_reach(who) for who in self.party}
        self._fixed = {who: [*self._monthly_rolls(who), *self._bonuses(who)] for who in self.party}
        # A reading and its formulation fill an astrologer's day. By reader and day, whose it is.
        self._taken: dict[Day, int] = {
            (each.reader, day_of(state, each.origin.at)): 0
            for sheet in HarnSheet.at_all_times(state)
            for each in sheet.readings
            if each.method == "astromancy" and not state.character(sheet.who).unseen
        }
        self._effort = EFFORT * max(self.last, SEASON_DAYS) // SEASON_DAYS
        self._spent = 0
        self._found: dict[tuple[int, frozenset[Day]], Course] = {}
        neediest = sorted(self.party, key=self._fp.__getitem__)
        if len(neediest) > 1:
            self._share_oracles()
            for who in neediest:
                self._hold_best_reader(who)
        courses = self._trade_days({who: self._choose(who) for who in neediest})
        self.courses = {who: courses[who] for who in self.party}
        crafters = [who for who in self.party if "Runecraft" in HarnSheet.of(state, who).skills]
        self.workshops = [self.workshop(who) for who in dict.fromkeys([*crafters, *terms.engraver])]

    def _check(self) -> None:
        state, date = self.state, self.state.calendar.date
        if self.last < 0:
            raise BadInput(
                f"{date(self.terms.until)} is past: today is {date(state.now)}. Give a later --until, with its year."
            )
        if self.last > LONGEST_DAYS:
            raise BadInput(
                f"{date(self.terms.until)} is {self.last:,} days ahead. Plan {LONGEST_DAYS} at most."
            )
        for each in map(state.character, self.party):
            if each.npc or each.retired:
                raise BadInput(
                    f"{each.name} {'is an NPC, and has no FP' if each.npc else 'has left play'}. Plan --for a PC."
                )
        for who in self.terms.engraver:
            HarnSheet.of(state, who).ml(state, "Runecraft")
        if not self.party:
            raise BadInput("This viewer can see no PC's Hârn sheet. Leave out --player or --seen-by.")
        if not self.terms.engraver and not any(
            any(offers.sources(state, self.terms, who)) for who in self.party
        ):
            skills = listed(dict.fromkeys(offers.SKILLS.values()), "or")
            if state.screened:
                raise BadInput(f"There is no reader: nobody whose sheet this viewer sees has {skills}.")
            raise BadInput(f"There is no reader: nobody at hand has {skills}.").offering(
                Action("Give one the skill", "harn sheet", {"skill": {"Astrology": "ML"}})
            )

    def _within_reach(self, who: int) -> dict[Source, list[Offer | None]]:
        name, money, found, too_dear = self.state.name(who), self.money[who], {}, {}
        if sated := not beats(10, self._fp[who]):
            self.notes.append(f"{name} has {self._fp[who]} FP, which no d10 can beat.")
        for source in offers.sources(self.state, self.terms, who):
            if sated and source.way not in BONUSES:
                continue
            daily, why_not = offers.daily(self.days, self.terms, source, who)
            if why_not:
                self.notes.append(why_not)
            elif money is not None and (fee := next(filter(None, daily)).fee) > money:
                too_dear[source.reader] = f"{self.state.name(source.reader)}'s {sum_text(self.state, fee)}"
            else:
                found[source] = daily
        if too_dear:
            held, by = sum_text(self.state, money or 0), "budget" if money == self.terms.budget else "purse"
            self.notes.append(
                f"{name} has too little money: a {by} of {held} cannot pay {listed(too_dear.values(), 'or')} fee."
            )
        return found

    def _monthly_rolls(self, who: int) -> list[Slot]:
        slots, due = [], month_owed(self.state, MONTH_DAYS)
        while due is not None and (day := max(0, day_of(self.state, due))) <= self.last:
            extra = HarnSheet.of(self.days[day], who).extra_dice
            slots.append(Slot(day, Offer(Source("increase", due), extra=extra), True))
            due = next_month(self.state.calendar, due, MONTH_DAYS)
        return slots

    def _bonuses(self, who: int) -> list[Slot]:
        """The best reader of each kind, on the last day, unless the PC has had one that lasts."""
        sheet, slots = HarnSheet.of(self.days[-1], who), []
        had: dict[str, list[object]] = {
            "runecast": [
                each.bonus or day_of(self.state, each.origin.at) == self.last for each in sheet.runecastings
            ],
            "tarot": [
                each.card or day_of(self.state, each.origin.at) == self.last for each in sheet.tarot_readings
            ],
        }
        for way in BONUSES:
            found = [self._offers[who].pop(each)[-1] for each in list(self._offers[who]) if each.way == way]
            if found and not any(had[way]):
                best = max(
                    filter(None, found),
                    key=lambda each: (sum(won * share for won, share in each.dice), -each.fee),
                )
                slots.append(Slot(self.last, best, True))
        return slots

    def _share_oracles(self) -> None:
        """A Vision or Rite binds its reader for everyone. All may join a Rite, and a Vision goes to who has least."""
        held = {who: float(fp) for who, fp in self._fp.items()}
        for source in dict.fromkeys(
            each for own in self._offers.values() for each in own if each.way in ("vision", "rite")
        ):
            theirs = {who: own.pop(source) for who, own in self._offers.items() if source in own}
            worth = [promises(daily, self._fp[who]) for who, daily in theirs.items()]
            for day in best_days([sum(each) for each in zip(*worth, strict=True)]):
                open_to = {who: offer for who, daily in theirs.items() if (offer := daily[day])}
                for who in open_to if source.way == "rite" else [min(open_to, key=held.__getitem__)]:
                    held[who] += offers.promise(open_to[who], int(held[who]))
                    # A shaman rolls whenever the Rite is held.
                    self._fixed[who].append(Slot(day, open_to[who], source == ("rite", who)))

    def _free(self, who: int) -> dict[Source, list[Offer | None]]:
        free = {
            source: [
                offer
                if source.way != "astromancy" or self._taken.get((source.reader, day), who) == who
                else None
                for day, offer in enumerate(daily)
            ]
            for source, daily in self._offers[who].items()
        }
        return {source: daily for source, daily in free.items() if any(daily)}

    def _hold_best_reader(self, who: int) -> None:
        """So that nobody's second opinion takes the place of another's first."""
        choices, money = [], self.money[who]
        for source, daily in self._free(who).items():
            if source.way == "astromancy":
                worth, fee = promises(daily, self._fp[who]), next(filter(None, daily)).fee
                days = sorted(best_days(worth), key=lambda day: -worth[day])[
                    : money // fee if fee and money else None
                ]
                choices.append((sum(worth[day] for day in days), source.reader, days))
        if choices:
            _, reader, days = max(choices)
            self._taken |= {(reader, day): who for day in days}

    def _course(self, who: int) -> Course:
        def weigh(slots: Sequence[Slot], most: int | None = None) -> Policy:
            try:
                policy = Policy(
                    tuple(slots), self._fp[who], self.money[who], self.terms.worth, self.last, most
                )
            except TooLargeError:
                self._spent += most or 0
                raise
            self._spent += policy.size
            return policy

        self._spent += self.last * len(self._offers[who]) // DAYS_A_STANDING
        rota = Rota(self._free(who), self._fixed[who], self._fp[who])
        policy, in_full = rota.search(weigh, self._effort // len(self.party))
        uses, spread = policy.forecast()
        likely = [slot for slot, use in zip(policy.slots, uses, strict=True) if use.chance >= LEAST_CHANCE]
        if len(likely) < len(uses):
            uses, spread = (policy := weigh(likely)).forecast()
        return Course(policy, uses, spread, in_full)

    def _choose(self, who: int) -> Course:
        """Their best course on the days that others have left, which are then theirs."""
        others = {day: whose for day, whose in self._taken.items() if whose != who}
        if (key := (who, frozenset(others))) not in self._found:
            self._found[key] = self._course(who)
        slots = self._found[key].policy.slots
        self._taken = others | {
            (offer.source.reader, day): who for day, offer, _ in slots if offer.source.way == "astromancy"
        }
        return self._found[key]

    def _claims(self, who: int) -> list[frozenset[Day]]:
        """Days that they might take from others: all, one PC's, those of a reader 30 days apart, or one."""
        held = {day: whose for day, whose in self._taken.items() if whose not in (0, who)}
        alike: dict[object, set[Day]] = defaultdict(set)
        for (reader, day), whose in held.items():
            for kind in (None, whose, (reader, day % WINDOW_DAYS, None), (reader, day)):
                alike[kind].add((reader, day))
        return list(dict.fromkeys(map(frozenset, alike.values())))

    def _trade_days(self, courses: dict[int, Course]) -> dict[int, Course]:
        """While the effort lasts, a PC takes days from the others wherever the party gains by it."""
        for who, claim in [(pc, days) for pc in courses for days in self._claims(pc)]:
            if self._spent >= self._effort:
                break
            before = self._taken
            self._taken = {day: whose for day, whose in before.items() if day not in claim}
            # Those who lose a day choose next, and then anyone may take up what has been given up.
            order = sorted(courses, key=lambda each: (each != who, each not in map(before.get, claim)))
            traded = {each: self._choose(each) for each in order}
            if _worth(traded) > _worth(courses) + WORTH_A_CHANGE:
                return self._trade_days(traded)
            self._taken = before
        return courses

    def workshop(self, who: int) -> Workshop:
        busy = [day for reader, day in self._taken if reader == who]
        price = 0 if who in self.party else self.terms.engraver.get(who, 0)
        return Workshop(self.days, who, busy, price, self.money.get(who))

    def moment(self, day: int) -> int:
        return max(self.state.now, day_start(self.state.now, day))
