"""Initiative: a Tarot card each, which sets the order of turns and is also the round's Circumstance."""

from typing import Self

from ledger.game import (
    Action,
    BadInput,
    Command,
    Event,
    State,
    Table,
    Who,
    argument,
    label_for,
    listed,
    option,
)
from ledger.games.kismet.cards import CARDS, InitiativeCard
from ledger.games.kismet.circumstances import befall, circumstances_of, deal, shuffle, tables_called
from ledger.games.kismet.creatures import living
from ledger.games.kismet.house_rules import RESHUFFLE
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import Encounter, KismetTable
from ledger.games.kismet.undertakings import one_open, still_open


class InitiativeDrawn(Event, name="kismet.initiative-drawn"):
    who: int
    card: int

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).initiative = [InitiativeCard(origin=state.origin, card=self.card)]


class TurnTaken(Event, name="kismet.turn-taken"):
    who: int

    def apply(self, state: State) -> None:
        for held in KismetSheet.of(state, self.who).initiative:
            held.played = True


def _still_to_act(state: State, encounter: Encounter) -> list[int]:
    sides = [side for side in encounter.sides.values() if len(side.fails) < encounter.terms.fails]
    return [
        sheet.who
        for sheet in KismetSheet.in_turn_order(state)
        if any(sheet.who in side.members for side in sides)
        and not sheet.initiative[0].played
        and not sheet.hindrance(state)
    ]


def take_turn(t: Table, encounter: Encounter, who: int) -> None:
    """The order binds only where factions compete. Otherwise the players choose it."""
    if not (held := KismetSheet.of(t.state, who).initiative):
        return
    name, waiting = t.state.name(who), _still_to_act(t.state, encounter)
    if held[0].played:
        t.warn(f"{name} has had a turn this round.", Action("Begin the next", "kismet encounter round"))
        return
    if len(encounter.sides) > 1 and who in waiting[1:]:
        t.warn(f"{name} acts ahead of {listed(map(t.state.name, waiting[: waiting.index(who)]))}.")
    t.emit(TurnTaken(who=who))


def call_next(t: Table, encounter: Encounter) -> None:
    if waiting := _still_to_act(t.state, encounter):
        t.say(f"Still to act: {', '.join(map(t.state.name, waiting))}.")


class Initiative(Command, name="kismet initiative"):
    """Draw a card each for the order of turns, with its Circumstance.

    Unless you name them, those in the open encounter draw, or else the party and all who drew last round.
    Anyone else keeps their card, so a latecomer can draw alone.
    """

    example = 'kismet initiative Azag Giles --dice "Azag=15 Giles=chariot"'
    title = "Initiative[ for {characters}][ in {encounter}]"
    dice = {"NAME": "that character's card from your own deck, by number or name"}
    characters: list[Who] = argument("Those who draw.", [])
    encounter: str | None = option("The encounter, if several are open.", None, flag="in")
    circumstance: list[str] = option("A table to read; else those of the open encounters and journeys.", [])

    def resolve(self, state: State) -> Self:
        encounters, name = KismetTable.of(state).encounters, self.encounter
        if name or (not self.characters and still_open(encounters)):
            name = one_open(encounters, name, "encounter").name
        tables = tables_called(state, self.circumstance)
        return self.model_copy(update={"encounter": name, "circumstance": tables})

    def decide(self, t: Table) -> None:
        state, sheets = t.state, self._drawing(t)
        others = [each for each in KismetSheet.in_turn_order(state) if each not in sheets]
        held = [each.initiative[0].card for each in others]
        if not sheets:
            raise BadInput("Nobody is there to draw. Name those who do.")
        if len(held) + len(sheets) > len(CARDS):
            raise BadInput(f"The deck has only {len(CARDS)} cards. Let one creature draw for each band.")
        if RESHUFFLE.of(state) == "round" and any(sheet.initiative for sheet in sheets):
            shuffle(t)  # drawing again is what begins a round of combat
        for sheet in sheets:
            held.append(card := deal(t, label_for(sheet.who), held))
            t.emit(InitiativeDrawn(who=sheet.who, card=card))
            t.say(f"{state.name(sheet.who)} draws {CARDS[card]}.")
            befall(t, sheet, card, self.circumstance or circumstances_of(state, sheet.who))
        order = [state.name(sheet.who) for sheet in KismetSheet.in_turn_order(state)]
        t.say(f"The order is {', '.join(order)}.")
        t.report(order=order)

    def _drawing(self, t: Table) -> list[KismetSheet]:
        state = t.state
        if self.characters:
            return [living(t, who) for who in dict.fromkeys(self.characters)]
        if self.encounter is None:
            sheets = KismetSheet.living(state)
            return [each for each in sheets if each.initiative or not state.character(each.who).npc]
        encounter = one_open(KismetTable.of(state).encounters, self.encounter, "encounter")
        members = []
        for faction, side in encounter.sides.items():
            if side.origin.secret and not state.secret:
                draw = Action(
                    "Draw for them", "kismet initiative", {"characters": "CHARACTERS", "secret": True}
                )
                t.warn(f"The {faction} are secret.", draw)
            elif len(side.fails) < encounter.terms.fails:
                members += side.members
        return [sheet for sheet in KismetSheet.living(state) if sheet.who in members]
