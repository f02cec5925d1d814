"""The Rites that a character knows, each with its cost and tier (§38.4, §56.1)."""

from ledger.game import Action, Command, Creation, Event, State, Table, Who, argument, find, option, unused
from ledger.games.edge.advancement import TrainingBegun
from ledger.games.edge.experience import spend_xp
from ledger.games.edge.obligation import WithPatron
from ledger.games.edge.patrons import grants_magic
from ledger.games.edge.pools import DEFAULT_DV
from ledger.games.edge.records import KnownRite, RiteTier
from ledger.games.edge.rolls import Rolling
from ledger.games.edge.sheet import EdgeSheet

STUDY_XP, STUDY_DAYS = 2, 7


class RiteLearned(Creation, name="edge.rite-learned"):
    who: int
    patron: str
    cost: int
    tier: RiteTier

    def apply(self, state: State) -> None:
        rites = EdgeSheet.of(state, self.who).rites
        origin = rites[self.name].origin if self.name in rites else state.origin
        rites[self.name] = KnownRite(origin=origin, **self.model_dump(exclude={"who"}))


class RiteForgotten(Event, name="edge.rite-forgotten"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).rites.pop(self.name, None)


class Learning(WithPatron):
    rite: str = argument("The Rite's name.")
    cost: int = option("Its listed Obligation.", 1, ge=0, le=30)
    tier: RiteTier = option("Its tier.", "low")

    def learned(self, t: Table) -> RiteLearned:
        sheet, patron = self.parties(t)
        grants_magic(t, sheet, patron)
        name = unused(sheet.rites, self.rite, "Rite")
        return RiteLearned(who=self.who, name=name, patron=patron, cost=self.cost, tier=self.tier)


class AddRite(Learning, name="edge rites add"):
    """Write a Rite on a sheet, at no cost."""

    example = 'edge rites add Vessa Ikasha "Umbral Veil" --cost 2'
    title = "{who} knows {rite}"

    def decide(self, t: Table) -> None:
        t.emit(self.learned(t))


class StudyRite(Learning, Rolling, name="edge rites study"):
    """Study a new Rite, as an Invoker does.

    It takes 2 XP and a week, and is learned if Lore + Investigation succeeds.
    """

    example = 'edge rites study Vex Ikasha "Umbral Veil" --dv 4'
    title = "{who} studies {rite}"

    dv: int = option("The successes needed, from 3 to 5 in the SRD.", DEFAULT_DV, ge=1, le=30)

    def decide(self, t: Table) -> None:
        learned = self.learned(t)
        t.say(f"Study: {STUDY_XP} XP and {STUDY_DAYS} days of downtime")
        given = {"who": t.state.name(self.who), "patron": self.patron, "rite": self.rite}
        unpaid = Action("Add it without paying", "edge rites add", given)
        spend_xp(t, EdgeSheet.of(t.state, self.who), STUDY_XP, unpaid)
        t.emit(TrainingBegun(who=self.who, name=learned.name, days=STUDY_DAYS))
        if self.attempt(t, ["lore", "investigation"], self.dv).succeeded:
            t.emit(learned)
        else:
            t.say("The Rite is not learned")


class RemoveRite(Command, name="edge rites remove"):
    """Strike a Rite from a sheet."""

    example = 'edge rites remove Vessa "Umbral Veil"'
    title = "{who} forgets {rite}"

    who: Who = argument("The character.")
    rite: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        known = find(EdgeSheet.of(t.state, self.who).rites, self.rite, "Rite")
        t.emit(RiteForgotten(who=self.who, name=known.name))
