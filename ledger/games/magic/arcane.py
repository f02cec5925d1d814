"""Casting and countering arcane spells."""

from typing import NamedTuple

from ledger.game import (
    Action,
    BadInput,
    Command,
    Event,
    State,
    Table,
    Who,
    argument,
    faces,
    itemised,
    label_for,
    listed,
    option,
    pick,
)
from ledger.games.magic.health import able, wound
from ledger.games.magic.house_rules import EXHAUST_MD, MD_CAP, MOST_DICE
from ledger.games.magic.implements import drain
from ledger.games.magic.inventory import need_room, tire
from ledger.games.magic.magic_dice import (
    BLAST_ABOVE,
    absorptions,
    fatigue_from,
    feedback_from,
    matched_sets,
    may_add_die,
    spell_sum,
)
from ledger.games.magic.rounds import take_turn
from ledger.games.magic.saves import SAVE_RESULT, Saver
from ledger.games.magic.sheet import MagicSheet


class MdExhausted(Event, name="magic.md-exhausted"):
    who: int
    by: int

    def apply(self, state: State) -> None:
        sheet = MagicSheet.of(state, self.who)
        what = f"{state.name(self.who)}'s exhausted MD"
        sheet.exhausted_md = state.bound(sheet.exhausted_md + self.by, 0, None, what)


class Channelled(NamedTuple):
    """What the Magic Dice came to."""

    dice: list[int]  # empty where only the results are known
    total: int | None
    fatigue: int
    feedback: int


class Casting(Saver):
    """What a spell and a counterspell have in common."""

    dice = {
        "cast": "a d6 for each MD invested",
        "extra": "the extra d6s taken for 6s",
        "concentration": "d20 for the WIL save to keep concentration, when distracted",
    }
    results = {
        "fatigue": "the Fatigue gained, in place of the MD",
        "feedback": "the Feedback taken, in place of the MD",
        "sum": "the sum after armor, in place of the MD",
        "concentration": SAVE_RESULT,
    }
    choices = {
        "extra": "the most extra dice to take on 6s: 0 to 3",
        "power": "Power spent against Feedback: 0, 2, 3 or 4, at 1 a die for whole sets, or most",
        "close": "whom a Blast reaches, if --close names nobody: nobody, party or some",
        "NAME": "after some, whether that character is Close: yes or no",
    }

    count: int = argument("How many MD to invest.", ge=1, le=MOST_DICE)
    distracted: bool = option("Distracted, silent or subtle: it takes a WIL save not to fizzle.", False)
    close: list[Who] = option(
        "Someone Close, whom a Blast would harm. Otherwise you are asked when there is one.", []
    )

    def channel(self, t: Table) -> int | None:
        """Roll and pay for the dice. Returns [sum], which is 0 for a fizzle and None if it is not known."""
        sheet = able(t, self.who)
        bystanders = [each for each in MagicSheet.each(t.state, self.close) if each is not sheet]
        self._check(t, sheet)
        rolled = self._recall(t) or self._roll(t, sheet)
        total = rolled.total
        if self.distracted:
            held = self.save(t, "concentration", "wil")
            t.report(successes=int(held))  # a spell that fails anyway would hide how the save went
            total = total if held else 0
        else:
            self.no_save()
        if total == 0:
            costly = rolled.fatigue or rolled.feedback
            t.say(f"The spell fizzles, {'but its price is paid' if costly else 'at no cost'}.")
        if EXHAUST_MD.of(t.state) and (spent := min(rolled.fatigue, sheet.md)):
            t.emit(MdExhausted(who=self.who, by=spent))
        tire(t, sheet, rolled.fatigue)
        feedback = _absorb(t, sheet, rolled)
        wound(t, sheet, feedback, "wil")
        if blast := feedback > BLAST_ABOVE:
            t.warn(f"Blast: everyone Close takes {feedback} Feedback too.")
            for bystander in bystanders if self.close else _ask_who_is_close(t, sheet, feedback):
                wound(t, bystander, feedback, "wil")
        count = len(rolled.dice) or self.count
        t.report(total=total, count=count, fatigue=rolled.fatigue, feedback=feedback, blast=blast)
        return total

    def _check(self, t: Table, sheet: MagicSheet) -> None:
        name = t.state.name(self.who)
        if self.count > sheet.md:
            sources = itemised(sheet.md_sources)
            t.refuse(
                "magic.not-enough-md",
                f"{name} has {sheet.md} MD{f' ({sources})' if sources else ''}, and cannot invest {self.count}.",
                *([] if sources else [Action("Set them", "magic sheet", {"who": name, "md": "N"})]),
            )
        if self.count > (cap := MD_CAP.of(t.state)):
            t.refuse("magic.md-cap", f"The house rule magic.md-cap allows no spell beyond {cap} MD.")
        need_room(t, sheet, self.count, f"{self.count} MD")
        if self.count == sheet.free_slots:
            t.warn(f"These dice could fill {name}'s last slot, which means 0 HP before any Feedback.")

    def _recall(self, t: Table) -> Channelled | None:
        total = t.result_number("sum", 0, 6 * MOST_DICE)
        fatigue = t.result_number("fatigue", 0, MOST_DICE)
        feedback = t.result_number("feedback", 0, 6 * MOST_DICE)
        if total is None and fatigue is None and feedback is None:
            return None
        t.say(f"From the notes: {fatigue or 0} Fatigue and {feedback or 0} Feedback.")
        return Channelled([], total, fatigue or 0, feedback or 0)

    def _roll(self, t: Table, sheet: MagicSheet) -> Channelled:
        dice = t.roll("cast", self.count, 6)
        t.say(f"{self.count} MD: {faces(dice)}.")
        limit = min(MD_CAP.of(t.state), sheet.free_slots)
        if may_add_die(dice, self.count, limit):
            chosen = t.how_many("extra", 3, "How many extra dice, at most, for the 6s?")
            while may_add_die(dice, self.count, limit) and (
                t.has_dice("extra") if chosen is None else len(dice) < self.count + chosen
            ):
                dice.append(t.die("extra", 6))
            t.say(f"Extra dice for 6s: {faces(dice[self.count :]) or 'none taken'}.")
        elif 6 in dice and len(dice) < MOST_DICE:
            t.say("No extra die for the 6: the cap or the empty slots allow no more.")
        total = spell_sum(dice, sheet.armor_value)
        armor = f" ({sum(dice)}, armor -{sheet.armor_value})" if sheet.armor_value else ""
        t.say(f"[dice] {len(dice)}, [sum] {total}{armor}, highest {max(dice)}.")
        if fatigue := fatigue_from(dice):
            t.say(f"{fatigue} Fatigue, one for each 4 to 6.")
        if feedback := feedback_from(dice):
            t.say(
                f"Feedback {feedback} from {listed('-'.join(map(str, each)) for each in matched_sets(dice))}."
            )
        return Channelled(dice, total, fatigue, feedback)


def _ask_who_is_close(t: Table, caster: MagicSheet, feedback: int) -> list[MagicSheet]:
    state, name = t.state, t.state.name(caster.who)
    # A secret character is harmed only by an entry that names them, and so is secret too.
    others = [
        each
        for each in MagicSheet.living(state)
        if each is not caster and not state.character(each.who).secret
    ]
    if not others:
        return []
    question = (
        f"A Blast of {feedback}! Who is Close to {name}: nobody, the whole party, or some that you pick?"
    )
    reach = t.choose("close", ("nobody", "party", "some"), "nobody", question)
    if reach == "party":
        return [each for each in others if not state.character(each.who).npc]
    if reach == "nobody":
        harm = Action("If someone was", "magic damage", {"points": feedback, "kind": "feedback"})
        t.say("Nobody was Close.", harm)
        return []
    return [
        each
        for each in others
        if t.choose(label_for(each.who), ("no", "yes"), "no", f"Is {state.name(each.who)} Close to {name}?")
        == "yes"
    ]


def _absorb(t: Table, sheet: MagicSheet, rolled: Channelled) -> int:
    """Offer to spend Power, and return the Feedback that is left."""
    implement = sheet.implement
    if not (implement and rolled.dice and rolled.feedback):
        return rolled.feedback
    left = absorptions(rolled.dice, implement.power)
    question = f"Spend how much Power against {rolled.feedback} Feedback?"
    options = [*map(str, left), "most"] if len(left) > 1 else ["0"]
    choice = t.choose("power", options, "0", question)
    if spent := max(left) if choice == "most" else int(choice):
        t.say(f"{implement.name} absorbs {rolled.feedback - left[spent]} of it for {spent} Power.")
        drain(t, sheet, implement, spent)
    return left[spent]


class Cast(Casting, name="magic cast"):
    """Cast an arcane spell, with its Fatigue, Feedback and Blast."""

    example = "magic cast Harvald 3 --spell Firebolt --dice 3,5,5 --choose power=2"
    title = "{who} casts[ {spell}] with {count} MD"

    spell: str | None = option("What is cast.", None)

    def decide(self, t: Table) -> None:
        take_turn(t, self.who)
        t.report(outcome="fizzled" if self.channel(t) == 0 else "worked")


class Counterspell(Casting, name="magic counterspell"):
    """Roll MD against an enemy's spell.

    An equal or higher sum cancels it.
    """

    example = "magic counterspell Harvald 2 --against 7"
    title = "{who} counters with {count} MD"

    against: int = option("The enemy spell's sum, after armor.", ge=1, le=99)

    def decide(self, t: Table) -> None:
        total = self.channel(t)
        if total is None:
            raise BadInput("A counterspell turns on its sum. Add --result sum=N.")
        cancelled = total >= self.against
        fate = "is cancelled" if cancelled else "takes effect"
        t.say(f"{total} against {self.against}: the enemy's spell {fate}.")
        t.report(outcome="cancelled" if cancelled else "failed")


class Cantrip(Command, name="magic cantrip"):
    """Use an innate cantrip, which costs nothing."""

    example = "magic cantrip Harvald Spark"
    title = "{who} uses the cantrip {cantrip}"

    who: Who = argument("The caster.")
    cantrip: str = argument("One of those on the sheet.")

    def decide(self, t: Table) -> None:
        sheet, name = able(t, self.who), t.state.name(self.who)
        if not sheet.cantrips:
            raise BadInput(f"{name} has no cantrips.").offering(
                Action("List them", "magic sheet", {"who": name, "cantrip": "NAME"})
            )
        t.say(f"{pick(self.cantrip, sheet.cantrips, 'cantrip')} needs no dice, words or gestures.")
