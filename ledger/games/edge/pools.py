"""The arithmetic of a roll (§20), which the rolls themselves and their odds share."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from ledger.game import CommandModel, State, Who, argument, capitalised, counted, itemised, match, option
from ledger.games.edge import house_rules
from ledger.games.edge.obligation import perhaps_meant
from ledger.games.edge.records import ATTRIBUTES
from ledger.games.edge.sheet import EdgeSheet

Position = Literal["dominant", "controlled", "desperate"]
Description = Literal["basic", "detailed", "intricate"]
Outcome = Literal["clean", "cost", "partial", "miss"]

POSITIONS: tuple[Position, ...] = get_args(Position)
OUTCOMES: dict[Outcome, str] = {
    "clean": "Clean Success",
    "cost": "Success & Cost",
    "partial": "Partial",
    "miss": "Miss",
}
DEFAULT_DV = 3
MOST_DICE = 10
MOST_ASSISTS = 3
HIT = 6
NOBODY = 0  # the owner of the blank sheet that stands in for a missing one


def successes(dice: Sequence[int], ten: int) -> int:
    return sum(ten if face == 10 else face >= HIT for face in dice)


def outcome(hits: int, beats: int, dv: int) -> Outcome:
    if hits >= dv:
        return "cost" if beats else "clean"
    return "partial" if hits else "miss"


def ones_rerolled(dice: Sequence[int], description: Description) -> int:
    ones = dice.count(1)
    return {"basic": 0, "detailed": min(ones, 1), "intricate": ones}[description]


def position_die(dice: Sequence[int], position: Position, desperate_tens: bool) -> int | None:
    """The face that Position re-rolls, if there is one."""
    faces = {
        "dominant": range(1, HIT),
        "controlled": range(0),
        "desperate": range(HIT, 11 if desperate_tens else 10),
    }[position]
    return min((face for face in dice if face in faces), default=None)


def replaced(dice: Sequence[int], old: int, new: Sequence[int]) -> list[int]:
    """The dice after as many showing `old` as there are `new` faces have been rolled again."""
    after = list(dice)
    for _ in new:
        after.remove(old)
    return [*after, *new]


class Pool(NamedTuple):
    dice: int
    automatic: int
    position: Position
    working: list[str]


class Circumstances(CommandModel):
    """Who rolls, and everything about the moment that changes the dice."""

    who: Who = argument("The character.")
    position: Position = option("The Position before Fatigue.", "controlled")
    description: Description = option("Detailed re-rolls one 1; Intricate, all.", "basic")
    mod: int = option("Dice added or removed by talents, gear and the like.", 0, ge=-20, le=20)
    assist: int = option("Dice from allies' help, of which 3 count.", 0, ge=0, le=20)
    pool: int | None = option("Set the pool outright, whatever the sheet says.", None, ge=1, le=40)
    hurt: bool | None = option("Whether Harm takes a die. By default Harm 2 does, and Harm 1 not.", None)
    improve: bool = option("Spend a Boon to improve the Position a step.", False)
    decline: bool = option("Skip the Position's re-roll, which Dominant allows and Desperate demands.", False)

    def roller(self, state: State) -> EdgeSheet:
        """A pool that is set outright needs no sheet."""
        if self.pool and not (self.who and EdgeSheet.game in state.character(self.who).sheets):
            return EdgeSheet(who=NOBODY)
        return EdgeSheet.of(state, self.who)

    def steps_down(self, sheet: EdgeSheet, worse: int) -> int:
        """How far below Dominant the roll stands, before any Boon."""
        return POSITIONS.index(self.position) + worse + sheet.fatigue

    def gather(self, state: State, ratings: Sequence[str], bonus: int = 0, worse: int = 0) -> Pool:
        """`bonus` dice and steps `worse` in Position are what the rule in hand adds."""
        sheet = self.roller(state)
        steps = max(0, self.steps_down(sheet, worse) - self.improve)
        position = POSITIONS[min(steps, 2)]
        tired = min(sheet.fatigue, max(0, steps - 2)) if house_rules.FATIGUE_DICE.of(state) else 0
        hurt = sheet.harm >= 2 if self.hurt is None else self.hurt and sheet.harm > 0
        changes = [
            ("bonus", self.mod + bonus),
            ("assists", min(self.assist, MOST_ASSISTS)),
            ("Harm", -hurt),
            ("Fatigue", -tired),
        ]
        size = self.pool or max(1, sum(map(sheet.rating, ratings)) + sum(by for _, by in changes))
        dice = min(size, MOST_DICE)

        terms = " + ".join(f"{capitalised(name)} {sheet.rating(name)}" for name in ratings)
        made = "Pool as set" if self.pool else ", ".join(filter(None, [terms, itemised(changes)]))
        extra = f" and {counted(size - dice, 'automatic success', 'automatic successes')}" * (size > dice)
        working = [] if self.pool else [note for name in ratings if (note := _unentered(sheet, name))]
        if self.assist > MOST_ASSISTS and not self.pool:
            working.append(f"Only {MOST_ASSISTS} assist dice count")
        shifts = itemised([("Boon", self.improve), ("Fatigue", -sheet.fatigue), ("rival Symbol", -worse)])
        shifted = (
            f" (from {self.position.title()}: {shifts})" if position != self.position or self.improve else ""
        )
        working.append(f"{made}: {dice}d10{extra}, {position.title()}{shifted}")
        return Pool(dice, size - dice, position, working)


def _unentered(sheet: EdgeSheet, name: str) -> str:
    if match(name, [*sheet.attributes, *sheet.skills]):
        return ""
    hint = "" if name in ATTRIBUTES else perhaps_meant(name, sheet.skills)
    return f"{capitalised(name)} is not on the sheet, so it is {sheet.rating(name)}.{hint}"
