"""Falls and random directions."""

from ledger.game import Command, Table, Who, argument, option
from ledger.games.kismet.conditions import ConditionGained, wound
from ledger.games.kismet.creatures import call_on_fate, kill, living
from ledger.games.kismet.damage import hurt
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.tiers import difficulty

DIRECTIONS = (
    *("forward", "forward right", "right", "back right", "back", "back left", "left", "forward left"),
    *("down", "up"),
)


class Fall(Rolling, name="kismet fall"):
    """Fall, and roll Acrobatics to land unhurt.

    A fail deals 1 True damage for each 10 ft and leaves the character Prone. 20 ft breaks the ankles,
    30 ft disables a leg, 40 ft means Trusting Fate, and 50 ft kills. One who cannot act gets no roll.
    """

    example = "kismet fall Azag 20"
    title = "{who} falls {feet} ft"
    dice = dice_for("Acrobatics, to land unhurt")
    who: Who = argument("The character.")
    feet: int = argument("The height.", ge=10, le=100_000)

    def decide(self, t: Table) -> None:
        tier = self.feet // 10
        dl, able = difficulty(tier), not living(t, self.who).hindrance(t.state)
        if able and self.roll_skill(t, self.who, "Acrobatics", dl).passed:
            t.say("The landing does no harm.")
            return
        if tier >= 5:
            kill(t, self.who)
            return
        t.say(f"{tier} True damage, at 1 for each 10 ft.")
        hurt(t, self.who, tier, true=True)
        t.emit(ConditionGained(who=self.who, name="Prone"))
        if tier >= 2:
            wound(t, self.who, "Broken ankles", dl, "Restrained")
        if tier >= 3:
            wound(t, self.who, "Disabled leg", dl)
        if tier >= 4:
            t.emit(ConditionGained(who=self.who, name="Unconscious"))
            call_on_fate(t, self.who)


class Direction(Command, name="kismet direction"):
    """Roll a random direction.

    1 to 8 run clockwise from straight ahead, 9 is down and 10 is up.
    """

    example = "kismet direction --level"
    title = "A random direction"
    dice = {"roll": "a d10 for the direction, and another for each one that is rolled again"}
    results = {"roll": "the direction, such as forward-left"}
    level: bool = option("There is no way up or down, so a 9 or 10 is rolled again.", False)

    def decide(self, t: Table) -> None:
        possible = DIRECTIONS[:8] if self.level else DIRECTIONS
        direction = t.result("roll", possible)
        while direction not in possible:
            direction = DIRECTIONS[t.die("roll", 10) - 1]
        t.say(f"The direction is {direction}.")
        t.report(outcome=direction)
