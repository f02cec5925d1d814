"""Adventure Encounters: their terms, factions, rounds and end."""

from typing import Literal, Self

from ledger.game import (
    Action,
    BadInput,
    Command,
    Creation,
    Event,
    State,
    Table,
    Who,
    argument,
    find,
    match,
    option,
    pick,
    tick_clock,
    unused,
)
from ledger.games.kismet.circumstances import end_round, tables_called
from ledger.games.kismet.setbacks import SETBACK_CHOICE, set_back
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.skills import GROUP_OF, GROUPS
from ledger.games.kismet.table_state import PARTY, Encounter, Favor, KismetTable, Side, Terms, UsualSetback
from ledger.games.kismet.tiers import TIER_HELP, TIERS, difficulty, tier_called
from ledger.games.kismet.undertakings import one_open, party, still_open

Outcome = Literal["won", "lost", "abandoned"]


class EncounterStarted(Creation, name="kismet.encounter-started"):
    terms: Terms

    def apply(self, state: State) -> None:
        shared = KismetTable.of(state)
        new = Encounter(origin=state.origin, name=self.name, terms=self.terms.model_copy())
        shared.encounters = still_open(shared.encounters) | {self.name: new}


class EncounterJoined(Event, name="kismet.encounter-joined"):
    who: int
    encounter: str
    faction: str

    def apply(self, state: State) -> None:
        encounter = KismetTable.of(state).encounters.get(self.encounter)
        if encounter and self.who not in encounter.members:
            encounter.sides.setdefault(self.faction, Side(origin=state.origin)).members.append(self.who)


class RoundBegan(Event, name="kismet.round-began"):
    encounter: str

    def apply(self, state: State) -> None:
        if encounter := KismetTable.of(state).encounters.get(self.encounter):
            encounter.round += 1


class EncounterEnded(Event, name="kismet.encounter-ended"):
    encounter: str
    outcome: Outcome

    def apply(self, state: State) -> None:
        if encounter := KismetTable.of(state).encounters.get(self.encounter):
            encounter.outcome = self.outcome
            for side in encounter.sides.values():
                side.pending = 0


def conclude(t: Table, encounter: Encounter, outcome: Outcome, *, outrun: bool = False) -> None:
    """A party that is `outrun` by rivals has not failed, so only its own Progress Fails bring Set-Backs."""
    t.emit(EncounterEnded(encounter=encounter.name, outcome=outcome))
    t.warn(f"{encounter.name} is {outcome}.")
    t.report(outcome=outcome)
    end_round(t, encounter.members, last=True)
    side = encounter.party
    for who in side.members:
        if (outcome == "lost" and not outrun) or (outcome != "abandoned" and who in side.fails):
            set_back(t, who, encounter)


def next_round(t: Table, encounter: Encounter) -> None:
    end_round(t, encounter.members)
    t.emit(RoundBegan(encounter=encounter.name))
    clock = t.state.clocks.get(encounter.terms.countdown or "")
    if clock and clock.filled < clock.segments:
        tick_clock(t, clock.name, 1)


def _join(t: Table, encounter: Encounter, who: int, faction: str) -> None:
    name = t.state.name(KismetSheet.of(t.state, who).who)
    if side := encounter.faction_of(who):
        raise BadInput(f"{name} is already in {encounter.name}, with the {side}, and can take only one side.")
    faction = match(faction, [PARTY, *encounter.sides]) or faction
    t.emit(EncounterJoined(who=who, encounter=encounter.name, faction=faction))


class StartEncounter(Command, name="kismet encounter start"):
    """Open an Adventure Encounter. Several may be open at once.

    Skills are Neutral unless listed. Physical, Mental and Social stand for their groups, and a skill
    that is named overrides its group.
    """

    example = 'kismet encounter start "River" --tier average --favorable physical --unfavorable social'
    title = "Adventure Encounter: {name}"
    name: str = argument("What to call it.")
    tier: str = option(f"The Difficulty Tier: {TIER_HELP}")
    members: list[Who] = option("One of the party; every player character unless given.", [], flag="with")
    rival: dict[Who, str] = option("A rival and their faction, as NAME=FACTION.", {})
    favorable: list[str] = option("A skill or group at DL -2.", [])
    neutral: list[str] = option("A skill that stays Neutral in spite of its group.", [])
    unfavorable: list[str] = option("A skill or group at DL +2.", [])
    social_defense: int | None = option("Make it social: the DL is this modifier +5.", None, ge=-5, le=95)
    hidden: bool = option("Keep the list of skills off the players' view.", False)
    successes: int | None = option("Successes to win; 3 for each tier unless given.", None, ge=1, le=100)
    fails: int | None = option("Fails to lose; 3 unless given.", None, ge=1, le=100)
    setback: UsualSetback = option("The usual Set-Back; later leaves it to kismet setback.", "exhausted")
    circumstance: list[str] = option("A Circumstance table that its draws read.", [])
    countdown: str | None = option("A Count Down that each new round ticks.", None)

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"members": party(state, self.members, but=self.rival)})

    def _favor(self, state: State) -> dict[str, Favor]:
        own = [skill for sheet in KismetSheet.active(state) for skill in sheet.skills]
        known = dict.fromkeys([*GROUPS, *GROUP_OF, *own])
        lists: dict[Favor, list[str]] = {
            "favorable": self.favorable,
            "neutral": self.neutral,
            "unfavorable": self.unfavorable,
        }
        favor: dict[str, Favor] = {}
        for kind, texts in lists.items():
            for text in (part for each in texts for part in each.split(",")):
                skill = pick(text, known, "skill or group of skills")
                if favor.setdefault(skill, kind) != kind:
                    raise BadInput(f"{skill} cannot be both {favor[skill]} and {kind}. List it once.")
        return favor

    def decide(self, t: Table) -> None:
        shared, tier = KismetTable.of(t.state), tier_called(self.tier)
        name = unused(still_open(shared.encounters), self.name, "open encounter")
        if tier == 0 and not (self.successes and self.fails):
            raise BadInput(
                "The chapter has no tallies for Extremely Easy. Give both --successes and --fails."
            )
        remedy = Action("Start it", "kismet countdown", {"name": self.countdown})
        terms = Terms(
            tier=tier,
            dl=difficulty(tier) if self.social_defense is None else self.social_defense + 5,
            successes=self.successes or 3 * tier,
            fails=self.fails or 3,
            favor=self._favor(t.state),
            social=self.social_defense is not None,
            hidden=self.hidden,
            setback=self.setback,
            circumstances=tables_called(t.state, self.circumstance),
            countdown=self.countdown and find(t.state.clocks, self.countdown, "Count Down", remedy).name,
        )
        t.emit(EncounterStarted(name=name, terms=terms))
        for who, faction in [*((who, PARTY) for who in self.members), *self.rival.items()]:
            _join(t, shared.encounters[name], who, faction)
        t.say(f"{TIERS[tier]}, DL {terms.dl}: {terms.successes} successes before {terms.fails} fails.")
        if len(terms.circumstances) > 7:
            t.warn("The chapter advises seven Circumstances at most.")


class InEncounter(Command):
    encounter: str | None = option("The encounter, if several are open.", None, flag="in")

    def open_encounter(self, state: State) -> Encounter:
        encounters = KismetTable.of(state).encounters
        return one_open(encounters, self.encounter, "encounter", getattr(self, "who", None))

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"encounter": self.open_encounter(state).name})


class JoinEncounter(InEncounter, name="kismet encounter join"):
    """Bring a character into an open encounter."""

    example = "kismet encounter join Vex --faction Cultists"
    title = "{who} joins {encounter}"
    who: Who = argument("The character.")
    faction: str = option("Their side.", PARTY)

    def decide(self, t: Table) -> None:
        _join(t, self.open_encounter(t.state), self.who, self.faction)


class NextRound(InEncounter, name="kismet encounter round"):
    """Begin the next round of an Adventure Encounter.

    Circumstance Boons and Banes lapse, and a Count Down ticks.
    """

    example = "kismet encounter round"
    title = "A new round of {encounter}"

    def open_encounter(self, state: State) -> Encounter:
        try:
            return super().open_encounter(state)
        except BadInput as error:
            raise error.offering(Action("For the next round of a fight", "kismet initiative")) from None

    def decide(self, t: Table) -> None:
        next_round(t, self.open_encounter(t.state))


class EndEncounter(InEncounter, name="kismet encounter end"):
    """End an encounter by the GM's ruling.

    One that reaches a tally ends by itself.
    """

    example = "kismet encounter end lost"
    title = "{encounter} ends"
    choices = SETBACK_CHOICE
    outcome: Outcome = argument("How, for the party. Abandoned brings no Set-Backs.")

    def decide(self, t: Table) -> None:
        conclude(t, self.open_encounter(t.state), self.outcome)
