"""Encounter Progress: successes and fails, and the Progress Boons and Banes that come with them."""

from ledger.game import Action, BadInput, Table, Who, argument, option
from ledger.games.kismet.creatures import acting
from ledger.games.kismet.effort import ProgressChanged, spend_efforts
from ledger.games.kismet.encounters import InEncounter, conclude
from ledger.games.kismet.house_rules import TOUGH_LUCK
from ledger.games.kismet.initiative import call_next, take_turn
from ledger.games.kismet.rolls import Rolling, dice_for, roll, skill_check
from ledger.games.kismet.setbacks import SETBACK_CHOICE
from ledger.games.kismet.skills import GROUP_OF
from ledger.games.kismet.table_state import PARTY, Encounter, Favor

DL_SHIFT: dict[Favor, int] = {"favorable": -2, "neutral": 0, "unfavorable": 2}


class Turn:
    """One character's contribution to an encounter."""

    def __init__(self, t: Table, encounter: Encounter, who: int) -> None:
        name = t.state.name(who)
        faction = encounter.faction_of(who)
        if faction is None:
            raise BadInput(f"{name} is not in {encounter.name}.").offering(
                Action("Add them", "kismet encounter join", {"who": name, "encounter": encounter.name})
            )
        self.t, self.encounter, self.who, self.faction = t, encounter, who, faction
        self.side, self.terms = encounter.sides[faction], encounter.terms
        if self.is_beaten:
            t.refuse("kismet.faction-out", f"The {faction} have failed {encounter.name} and are out of it.")

    @property
    def is_beaten(self) -> bool:
        return len(self.side.fails) >= self.terms.fails

    def change(self, working: str = "", who: int | None = None, **by: int) -> None:
        if working:
            self.t.say(working)
        if any(by.values()):
            who = self.who if who is None else who
            self.t.emit(ProgressChanged(who=who, encounter=self.encounter.name, **by))

    def boon(self, favor: Favor) -> None:
        if favor == "favorable":
            self.change("Boon, Inspiring Effort: +1 on the side's next Skill Roll.", pending=1)
        elif favor == "unfavorable":
            self._surprisingly_effective()
        elif self.side.lost:
            self.change("Boon, Recovery: a lost success is restored.", successes=1, lost=-1)
        else:
            self.change("Boon, Recovery: there is no Bane to remove.")

    def _surprisingly_effective(self) -> None:
        t, usual = self.t, "fail" if self.is_beaten else "success"
        question = "One more success, or one fail removed?"
        if not self.side.fails or t.choose("boon", ("success", "fail"), usual, question) == "success":
            self.change("Boon, Surprisingly Effective: one more success.", successes=1, extra=1)
            return
        culprits = {t.state.name(who): who for who in reversed(self.side.fails)}
        name = t.choose("whose", list(culprits), next(iter(culprits)), "Whose fail is removed?")
        self.change(f"Boon, Surprisingly Effective: a fail of {name}'s is removed.", culprits[name], fails=-1)

    def bane(self, favor: Favor) -> None:
        if favor == "favorable":
            self.change("Bane, Demoralizing Effort: -1 on the side's next Skill Roll.", pending=-1)
        elif not self.side.successes and favor == "unfavorable":
            self.change("Bane, Unsurprisingly Ineffective: there is no success to lose.")
        elif favor == "unfavorable":
            self.change("Bane, Unsurprisingly Ineffective: a success is lost.", successes=-1, lost=1)
        elif self.side.extra and self.side.successes and TOUGH_LUCK.of(self.t.state):
            self.change("Bane, Tough Luck: a Surprisingly Effective success is lost.", successes=-1, extra=-1)
        else:
            self.change("Bane, Tough Luck: there is no Boon to remove.")

    def settle(self) -> None:
        t, won, lost = self.t, self.side.successes >= self.terms.successes, self.is_beaten
        if won and lost:
            won = t.choose("tie", ("lost", "won"), "lost", "Both tallies are reached. Which counts?") == "won"
        t.report(successes=self.side.successes, fails=len(self.side.fails), outcome="open")
        if self.faction == PARTY and (won or lost):
            conclude(t, self.encounter, "won" if won else "lost")
        elif won:
            t.say(f"The {self.faction} get there first.")
            conclude(t, self.encounter, "lost", outrun=True)
        elif lost:
            end = Action(
                "Or end it", "kismet encounter end", {"outcome": "won", "encounter": self.encounter.name}
            )
            t.warn(f"The {self.faction} are out. The party plays on.", end)
        call_next(t, self.encounter)


class EncounterRoll(Rolling, InEncounter, name="kismet encounter roll"):
    """Make a Skill Roll for Progress, with its Boon or Bane.

    The encounter ends, and Set-Backs fall, as soon as a tally is reached.
    """

    example = "kismet encounter roll Azag brawn --dice 4"
    title = "{who} tries {skill} in {encounter}"
    dice = dice_for("the Skill Roll, toward the encounter's Progress")
    choices = SETBACK_CHOICE | {
        "boon": "for Surprisingly Effective: success adds one, fail removes one",
        "whose": "the character whose fail is removed; the latest unless given",
        "tie": "lost or won, when one roll reaches both tallies",
    }
    who: Who = argument("The character.")
    skill: str = argument("A skill on the sheet.")

    def decide(self, t: Table) -> None:
        turn = Turn(t, self.open_encounter(t.state), self.who)
        check = skill_check(t.state, self.who, self.skill)
        skill = check.name
        if turn.terms.social and GROUP_OF.get(skill, "Social") != "Social":
            t.refuse("kismet.social-skills", f"{self.encounter} is social, and {skill} is no Social Skill.")
        take_turn(t, turn.encounter, self.who)
        favor = turn.terms.favor_of(skill)
        dl = turn.terms.dl + DL_SHIFT[favor]
        if DL_SHIFT[favor]:
            t.say(f"{skill} is {favor.title()}: DL {turn.terms.dl} becomes {dl}.")
        acting(t, self.who)
        rolled = roll(t, self.adjusted(check), dl)
        turn.change(
            {1: "The 10 adds a success.", -1: "The 1 adds a fail."}.get(rolled.critical, ""),
            successes=rolled.passed + (rolled.critical > 0),
            fails=(not rolled.passed) + (rolled.critical < 0),
            pending=-turn.side.pending,
        )
        spend_efforts(t, self.who)  # of any other encounter
        (turn.boon if rolled.passed else turn.bane)(favor)
        turn.settle()


class EncounterAbility(InEncounter, name="kismet encounter ability"):
    """Use an Ability for one success, with no roll and no Boon."""

    example = 'kismet encounter ability Giles "Conjure Trick"'
    title = "{who} uses {ability} in {encounter}"
    choices = SETBACK_CHOICE | {"tie": "lost or won, when a side that is out reaches its successes"}
    who: Who = argument("The character.")
    ability: str = argument("The Ability, or a goal in a fight that is run as an encounter.")
    failed: bool = option("It was a goal that was tried and missed: one Progress Fail.", False)

    def decide(self, t: Table) -> None:
        turn = Turn(t, self.open_encounter(t.state), self.who)
        acting(t, self.who)
        take_turn(t, turn.encounter, self.who)
        turn.change(successes=int(not self.failed), fails=int(self.failed))
        turn.settle()


class AdjustProgress(InEncounter, name="kismet encounter adjust"):
    """Change a side's tallies by the GM's ruling.

    It also brings in an encounter that was under way before the ledger. No Boon or Bane applies.
    """

    example = "kismet encounter adjust Azag --successes 4 --fails 1"
    title = "The tallies of {encounter} are adjusted for {who}"
    choices = SETBACK_CHOICE | {"tie": "lost or won, when both tallies are reached"}
    who: Who = argument("One of that side, whose fails these are.")
    successes: int = option("Successes to add, or with a minus to remove.", 0, ge=-100, le=100)
    fails: int = option("Fails to add, or with a minus to remove.", 0, ge=-100, le=100)

    def decide(self, t: Table) -> None:
        if not (self.successes or self.fails):
            raise BadInput("Give the change with --successes N or --fails N.")
        turn = Turn(t, self.open_encounter(t.state), self.who)
        won, caused = turn.side.successes, turn.side.fails.count(self.who)
        if -self.successes > won or -self.fails > caused:
            raise BadInput(f"The most that can be removed is --successes {-won} and --fails {-caused}.")
        turn.change(successes=self.successes, fails=self.fails)
        turn.settle()
