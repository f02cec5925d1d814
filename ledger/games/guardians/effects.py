"""Magical effects, feats, luck and visions: healing, enhancements, and what only the story records."""

from ledger.game import MINUTE, BadInput, Event, Span, State, Table, Text, Who, argument, option, pick
from ledger.games.guardians.actor import Actor
from ledger.games.guardians.challenges import Challengeable
from ledger.games.guardians.house_rules import ENHANCEMENT_MINUTES
from ledger.games.guardians.injuries import Cures, heal, treatable
from ledger.games.guardians.records import Attribute, Enhancement, Injury
from ledger.games.guardians.sheet import GuardianSheet
from ledger.games.guardians.skills import SKILLS, Effect, Skill
from ledger.games.guardians.values import Deed

# The bonus to resilience or damage, and the bonus to protection, hit, evasion or speed.
ENHANCEMENTS: dict[Effect | None, tuple[int, int]] = {
    "minor magic": (1, 2),
    "major magic": (2, 4),
    "minor feat": (2, 3),
    "major feat": (3, 5),
}
CURES: dict[Effect | None, Cures] = {
    "minor magic": {"minor": None, "major": "minor"},
    "major magic": {"minor": None, "major": None, "incapacitating": "major"},
    "recovery": {"minor": None, "major": "minor"},
}


class Enhanced(Event, name="guardians.enhanced"):
    who: int
    attribute: Attribute
    bonus: int
    seconds: int

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).enhancements[f"{self.attribute} {self.bonus}"] = Enhancement(
            attribute=self.attribute, bonus=self.bonus, until=state.now + self.seconds, origin=state.origin
        )


def enhancement(effect: Effect | None, attribute: Attribute, targets: int) -> int:
    lesser, greater = ENHANCEMENTS[effect]
    bonus = lesser if attribute in ("resilience", "damage") else greater
    return bonus if targets == 1 else bonus // 2


class Use(Challengeable, name="guardians use"):
    """Use a skill for magic, a feat, luck or a vision.

    It pays the cost, and succeeds unless it is given a difficulty or an opponent. `guardians skills` lists
    every skill with the command that uses it.
    """

    example = 'guardians use Mei "Force of will" --heal minor --target Bao'
    title = "{who} uses {skill}[ on {target}][: {what}]"

    skill: str = argument("The skill.")
    what: Text | None = argument("What it does in the story.", None)
    target: list[Who] = option(
        "Who is healed or enhanced, if not the user. Iron will can enhance several.", []
    )
    heal: Injury | None = option("Treat an injury.", None)
    enhance: Attribute | None = option("Enhance an attribute.", None)
    span: Span | None = option(
        "How long the enhancement lasts, if no battle or scene ends first.", None, flag="for"
    )
    difficulty: int | None = option("Make it a challenging action.", None, ge=0, le=1000)

    def resolve(self, state: State) -> "Use":
        return self.model_copy(update={"skill": pick(self.skill, SKILLS, "skill")})

    def perform(self, t: Table, actor: Actor) -> None:
        skill = SKILLS[pick(self.skill, SKILLS, "skill")]
        targets = GuardianSheet.each(t.state, self.target) or [actor.sheet]
        self._check(t, skill, targets)
        injury = None
        if self.heal or skill.effect == "recovery":
            injury = treatable(t, targets[0], CURES[skill.effect], self.heal, skill.name)
        actor.use(skill)
        if self._challenging:
            deed = Deed(skill.nature, skill, task="healing" if injury else None)
            if not self.attempt(t, actor, deed, self.difficulty or 0):
                return
        if injury:
            heal(t, targets[0], injury, CURES[skill.effect][injury])
        if self.enhance:
            bonus = enhancement(skill.effect, self.enhance, len(targets))
            seconds = self.span or ENHANCEMENT_MINUTES.of(t.state) * MINUTE
            t.say(f"Enhancement: {self.enhance} {bonus:+}. Only the largest on an attribute counts.")
            for sheet in targets:
                t.emit(Enhanced(who=sheet.who, attribute=self.enhance, bonus=bonus, seconds=seconds))

    @property
    def _challenging(self) -> bool:
        return self.difficulty is not None or self.against is not None

    def _check(self, t: Table, skill: Skill, targets: list[GuardianSheet]) -> None:
        if skill.effect is None:
            raise BadInput(f"{skill.name} has a command of its own: guardians {skill.command}")
        if self.heal and self.enhance:
            raise BadInput("One use has one effect. Give --heal or --enhance.")
        if self.heal and skill.effect not in CURES:
            raise BadInput(f"{skill.name} does not heal. Force of will, Iron will and Second wind do.")
        if self.enhance and skill.effect not in ENHANCEMENTS:
            raise BadInput(f"{skill.name} does not enhance. Magical effects and feats do.")
        if self.span is not None and not (self.enhance and self.span):
            raise BadInput("--for is how long an --enhance lasts, and must be more than no time.")
        for_a_card = (self.mod, self.boost, self.opposing_mod, self.opposing_boost, self.dispel)
        if not self._challenging and (any(for_a_card) or self.anticipation or self.precognition):
            raise BadInput("No card is drawn unless the skill is given --difficulty or --against.")
        if not (self.heal or self.enhance or skill.effect == "recovery"):
            return
        if len(targets) > 1 and not (self.enhance and skill.effect == "major magic"):
            raise BadInput("Only an enhancement by Iron will can be shared. Give one --target.")
        if skill.discipline == "warrior" and targets[0].who != self.who:
            t.refuse("guardians.self-only", f"{skill.name} works only on the warrior who uses it.")
