"""Saves: a d20 at or under an ability."""

from ledger.game import BadInput, Command, Table, Who, argument, listed, option
from ledger.games.magic.effects import EffectDrawn
from ledger.games.magic.health import alive
from ledger.games.magic.records import Ability
from ledger.games.magic.sheet import MagicSheet

SAVE_RESULT = "pass or fail"


def passes(die: int, score: int, above: int = 0) -> bool:
    """A 20 always fails. A 1 always passes, unless there is a number to beat."""
    return above < die < 20 and (die == 1 or die <= score)


class Saver(Command):
    """A command with a save in it, which may draw on a Bless pool."""

    who: Who = argument("The character.")
    bless: int = option("Points drawn from a Bless pool before the save.", 0, ge=0, le=99)
    bless_from: Who | None = option("Whose pool, if there are several.", None)

    def save(
        self, t: Table, label: str, ability: Ability, mod: int = 0, above: int = 0, needed: bool = True
    ) -> bool:
        """One that is not `needed` is made only if its die, its result or Bless was given."""
        sheet = MagicSheet.of(t.state, self.who)
        terms = [("modifier", mod), ("Bless", self._draw(t))]
        room = sheet.lost(ability)
        for effect in sheet.under("ability"):
            if effect.subject == ability:
                terms.append((effect.name, lift := min(room, effect.amount)))
                room -= lift
        score = sheet.scores[ability] + sum(value for _, value in terms)
        heading = f"{ability.upper()} save against {score}"
        if added := ", ".join(f"{value:+} {name}" for name, value in terms if value):
            heading += f" ({sheet.scores[ability]}, {added})"
        if above:
            heading += f", and above {above}"
        if outcome := t.result(label, ("pass", "fail")):
            t.say(f"{heading}: {outcome}.")
            return outcome == "pass"
        if not (needed or self.bless or t.has_dice(label)):
            return True
        passed = passes(die := t.die(label, 20), score, above)
        t.say(f"{heading}: rolled {die}, {'pass' if passed else 'fail'}.")
        return passed

    def no_save(self) -> None:
        if self.bless:
            raise BadInput("There is no save here for Bless to help. Leave out --bless.")

    def _draw(self, t: Table) -> int:
        if not self.bless:
            return 0
        state = t.state
        if self.bless_from is None:
            side = state.character(self.who).npc
            allies = [each for each in MagicSheet.active(state) if state.character(each.who).npc == side]
            holders = [each for each in allies if any(pool.amount for pool in each.under("pool"))]
        else:
            holders = [MagicSheet.of(state, self.bless_from)]
        if len(holders) > 1:
            names = listed(state.name(each.who) for each in holders)
            raise BadInput(f"{names} each have a pool. Say whose with --bless-from NAME.")
        pools = [pool for holder in holders for pool in holder.under("pool")]
        held = sum(pool.amount for pool in pools)
        message = (
            f"{self.bless} points of Bless are asked for, and {held} are left. Draw fewer, or name a pool."
        )
        left = drawn = t.afford(self.bless, held, "magic.bless-pool", message)
        for pool in pools:
            if points := min(left, pool.amount):
                t.emit(EffectDrawn(who=holders[0].who, name=pool.name, points=points))
                left -= points
        return drawn


class Save(Saver, name="magic save"):
    """Roll a save: a d20 at or under STR, DEX or WIL."""

    example = "magic save Harvald dex --bless 2"
    title = "{who} makes a save ({ability})"
    dice = {"save": "d20 for the save, to roll at or under the ability"}
    results = {"save": SAVE_RESULT}

    ability: Ability = argument("The ability.")
    mod: int = option("Added to the score.", 0, ge=-99, le=99)

    def decide(self, t: Table) -> None:
        alive(t, self.who)
        t.report(outcome="pass" if self.save(t, "save", self.ability, self.mod) else "fail")
