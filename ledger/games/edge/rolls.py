"""A roll from the pool to its outcome, with the Story Beats and Boons that it brings."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.game import BadInput, Command, Table, Who, argument, counted, faces, option
from ledger.games.edge import house_rules, pools
from ledger.games.edge.beats import bank, offer_draw
from ledger.games.edge.boons import afford_boons, earns_boons, reward_failure, spend_boons
from ledger.games.edge.pools import DEFAULT_DV, OUTCOMES, Circumstances, Outcome, Pool, Position
from ledger.games.edge.records import LAST_STAND, MOST_HARM, Attribute
from ledger.games.edge.sheet import EdgeSheet

DICE = {
    "pool": "the d10s of the pool",
    "ones": "1s re-rolled for a Detailed or Intricate Description",
    "position": "the die re-rolled at Dominant or Desperate",
    "boon": "dice re-rolled for a Boon each, lowest first",
}
RESULTS = {
    "pool": "clean, cost, partial, miss, or a number of successes",
    "beats": "the Story Beats of a roll given by its result",
}
CHOICES = {"boon": "the most Boons to spend on re-rolls while short of the DV; by default 0"}
CRITICALS = ("Strong", "Exceptional", "Legendary", "Mythic")
MOST_SUCCESSES = 50
PROMOTION_BEATS = 2


class Result(NamedTuple):
    outcome: Outcome
    successes: int | None  # unknown if the GM gave only the outcome
    beats: int
    tens: int = 0
    position: Position = "controlled"

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("clean", "cost")


class Rolling(Circumstances, Command):
    """A command that calls for a roll."""

    dice = DICE
    results = RESULTS
    choices = CHOICES

    trivial: bool = option("Nothing is at stake, or it is a repeat: failure earns no Boons.", False)

    def attempt(self, t: Table, ratings: Sequence[str], dv: int, bonus: int = 0, worse: int = 0) -> Result:
        return self.settle(t, self.throw(t, ratings, dv, bonus, worse), dv)

    def throw(
        self, t: Table, ratings: Sequence[str], dv: int, bonus: int = 0, worse: int = 0, side: str = ""
    ) -> Result:
        """Roll and re-roll. A second roll in one entry has its `side` before each label."""
        sheet = self.roller(t.state)
        held = sheet.boons
        if self.improve:
            if not self.steps_down(sheet, worse):
                t.refuse("edge.position-cap", "No Position is better than Dominant. Leave out --improve.")
            spend_boons(t, EdgeSheet.of(t.state, self.who), 1)
        if sheet.harm >= MOST_HARM and LAST_STAND not in sheet.conditions:
            t.warn(f"{t.state.name(self.who)} rolls at Harm {sheet.harm}, which incapacitates.")
        pool = self.gather(t.state, ratings, bonus, worse)
        for line in pool.working:
            (t.warn if line.endswith("?") else t.say)(line)  # a question is about a slip of the pen
        result = _recall(t, dv, side, pool.automatic) or self._roll(t, sheet, pool, dv, side, held)
        return result._replace(position=pool.position)

    def _roll(self, t: Table, sheet: EdgeSheet, pool: Pool, dv: int, side: str, held: int) -> Result:
        """`held` is the hand before any Boon went on this roll, against which they are all counted."""
        dice = t.roll(_label(side, "pool"), pool.dice, 10)
        seen = list(dice)
        t.say(f"Rolled {faces(dice)}")

        def again(label: str, old: int, count: int, why: str) -> None:
            new = t.roll(_label(side, label), count, 10)
            dice[:] = pools.replaced(dice, old, new)
            seen.extend(new)
            t.say(f"{why} re-rolls {faces([old] * count)} → {faces(new)}")

        def hits() -> int:
            return pool.automatic + pools.successes(dice, house_rules.TEN.of(t.state))

        if ones := pools.ones_rerolled(dice, self.description):
            again("ones", 1, ones, self.description.title())
        old = pools.position_die(dice, pool.position, house_rules.DESPERATE_TENS.of(t.state))
        rerolled = pool.position == "desperate" and t.has_dice(_label(side, "position"))
        if old and (rerolled or not self.decline):
            try:
                again("position", old, 1, pool.position.title())
            except BadInput as lack:
                decline = f"--{side}-decline" if side else "--decline"
                forced = " --force REASON" * (pool.position == "desperate")
                lack.message += f" If it was not re-rolled, add {decline}{forced}."
                raise
        elif old and pool.position == "desperate":
            t.refuse("edge.desperate-reroll", f"At Desperate the {old} must be re-rolled.")

        boon, chosen, spent = _label(side, "boon"), None, 0
        if sheet.boons and hits() < dv and min(dice) < 10:
            question = f"{hits()} of {dv} successes. Boons to spend on re-rolls, at most"
            chosen = t.how_many(boon, sheet.boons, question)
        while min(dice) < 10 and spent != chosen and (t.has_dice(boon) or (chosen and hits() < dv)):
            spend_boons(t, sheet, min(1, sheet.boons))
            again("boon", min(dice), 1, "A Boon")
            spent += 1
        if spent:
            afford_boons(t, self.who, spent + self.improve, held)
        return Result(pools.outcome(hits(), seen.count(1), dv), hits(), seen.count(1), dice.count(10))

    def settle(self, t: Table, result: Result, dv: int) -> Result:
        """Say what came of a roll, and pay the GM and the player."""
        hits = "" if result.successes is None else f"{counted(result.successes, 'success', 'successes')} "
        beats = f", {counted(result.beats, 'Story Beat')}" if result.beats else ""
        t.say(f"{hits}{'against' if hits else 'Against'} DV {dv}{beats}: {OUTCOMES[result.outcome]}")
        critical = CRITICALS[min(result.tens, 4) - 1] if result.tens and result.succeeded else None
        if critical:
            t.say(f"Critical with {counted(result.tens, 'ten')}: {critical} success")
        bank(t, result.beats)
        sheet = self.roller(t.state)
        bank(t, int(LAST_STAND in sheet.conditions), LAST_STAND)
        if result.outcome == "cost" and result.position == "desperate":
            offer_draw(t, "A Desperate roll that succeeds at a cost")
        if not result.succeeded and self.trivial:
            t.say("A trivial roll earns no Boons")
        elif not result.succeeded and earns_boons(t.state, sheet):
            reward_failure(t, sheet, result.outcome == "miss")
        t.report(
            outcome=result.outcome,
            successes=result.successes,
            story_beats=result.beats,
            dv=dv,
            critical=critical,
        )
        return result


def _label(side: str, label: str) -> str:
    if not side:
        return label
    return side if label == "pool" else f"{side}-{label}"


def _recall(t: Table, dv: int, side: str, automatic: int) -> Result | None:
    """A roll whose dice are lost. Unless told more, it has the fewest Story Beats that fit."""
    given = t.result(_label(side, "pool"), [*OUTCOMES, *map(str, range(MOST_SUCCESSES + 1))])
    if given is None:
        return None
    told = t.result_number(_label(side, "beats"), int(given == "cost"), 0 if given == "clean" else 40)
    beats = int(given == "cost") if told is None else told
    if given == "partial" and dv == 1:
        raise BadInput("No roll against DV 1 is a Partial. Give the DV that was used, or another result.")
    most = int(given) if given.isdigit() else {"miss": 0, "partial": dv - 1}.get(given, automatic)
    if most < automatic:
        t.say(f"Whatever the dice showed, the pool has {automatic} automatic")
        given = str(automatic)
    for outcome in OUTCOMES:
        if given == outcome:
            return Result(outcome, 0 if outcome == "miss" else None, beats)
    return Result(pools.outcome(int(given), beats, dv), int(given), beats)


class Roll(Rolling, name="edge roll"):
    """Roll an attribute and a skill against a DV.

    Fatigue worsens the Position, and Harm takes dice. Every 1 banks a Story Beat, re-rolled or not.
    A Partial earns a Boon and a Miss two, up to two in a scene.
    """

    example = 'edge roll Kael wits craft --dv 2 --dice "pool=8,6,3,1"'
    title = "{who} rolls {attribute}[ + {skill}]"

    attribute: Attribute = argument("The attribute.")
    skill: str | None = argument("The skill, or a second attribute.", None)
    dv: int = option("The successes needed.", DEFAULT_DV, ge=1, le=30)
    promote: bool = option("Make a Partial a Success & Cost, for 2 more Story Beats.", False)

    def decide(self, t: Table) -> None:
        result = self.throw(t, [self.attribute, *filter(None, [self.skill])], self.dv)
        if self.promote and result.outcome == "partial":
            t.say(f"The GM promotes the Partial, for {PROMOTION_BEATS} more Story Beats")
            result = result._replace(outcome="cost", beats=result.beats + PROMOTION_BEATS)
        self.settle(t, result, self.dv)


class Contest(Rolling, name="edge contest"):
    """Roll against a defender.

    More successes win, and a tie goes to the defender. Both roll against the same DV, and both bank Story
    Beats. With --defender-pool the defender needs no sheet, and need not be a character.
    """

    example = "edge contest Kael body melee Thane --defender-skill athletics"
    title = "{who} contests {attribute} + {skill} with [{defender}][{defender_name}]"
    walk_on = ("defender", "defender_name", "defender_pool")
    stored_version = 2
    upcasters = {1: dict}  # version 1 always names a character, and reads the same
    dice = DICE | {
        "defender": "the defender's pool",
        "defender-ones": "the defender's re-rolled 1s",
        "defender-position": "the defender's Position die",
        "defender-boon": "the defender's dice re-rolled for Boons",
    }
    results = RESULTS | {
        "pool": "the number of successes",
        "defender": "the defender's number of successes",
        "defender-beats": "the defender's Story Beats",
    }
    choices = CHOICES | {"defender-boon": "the same for the defender"}

    attribute: Attribute = argument("The attribute.")
    skill: str = argument("The skill.")
    defender: Who | None = argument("Who opposes.", None)
    dv: int = option("The successes needed.", DEFAULT_DV, ge=1, le=30)
    defender_attribute: Attribute | None = option("The defender's attribute, if another.", None)
    defender_skill: str | None = option("The defender's skill, if another.", None)
    defender_position: Position = option("The defender's Position.", "controlled")
    defender_description: pools.Description = option("The defender's Description.", "basic")
    defender_pool: int | None = option("Set the defender's pool outright.", None, ge=1, le=40)
    defender_name: str | None = option("What to call a defender who is no character.", None)
    defender_decline: bool = option("Skip the re-roll of the defender's Position.", False)

    def decide(self, t: Table) -> None:
        if self.defender == self.who:
            raise BadInput("A contest takes two characters. Name someone else as the defender.")
        other = t.state.name(self.defender) if self.defender else self.defender_name
        if not other or not (self.defender or self.defender_pool) or (self.defender and self.defender_name):
            raise BadInput("Name one defender. If it is no character, give its dice with --defender-pool.")
        defence = Rolling(
            who=self.defender or pools.NOBODY,
            decline=self.defender_decline,
            position=self.defender_position,
            description=self.defender_description,
            pool=self.defender_pool,
            trivial=self.trivial,
        )
        defence.roller(t.state)  # a missing sheet is named before any die is asked for
        t.say(f"{t.state.name(self.who)}:")
        mine = self.attempt(t, [self.attribute, self.skill], self.dv)
        facts = dict(t.facts)
        t.say(f"{other}:")
        ratings = [self.defender_attribute or self.attribute, self.defender_skill or self.skill]
        theirs = defence.settle(t, defence.throw(t, ratings, self.dv, side="defender"), self.dv)
        if mine.successes is None or theirs.successes is None:
            raise BadInput('A contest compares successes. Give them as numbers: --result "pool=3 defender=2"')
        won = mine.successes > theirs.successes
        winner = t.state.name(self.who) if won else other
        tie = ", as the defender" if mine.successes == theirs.successes else ""
        t.say(f"{mine.successes} against {theirs.successes}: {winner} wins{tie}")
        facts["story_beats"] = mine.beats + theirs.beats
        # `outcome` and `successes` are the first roll's alone.
        facts["level"] = (
            f"{'won' if won else 'lost'}, defender {'met' if theirs.succeeded else 'missed'} the DV"
        )
        t.report(**facts, winner=winner, defender_successes=theirs.successes)
