"""Initiative: a Tarot card each, which sets the order of turns and is also the round's Circumstance."""

from typing import Self

from ledger.game import (
    Action,
    BadInput,
    Character,
    EndFight,
    Event,
    Fighting,
    NextTurn,
    State,
    Table,
    Who,
    argument,
    end_fight,
    join_fight,
    label_for,
    listed,
    on,
    option,
)
from ledger.games.kismet.cards import CARDS, InitiativeCard
from ledger.games.kismet.circumstances import (
    befall,
    circumstances_of,
    deal,
    end_round,
    shuffle,
    tables_called,
)
from ledger.games.kismet.creatures import living
from ledger.games.kismet.encounters import next_round
from ledger.games.kismet.house_rules import RESHUFFLE
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import Encounter, KismetTable
from ledger.games.kismet.undertakings import one_open, still_open


class InitiativeDrawn(Event, name="kismet.initiative-drawn"):
    who: int
    card: int

    def apply(self, state: State) -> None:
        shared = KismetTable.of(state)
        card = InitiativeCard(origin=state.origin, card=self.card, round=shared.round)
        KismetSheet.of(state, self.who).initiative = [card]
        shared.done = [each for each in shared.done if each != self.who]


class TurnTaken(Event, name="kismet.turn-taken"):
    who: int

    def apply(self, state: State) -> None:
        shared = KismetTable.of(state)
        shared.done = [*shared.done, self.who]


def _still_to_act(state: State, encounter: Encounter) -> list[int]:
    order = KismetTable.of(state).order(state)
    return [each.who for each in order if each.who in encounter.contenders and not (each.done or each.out)]


def take_turn(t: Table, encounter: Encounter, who: int) -> None:
    """The order binds only where factions compete. Otherwise the players choose it."""
    if not KismetSheet.of(t.state, who).initiative:
        return
    name, waiting = t.state.name(who), _still_to_act(t.state, encounter)
    if who in KismetTable.of(t.state).done:
        t.warn(f"{name} has had a turn this round.", Action("Begin the next", "kismet encounter round"))
        return
    if len(encounter.sides) > 1 and who in waiting[1:]:
        t.warn(f"{name} acts ahead of {listed(map(t.state.name, waiting[: waiting.index(who)]))}.")
    t.emit(TurnTaken(who=who))


def call_next(t: Table, encounter: Encounter) -> None:
    if waiting := _still_to_act(t.state, encounter):
        t.say(f"Still to act: {', '.join(map(t.state.name, waiting))}.")


def _contenders(t: Table, encounter: Encounter) -> list[KismetSheet]:
    members = set(encounter.contenders)
    for faction, side in encounter.sides.items():
        if side.origin.secret and not t.state.secret:
            draw = Action("Draw for them", "kismet initiative", {"characters": "CHARACTERS", "secret": True})
            t.warn(f"The {faction} are secret.", draw)
            members -= set(side.members)
    return [sheet for sheet in KismetSheet.living(t.state) if sheet.who in members]


def _fighters(state: State) -> list[KismetSheet]:
    sheets = (each for each in KismetSheet.living(state) if each.who not in KismetTable.of(state).left)
    return [each for each in sheets if each.initiative or not state.character(each.who).npc]


def _draw(t: Table, sheets: list[KismetSheet], tables: list[str]) -> None:
    state = t.state
    held = [each.initiative[0].card for each in KismetSheet.in_turn_order(state) if each not in sheets]
    if not sheets:
        raise BadInput("Nobody is there to draw. Name those who do.")
    if len(held) + len(sheets) > len(CARDS):
        raise BadInput(f"The deck has only {len(CARDS)} cards. Let one creature draw for each band.")
    if RESHUFFLE.of(state) == "round" and any(sheet.initiative for sheet in sheets):
        shuffle(t)
    for sheet in sheets:
        held.append(card := deal(t, label_for(sheet.who), held))
        join_fight(t, KismetTable.of(state), sheet.who)
        t.emit(InitiativeDrawn(who=sheet.who, card=card))
        t.say(f"{state.name(sheet.who)} draws {CARDS[card]}.")
        befall(t, sheet, card, tables or circumstances_of(state, sheet.who))


def _end_fight(t: Table) -> None:
    shared = KismetTable.of(t.state)
    if shared.round:
        end_fight(t, shared)
        end_round(t, [sheet.who for sheet in KismetSheet.active(t.state) if sheet.initiative], last=True)


CARD_EACH = {"NAME": "their Initiative card, by number or name"}


class Initiative(Fighting, name="kismet initiative"):
    """Begin a fight or its next round: draw a card each for the order of turns.

    Each card is also a Circumstance. Unless you name them, those in the open encounter draw, or else the
    party and all who drew last round. Anyone else keeps their card, so a latecomer can draw alone.
    """

    example = 'kismet initiative Azag Giles --dice "Azag=15 Giles=chariot"'
    title = "Initiative[ for {characters}][ in {encounter}]"
    dice = CARD_EACH

    characters: list[Who] = argument("Those who draw: the party and its foes.", [])
    encounter: str | None = option("The encounter, if several are open.", None, flag="in")
    circumstance: list[str] = option("A table to read; else those of the open encounters and journeys.", [])
    fight: bool = option("It is a fight, even if all who draw are in an encounter or on a journey.", False)

    def resolve(self, state: State) -> Self:
        shared, name = KismetTable.of(state), self.encounter
        if name or (still_open(shared.encounters) and not (self.characters or self.fight or shared.round)):
            name = one_open(shared.encounters, name, "encounter").name
        tables = tables_called(state, self.circumstance)
        return self.model_copy(update={"encounter": name, "circumstance": tables})

    def decide(self, t: Table) -> None:
        state, shared = t.state, KismetTable.of(t.state)
        if shared.is_stale(state):
            _end_fight(t)
        sheets = self._drawing(t)
        if self.encounter is None and self._begins_round(shared, sheets):
            self.begin_round(t)
        _draw(t, sheets, self.circumstance)
        order = [state.name(sheet.who) for sheet in KismetSheet.in_turn_order(state)]
        t.report(order=order)
        if shared.round:
            self.call_turn(t)
        else:
            t.say(f"The order is {', '.join(order)}.")

    def _begins_round(self, shared: KismetTable, sheets: list[KismetSheet]) -> bool:
        """A fight begins with someone who is in no undertaking, and a round with someone's second card."""
        if shared.round:
            return any(held.round in (0, shared.round) for sheet in sheets for held in sheet.initiative)
        encounters, journeys = still_open(shared.encounters).values(), still_open(shared.journeys).values()
        busy = {who for each in encounters for who in each.members}
        busy.update(who for each in journeys for who in each.members)
        return self.fight or any(sheet.who not in busy for sheet in sheets)

    def _drawing(self, t: Table) -> list[KismetSheet]:
        if self.characters:
            return [living(t, who) for who in dict.fromkeys(self.characters)]
        if self.encounter is None:
            return _fighters(t.state)
        return _contenders(t, one_open(KismetTable.of(t.state).encounters, self.encounter, "encounter"))


class PassTurn(NextTurn, name="kismet turn"):
    """Go on to the next turn of a fight or encounter.

    After the last, everyone draws Initiative for the next round.
    """

    example = "kismet turn"
    dice = CARD_EACH

    def turn_ends(self, t: Table, who: int) -> None:
        if self.leaves and not KismetTable.of(t.state).round:
            raise BadInput("Only a fight can be left. In an encounter, let the turn pass.")

    def begin_round(self, t: Table) -> None:
        if encounter := KismetTable.of(t.state).in_turns(t.state):
            next_round(t, encounter)
            _draw(t, _contenders(t, encounter), [])
        else:
            super().begin_round(t)
            _draw(t, _fighters(t.state), [])


class EndKismetFight(EndFight, name="kismet fight end"):
    """End a fight. Initiative cards and their Circumstances lapse, and the deck is shuffled."""

    example = "kismet fight end"
    title = "The fight ends"

    def end_fight(self, t: Table) -> None:
        _end_fight(t)


@on("time passes")
def move_on(t: Table, present: list[Character]) -> None:
    if KismetTable.of(t.state).is_stale(t.state):
        _end_fight(t)
