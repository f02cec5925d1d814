"""The Circumstance Tarot: the deck, the GM's tables, and Count Downs."""

from collections.abc import Collection, Iterable
from typing import Literal, Self

from ledger.game import (
    Action,
    BadInput,
    Character,
    Command,
    Event,
    Query,
    Report,
    Span,
    State,
    Table,
    Text,
    Who,
    argument,
    counted,
    end_fight,
    long_span,
    match,
    on,
    option,
    pick,
    start_clock,
)
from ledger.games.kismet.cards import CARDS, TABLES, Effect, EffectInPlay, card_number, read_card
from ledger.games.kismet.creatures import living
from ledger.games.kismet.damage import hurt
from ledger.games.kismet.house_rules import RESHUFFLE
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import Encounter, Journey, KismetTable

CARD_DICE = {"card": "the Tarot card that picks the table's row, by number or name"}


def _in_play(state: State, effect: Effect) -> EffectInPlay:
    return EffectInPlay(origin=state.origin, **effect.model_dump())


class CardDiscarded(Event, name="kismet.card-discarded"):
    card: int

    def apply(self, state: State) -> None:
        discards = KismetTable.of(state).discards
        if self.card not in discards:
            discards.append(self.card)


class DeckShuffled(Event, name="kismet.deck-shuffled"):
    def apply(self, state: State) -> None:
        KismetTable.of(state).discards = []


class CardEffectsSet(Event, name="kismet.card-effects-set"):
    who: int
    effects: list[Effect] = []

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).card_effects = [_in_play(state, each) for each in self.effects]


class InitiativeLapsed(Event, name="kismet.initiative-lapsed"):
    who: int

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).initiative = []


class RowEntered(Event, name="kismet.row-entered"):
    table: str
    card: int
    effect: Effect

    def apply(self, state: State) -> None:
        KismetTable.of(state).tables.setdefault(self.table, {})[self.card] = _in_play(state, self.effect)


def table_called(state: State, name: str) -> str:
    return pick(name, dict.fromkeys([*TABLES, *KismetTable.of(state).tables]), "Circumstance table")


def tables_called(state: State, names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(table_called(state, name) for name in names))


def shuffle(t: Table) -> None:
    if KismetTable.of(t.state).discards:
        t.emit(DeckShuffled())


def deal(t: Table, label: str, held: Collection[int] = ()) -> int:
    """Cards that are `held` for Initiative stay out, even after a shuffle."""
    shared = KismetTable.of(t.state)
    if len({*shared.discards, *held}) == len(CARDS) or RESHUFFLE.of(t.state) == "draw":
        shuffle(t)
    left = [card for number, card in enumerate(CARDS) if number not in (*shared.discards, *held)]
    card = CARDS.index(t.draw(label, left, read_card))
    t.emit(CardDiscarded(card=card))
    return card


def draw_card(t: Table) -> int:
    card = deal(t, "card")
    t.report(card=card, outcome=CARDS[card])
    return card


def look_up(t: Table, table: str, card: int) -> Effect | None:
    effect = KismetTable.of(t.state).table(table).get(card)
    enter = (
        []
        if effect
        else [Action("Enter it", "kismet table set", {"table": table, "card": card, "effect": "EFFECT"})]
    )
    t.say(f"{CARDS[card]}, {table}: {effect.describe() if effect else 'unknown'}.", *enter)
    return effect


def circumstances_of(state: State, who: int) -> list[str]:
    shared = KismetTable.of(state)
    scenes: list[Encounter | Journey] = [*shared.encounters.values(), *shared.journeys.values()]
    current = [each for each in scenes if each.outcome == "open" and who in each.members]
    return [name for each in current for name in each.circumstances]


def befall(t: Table, sheet: KismetSheet, card: int, tables: Iterable[str]) -> dict[str, Effect | None]:
    """Apply what a card means in each table, in place of the last card's effects."""
    rows = {table: look_up(t, table, card) for table in tables_called(t.state, tables)}
    lasting = [row for row in rows.values() if row and (row.die or row.half_speed)]
    if lasting or sheet.card_effects:
        t.emit(CardEffectsSet(who=sheet.who, effects=lasting))
    for row in rows.values():
        if row and row.damage:
            hurt(t, sheet.who, row.damage)
    return rows


def _lapse(t: Table, sheet: KismetSheet) -> None:
    if sheet.card_effects:
        t.emit(CardEffectsSet(who=sheet.who))
    if sheet.initiative:
        t.emit(InitiativeLapsed(who=sheet.who))


def end_round(t: Table, members: Iterable[int], *, last: bool = False) -> None:
    """A card's Boon, Bane and place in the order last for its round or Pace."""
    for who in members:
        if sheet := KismetSheet.if_any(t.state, who):
            _lapse(t, sheet)
    if last or RESHUFFLE.of(t.state) == "round":
        shuffle(t)


class Draw(Command, name="kismet draw"):
    """Draw a Circumstance card for a character.

    Its effect lasts until the round, Pace or scene ends, or until that character draws again.
    """

    example = "kismet draw Azag --circumstance storm --dice card=7"
    title = "{who} draws a Circumstance"
    dice = CARD_DICE
    who: Who = argument("Who draws.")
    circumstance: list[str] = option("A table to read; else those of the open encounters and journeys.", [])

    def resolve(self, state: State) -> Self:
        names = self.circumstance or circumstances_of(state, self.who)
        return self.model_copy(update={"circumstance": tables_called(state, names)})

    def decide(self, t: Table) -> None:
        sheet = living(t, self.who)
        if not self.circumstance:
            raise BadInput(
                f"No Circumstance applies to {t.state.name(self.who)}. Name one with --circumstance."
            )
        rows = befall(t, sheet, draw_card(t), self.circumstance)
        t.report(effects={table: row.describe() if row else "unknown" for table, row in rows.items()})


class Shuffle(Command, name="kismet shuffle"):
    """Put the drawn cards back in the deck."""

    example = "kismet shuffle"
    title = "The Tarot is shuffled"

    def decide(self, t: Table) -> None:
        shuffle(t)


class SetRow(Command, name="kismet table set"):
    """Enter what a card means in a table.

    The table is a Circumstance or Exploration. A new name makes a new table.
    """

    example = 'kismet table set Storm 16 "Flash flood" --half-speed'
    title = "{table} table, card {card}[: {effect}]"
    table: str = argument("The table.")
    card: str = argument("The card, by number or name.")
    effect: str = argument("The Boon, Bane or sight; leave it out for no effect.", "")
    text: Text = option("What it does, where the ledger cannot apply it.", "")
    die: Literal["bonus", "penalty"] | None = option("A die that it adds to rolls.", None)
    only: str | None = option("The one skill or Defense that the die is for.", None)
    half_speed: bool = option("It halves Speed.", False)
    damage: int = option("Damage, before Armor.", 0, ge=0, le=10_000)

    def decide(self, t: Table) -> None:
        row = Effect(
            name=self.effect, **self.model_dump(include={"text", "die", "only", "half_speed", "damage"})
        )
        if not self.effect and row != Effect():
            raise BadInput("A card that does something needs a name. Give one after the card.")
        table = match(self.table, [*TABLES, *KismetTable.of(t.state).tables]) or self.table
        card = card_number(self.card)
        t.emit(RowEntered(table=table, card=card, effect=row))
        look_up(t, table, card)


class ShowTable(Query, name="kismet table show"):
    """List what each card means in a table."""

    example = "kismet table show Storm"
    table: str = argument("A Circumstance, or Exploration.")

    def answer(self, state: State) -> Report:
        name = table_called(state, self.table)
        rows = KismetTable.of(state).table(name)
        cards = {card: rows[n].describe() if n in rows else "unknown" for n, card in enumerate(CARDS)}
        return Report(name, {"table": name, "cards": cards}, table=[("Card", "Effect"), *cards.items()])


class CountDown(Command, name="kismet countdown"):
    """Start a Count Down: a clock with a segment for each round.

    An encounter started with --countdown ticks it each round. Otherwise use `clock tick`.
    """

    example = 'kismet countdown "Roof falls" 30s'
    title = "Count Down: {name}"
    name: str = argument("What is coming.")
    span: Span = argument("The time left, such as 30s for three rounds.", gt=0)
    round: Span = option("The length of a round: 10s unless given, or 1m on a grand scale.", 10, gt=0)

    def decide(self, t: Table) -> None:
        rounds = -(-self.span // self.round)
        if rounds > 100:
            raise BadInput(f"That is {rounds:,} rounds, and the limit is 100. Give a longer --round.")
        t.say(f"{long_span(self.span)} is {counted(rounds, 'round')} of {long_span(self.round)}.")
        t.report(rounds=rounds)
        start_clock(t, self.name, rounds)


@on("scene end")
def clear_cards(t: Table, present: list[Character]) -> None:
    end_fight(t, KismetTable.of(t.state))
    for sheet in KismetSheet.active(t.state):
        _lapse(t, sheet)
