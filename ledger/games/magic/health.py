"""Losing and regaining HP and abilities."""

from ledger.game import Action, Command, Event, State, Table, Who, argument, counted, option
from ledger.games.magic.records import Ability, Score
from ledger.games.magic.sheet import MagicSheet

AT_ZERO: dict[Score, str] = {"str": "dead", "dex": "paralysed", "wil": "unable to act"}


class ScoreChanged(Event, name="magic.score-changed"):
    who: int
    score: Score
    by: int

    def apply(self, state: State) -> None:
        sheet, score = MagicSheet.of(state, self.who), self.score
        what = f"{state.name(self.who)}'s {score.upper()}"
        sheet.scores[score] = state.bound(sheet.scores[score] + self.by, 0, sheet.maxima[score], what)


def alive(t: Table, who: int) -> MagicSheet:
    """The sheet of a character who is about to do what only death prevents."""
    sheet = MagicSheet.of(t.state, who)
    if sheet.dead:
        t.refuse("magic.incapacitated", f"{t.state.name(who)} is dead at STR 0.")
    return sheet


def survivors(t: Table, characters: list[int]) -> list[MagicSheet]:
    """The sheets of those named, or else the party's, without the dead."""
    sheets = MagicSheet.named_or_party(t.state, characters)
    for sheet in sheets:
        if sheet.dead:
            t.warn(f"{t.state.name(sheet.who)} is dead, and is left out.")
    return [sheet for sheet in sheets if not sheet.dead]


def able(t: Table, who: int) -> MagicSheet:
    """The sheet of a character who is about to act."""
    sheet, name = alive(t, who), t.state.name(who)
    if not sheet.dead and (ability := next((each for each in AT_ZERO if not sheet.scores[each]), None)):
        t.refuse(
            "magic.incapacitated",
            f"{name} is {AT_ZERO[ability]} at {ability.upper()} 0.",
            Action("Restore some", "magic heal", {"who": name, "to": ability}),
            Action("Or rest", "magic rest", {"characters": name}),
        )
    if sheet.critical and not sheet.dead:
        aid = Action("When it comes", "magic critical end", {"who": name})
        t.refuse("magic.critical-damage", f"{name} has Critical Damage, and needs aid.", aid)
    return sheet


def lose(t: Table, sheet: MagicSheet, score: Score, points: int) -> int:
    """Take points from a score, and return those that it could not cover."""
    if taken := min(points, sheet.scores[score]):
        t.emit(ScoreChanged(who=sheet.who, score=score, by=-taken))
        if score in AT_ZERO and not sheet.scores[score]:
            t.warn(f"{t.state.name(sheet.who)} is at {score.upper()} 0, and {AT_ZERO[score]}.")
    return points - taken


def wound(t: Table, sheet: MagicSheet, points: int, overflow: Ability) -> None:
    """Damage falls on HP, and what is left over on an ability."""
    if not (left := lose(t, sheet, "hp", points)):
        return
    name = t.state.name(sheet.who)
    stopped = f"{name}'s HP stops {points - left}, and" if left < points else f"{name} has no HP, so"
    t.say(f"{stopped} {left} goes to {overflow.upper()}.")
    lose(t, sheet, overflow, left)
    if sheet.scores[overflow]:
        if overflow == "str":
            save = Action("Roll it", "magic critical save", {"who": name})
            t.warn(f"{name} must make a STR save against Critical Damage.", save)
        else:
            save = Action("Roll it", "magic critical save", {"who": name, "ability": "wil"})
            t.warn(f"The Warden may ask {name} for a WIL save against Critical Damage.", save)


def hindrance(sheet: MagicSheet, score: Score, even_if_deprived: bool = False) -> str | None:
    """Why a score cannot be regained now."""
    if sheet.dead:
        return "is dead"
    if sheet.deprived and not even_if_deprived:
        return "is Deprived"
    return "has every slot full" if score == "hp" and sheet.free_slots <= 0 else None


def regain(t: Table, sheet: MagicSheet, score: Score, points: int, even_if_deprived: bool = False) -> None:
    if not (points := min(points, sheet.lost(score))):
        return
    if reason := hindrance(sheet, score, even_if_deprived):
        t.warn(f"{t.state.name(sheet.who)} {reason}, and regains no {score.upper()}.")
    else:
        t.emit(ScoreChanged(who=sheet.who, score=score, by=points))


def mind_load(t: Table, sheet: MagicSheet) -> None:
    """Call after filling a slot: with none left, HP is 0."""
    if sheet.free_slots > 0:
        return
    name = t.state.name(sheet.who)
    if sheet.scores["hp"]:
        t.warn(f"Every slot is full, so {name} falls to 0 HP.")
        lose(t, sheet, "hp", sheet.scores["hp"])
    if sheet.free_slots < 0:
        t.warn(f"{name} {overload(sheet)}.")


def overload(sheet: MagicSheet) -> str:
    return f"must free {counted(-sheet.free_slots, 'slot')} by dropping items or forgetting miracles"


class Heal(Command, name="magic heal"):
    """Restore HP or an ability, up to its maximum."""

    example = "magic heal Harvald 3 --to wil"
    title = "{who} is healed"

    who: Who = argument("The character.")
    points: int = argument("How many points.", ge=1, le=999)
    to: Score = option("The score that recovers.", "hp")

    def decide(self, t: Table) -> None:
        sheet, name = MagicSheet.of(t.state, self.who), t.state.name(self.who)
        if reason := hindrance(sheet, self.to):
            t.refuse("magic.no-recovery", f"{name} {reason}, and regains no {self.to.upper()}.")
        if self.points > sheet.lost(self.to):
            t.say(f"{self.to.upper()} stops at its maximum of {sheet.maxima[self.to]}.")
        if points := min(self.points, sheet.lost(self.to)):
            t.emit(ScoreChanged(who=self.who, score=self.to, by=points))
