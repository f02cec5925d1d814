"""What every action goes through: being able to act, having the time, knowing the skill, and paying."""

from ledger.game import HOUR, Character, Command, Event, State, Table, Who, argument, counted, on, option
from ledger.games.guardians import chi
from ledger.games.guardians.cards import ASPECTS, Aspect
from ledger.games.guardians.draws import RefillsNoted
from ledger.games.guardians.items import ChargesChanged, need_in_use, owned
from ledger.games.guardians.records import FOCUS_BONUS, Item
from ledger.games.guardians.rounds import end_battle, in_battle, need_able, take_time
from ledger.games.guardians.sheet import Battle, GuardianSheet
from ledger.games.guardians.skills import SKILLS, Cost, Skill, Speed

_PREPARATIONS = ("Focus", "Channel")  # these build up to an action, and do not use each other up


class Prepared(Event, name="guardians.prepared"):
    who: int
    focus: int = 0
    channel: int = 0

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        sheet.focus += self.focus
        sheet.channel += self.channel
        sheet.prepared_at = state.now


class PreparationSpent(Event, name="guardians.preparation-spent"):
    who: int

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        sheet.focus = sheet.channel = 0


class CumulativeUsed(Event, name="guardians.cumulative-used"):
    who: int
    skill: str

    def apply(self, state: State) -> None:
        uses = GuardianSheet.of(state, self.who).turn.uses
        uses[self.skill] = uses.get(self.skill, 0) + 1


class FuryPassed(Event, name="guardians.fury-passed"):
    who: int

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        sheet.hindrances = {key: each for key, each in sheet.hindrances.items() if not each.at_once}


class Actor:
    """One character's part in one entry."""

    def __init__(self, t: Table, who: int, source: str | None = None, prefer: Aspect | None = None) -> None:
        self.t, self.who, self.name = t, who, t.state.name(who)
        self.sheet = GuardianSheet.of(t.state, who)
        self.prefer = prefer
        self.source = None if source is None else owned(self.sheet, source)
        self.source_fits = False
        self.focus = 0  # the bonus that this action may put on one card
        self.acted = False
        self._chi_before = dict(self.sheet.chi)
        self._room_before = {aspect: self.sheet.room(aspect) for aspect in ASPECTS}
        need_able(t, self.sheet)
        if self.source:
            need_in_use(t, self.sheet, self.source)

    def begin(self, speed: Speed) -> int:
        """Start an action, which takes up any Focus and Channel. Returns the Channel."""
        take_time(self.t, self.sheet, speed)
        self.acted |= speed != "free"
        focus, channel = self.sheet.focus, self.sheet.channel
        if speed == "free" or not (focus or channel):
            return 0
        self.focus = FOCUS_BONUS * focus
        self.t.emit(PreparationSpent(who=self.who))
        return channel

    def use(self, skill: Skill, times: int = 1) -> None:
        self.need_level(skill)
        channel = 0
        if skill.name in _PREPARATIONS:
            take_time(self.t, self.sheet, skill.speed)
        else:
            channel = self.begin(skill.speed)
        if skill.cumulative and in_battle(self.t.state):
            self.t.emit(CumulativeUsed(who=self.who, skill=skill.name))
            times = self.sheet.turn.uses[skill.name]
        if any(skill.cost) or self._scroll(skill):
            self._pay(skill, skill.cost.times(times), channel)

    def refill_after_cost(self) -> None:
        """A Yin or Yang that was drawn ahead of its action counts as coming after that action's cost."""
        sheet = self.sheet
        if not (sheet.refills and sheet.deck.in_play):
            return
        for aspect, gained in sheet.refills.items():
            if sheet.chi[aspect] < min(gained, self._chi_before[aspect]):
                self.t.refuse(
                    "guardians.chi",
                    f"The cost comes before the card, and {self.name} held too little {aspect} then.",
                )
        for aspect in sheet.refills:
            if (freed := sheet.room(aspect) - self._room_before[aspect]) > 0:
                self.t.say(f"{aspect.title()} came after the cost, and refills {freed}.")
                chi.gain(self.t, sheet, aspect, freed)
        self.t.emit(RefillsNoted(who=self.who))

    def boost(self, times: int) -> int:
        """Chi boosts on one card."""
        if times:
            self.need_boosts(times)
            self.use(SKILLS["Chi boost"], times)
        return times

    def need_boosts(self, times: int) -> None:
        if times > self.sheet.boost_limit:
            most = counted(self.sheet.boost_limit, "Chi boost")
            self.t.refuse(
                "guardians.boosts", f"{self.name} may put {most} on a card, one for each level held."
            )

    def need_level(self, skill: Skill) -> None:
        if (
            skill.discipline
            and not self._scroll(skill)
            and (level := self.sheet.levels[skill.discipline]) < skill.level
        ):
            needed = f"{skill.discipline.title()} {skill.level}"
            self.t.refuse(
                "guardians.level", f"{skill.name} needs {needed}, and {self.name} has level {level}."
            )

    def can_pay(self, cost: Cost) -> bool:
        held = self.sheet.chi
        return cost.yin <= held["yin"] and cost.yang <= held["yang"] and sum(cost) <= sum(held.values())

    def need_chi(self, what: str, cost: Cost) -> None:
        if not self.can_pay(cost):
            held = f"{self.sheet.chi['yin']} yin and {self.sheet.chi['yang']} yang"
            self.t.refuse("guardians.chi", f"{what} needs {cost}, and {self.name} holds {held}.")

    def spend(self, cost: Cost) -> Cost:
        """Take as much of a cost as is held. Chi of either aspect comes from the fuller, or as preferred."""
        held = self.sheet.chi
        taken: dict[Aspect, int] = {"yin": min(cost.yin, held["yin"]), "yang": min(cost.yang, held["yang"])}
        for _ in range(cost.either):
            if spare := [aspect for aspect in ASPECTS if held[aspect] > taken[aspect]]:
                taken[
                    max(spare, key=lambda aspect: (aspect == self.prefer, held[aspect] - taken[aspect]))
                ] += 1
        for aspect, amount in taken.items():
            chi.lose(self.t, self.sheet, aspect, amount)
        return Cost(taken["yin"], taken["yang"])

    def after_item(self, skill: Skill, cost: Cost) -> Cost:
        """What is left of a cost once the item given with --from has paid all that it can."""
        if self._scroll(skill):
            return Cost()
        item = self.source
        purposes = {skill.discipline, "offensive magic" if skill.offensive else None}
        if item and item.charges and purposes.intersection(item.gear.pays_for):
            left = self._reduced(cost, item.charges, item.gear.gives)
            self.source_fits |= left != cost or not any(cost)
            return left
        return cost

    def _pay(self, skill: Skill, cost: Cost, channel: int) -> None:
        channelled = self._reduced(cost, channel, list(ASPECTS))
        left = self.after_item(skill, channelled)
        self.need_chi(skill.name, left)
        line = f"{self.name} pays {self.spend(left)} for {skill.name}"
        if channelled != cost:
            line += f"; Channel saves {sum(cost) - sum(channelled)}"
        if scroll := self._scroll(skill):
            line += f"; {scroll.name} fades"
            self._mark_off(scroll, 1)
        elif self.source and (charges := sum(channelled) - sum(left)):
            line += f"; {self.source.name} gives {charges}"
            self._mark_off(self.source, charges)
        self.t.say(f"{line}.")

    def _mark_off(self, item: Item, charges: int) -> None:
        self.t.emit(ChargesChanged(who=self.who, name=item.name, by=-charges))

    def _scroll(self, skill: Skill) -> Item | None:
        if not (self.source and self.source.charges and self.source.gear.scroll == skill.name):
            return None
        self.source_fits = True
        return self.source

    def _reduced(self, cost: Cost, by: int, aspects: list[Aspect]) -> Cost:
        """Take points off a cost: off the preferred aspect first, or else the one that is harder to pay."""
        due: dict[Aspect, int] = {"yin": cost.yin, "yang": cost.yang}
        for _ in range(min(by, cost.yin + cost.yang)):
            if owing := [aspect for aspect in aspects if due[aspect]]:
                due[
                    max(
                        owing,
                        key=lambda aspect: (aspect == self.prefer, due[aspect] - self.sheet.chi[aspect]),
                    )
                ] -= 1
        return Cost(due["yin"], due["yang"], cost.either)


def lapse(t: Table) -> None:
    """A round is a few seconds, and Focus and Channel are for an action soon after."""
    if Battle.of(t.state).is_stale(t.state):
        end_battle(t)
    for sheet in GuardianSheet.active(t.state):
        if (sheet.focus or sheet.channel) and t.state.now - sheet.prepared_at >= HOUR:
            t.emit(PreparationSpent(who=sheet.who))


class Acting(Command):
    """A command in which one character acts, and may pay for skills."""

    who: Who = argument("Who acts.")
    source: str | None = option("A staff, wand, sword or scroll that pays what it can.", None, flag="from")
    pay: Aspect | None = option(
        "The aspect that boosts spend, and that Channel or an item covers, first.", None
    )

    def perform(self, t: Table, actor: Actor) -> None:
        raise NotImplementedError

    def decide(self, t: Table) -> None:
        lapse(t)  # the clock may have been moved by an entry's own date
        actor = Actor(t, self.who, self.source, self.pay)
        self.perform(t, actor)
        if (
            actor.acted
            and not in_battle(t.state)
            and any(each.at_once for each in actor.sheet.hindrances.values())
        ):
            t.emit(FuryPassed(who=self.who))
        if actor.source and not actor.source_fits:
            reason = "cannot pay for this" if actor.source.charges else "has no charges"
            t.refuse("guardians.item-chi", f"{actor.source.name} {reason}. Leave out --from.")


@on("scene end")
def drop_preparations(t: Table, present: list[Character]) -> None:
    for sheet in GuardianSheet.active(t.state):
        if sheet.focus or sheet.channel:
            t.emit(PreparationSpent(who=sheet.who))


@on("time passes")
def move_on(t: Table, present: list[Character]) -> None:
    lapse(t)
