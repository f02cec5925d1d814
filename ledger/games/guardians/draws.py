"""Drawing, discarding and shuffling, and the Yin and Yang cards."""

from ledger.game import (
    Action,
    BadInput,
    Character,
    Command,
    Event,
    State,
    Table,
    Who,
    argument,
    listed,
    on,
    option,
)
from ledger.games.guardians import chi
from ledger.games.guardians.cards import OPPOSITE, ORDINARY, SPECIAL, Aspect, Card, combined, read_card
from ledger.games.guardians.deck import PILES, Deck, Pile
from ledger.games.guardians.house_rules import SESSION_SHUFFLE
from ledger.games.guardians.sheet import GuardianSheet

REGAIN = {"regain": "on a Yin or Yang card: fill the free slots, displace the other chi too, or take none"}

_WHERE: dict[Pile, str] = {
    "face_up": "face up in the deck",
    "in_play": "in play",
    "discards": "in the discard pile",
    "set_aside": "set aside",
}


def card_for(purpose: str) -> str:
    """A card, as a prompt tells of it."""
    return f"the card {purpose}, as in fire-6; after a Yin or Yang, its replacement too"


class CardMoved(Event, name="guardians.card-moved"):
    """From wherever it is, which after a correction may not be where it was."""

    who: int
    card: str
    to: Pile
    place: int | None = None  # in that pile, if not last
    joined: bool = False

    def apply(self, state: State) -> None:
        deck = GuardianSheet.of(state, self.who).deck
        deck.lift(self.card)
        pile = deck.pile(self.to)
        pile.insert(len(pile) if self.place is None else self.place, self.card)
        if self.joined:
            deck.joined.append(self.card)
        if self.to == "discards":
            if deck.discarded_by != state.entry:
                deck.discarded_by, deck.just_discarded = state.entry, []
            deck.just_discarded.append(self.card)


class Shuffled(Event, name="guardians.shuffled"):
    who: int
    in_play: bool = False  # whether those cards go in too
    set_aside: bool = False

    def apply(self, state: State) -> None:
        deck = GuardianSheet.of(state, self.who).deck
        deck.face_up, deck.discards, deck.just_discarded = [], [], []
        if self.in_play:
            deck.in_play, deck.joined = [], []
        if self.set_aside:
            deck.set_aside = []


class RefillsNoted(Event, name="guardians.refills-noted"):
    who: int
    gained: dict[Aspect, int] = {}

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).refills = dict(self.gained)


def need_unseen(t: Table, skill: str, *sheets: GuardianSheet) -> None:
    for sheet in sheets:
        if sheet.deck.in_play:
            name = t.state.name(sheet.who)
            t.refuse("guardians.card-seen", f"{skill} is used before drawing, and {name} has drawn.")


def whereabouts(deck: Deck, card: str) -> str:
    return next((_WHERE[pile] for pile in PILES if card in deck.pile(pile)), "face down in the deck")


def card_in(deck: Deck, text: str, *piles: Pile) -> str:
    """The card that the GM named, which must be in one of these piles."""
    card = read_card(text)
    open_to = [each for pile in piles for each in deck.pile(pile)]
    if card not in open_to:
        wanted = " or ".join(_WHERE[pile] for pile in piles)
        advice = f"Choose from {', '.join(open_to)}." if open_to else "No card is."
        raise BadInput(f"{card} is {whereabouts(deck, card)}, not {wanted}. {advice}")
    return card


def turn_over(t: Table, deck: Deck, label: str, *, hidden: bool = False) -> str:
    """Learn the top card, or the top face-down one. The caller moves it."""
    known = [] if hidden else deck.face_up[:1]
    possible = known or deck.face_down()

    def read(text: str) -> str:
        card = read_card(text)
        if card in possible:
            return card
        if known:
            raise BadInput(f"{known[0]} is face up on top of the deck, so it comes before {card}.")
        raise BadInput(f"{card} is {whereabouts(deck, card)}, so it cannot be drawn.").offering(
            Action("If the deck was shuffled", "guardians shuffle")
        )

    return t.draw(label, possible, read)


def resolve_special(t: Table, sheet: GuardianSheet, aspect: Aspect) -> int | None:
    """Returns the chi regained, or None if the player wanted none."""
    t.say(f"{t.state.name(sheet.who)} turns up {aspect.title()}: the discards are shuffled back in.")
    t.emit(Shuffled(who=sheet.who))
    other = OPPOSITE[aspect]
    in_the_way = sheet.chi[other] - sheet.slots.own(other)
    choice = "fill"
    if in_the_way > 0 or sheet.room(aspect):
        question = f"Fill the free slots with {aspect}, displace {other} too, or take none?"
        choice = t.choose("regain", ("fill", "displace", "none"), "fill", question)
    if choice == "displace":
        chi.lose(t, sheet, other, in_the_way)
    if choice == "none":
        return None
    chi.gain(t, sheet, aspect, room := sheet.room(aspect))
    return room


def draw(t: Table, sheet: GuardianSheet, label: str, refills: dict[Aspect, int] | None = None) -> str:
    """The next ordinary card, after any Yin or Yang. The caller moves it."""
    if not sheet.deck.circulating():
        name = t.state.name(sheet.who)
        raise BadInput(f"All of {name}'s cards are in play or set aside. Discard some, or shuffle.")
    while (card := turn_over(t, sheet.deck, label)) in SPECIAL:
        aspect = SPECIAL[card]
        if (gained := resolve_special(t, sheet, aspect)) is not None and refills is not None:
            refills[aspect] = refills.get(aspect, 0) + gained
    return card


def put_in_play(t: Table, sheet: GuardianSheet, label: str) -> str:
    refills = dict(sheet.refills) if sheet.deck.in_play else {}
    card = draw(t, sheet, label, refills)
    t.emit(CardMoved(who=sheet.who, card=card, to="in_play"))
    if refills != sheet.refills:
        t.emit(RefillsNoted(who=sheet.who, gained=refills))
    return card


def discard(t: Table, sheet: GuardianSheet, cards: list[str]) -> None:
    for card in list(cards):
        t.emit(CardMoved(who=sheet.who, card=card, to="discards"))


def next_cards(t: Table, sheet: GuardianSheet, label: str) -> list[str]:
    """For an action: the first card that is waiting in play, with any joined to it, or else a new one."""
    return sheet.deck.stacks()[0] if sheet.deck.in_play else [draw(t, sheet, label)]


def play(t: Table, sheet: GuardianSheet, cards: list[str]) -> Card:
    discard(t, sheet, cards)
    return combined(cards)


class Draw(Command, name="guardians draw"):
    """Draw a card and leave it in play.

    The character's next action uses it instead of drawing, so Luck and the like can change it first.
    """

    example = "guardians draw Mei --dice card=fire-6"
    title = "{who} draws[ the set-aside {aside}]"
    dice = {"card": card_for("to put in play")}
    choices = REGAIN

    who: Who = argument("The character.")
    count: int = argument("How many cards.", 1, ge=1, le=len(ORDINARY))
    aside: str | None = option("Take this card, set aside by Deja Vu, instead of drawing.", None)

    def decide(self, t: Table) -> None:
        sheet = GuardianSheet.of(t.state, self.who)
        cards = []
        if self.aside is not None:
            cards.append(card_in(sheet.deck, self.aside, "set_aside"))
            if sheet.refills and not sheet.deck.in_play:
                t.emit(RefillsNoted(who=self.who))
            t.emit(CardMoved(who=self.who, card=cards[0], to="in_play"))
        while len(cards) < self.count:
            cards.append(put_in_play(t, sheet, "card"))
        t.say(listed(ORDINARY[card] for card in cards))
        t.report(cards=cards)


class Discard(Command, name="guardians discard"):
    """Discard cards that are in play.

    With --from-deck, it copies the discard pile of a real deck that is already in use.
    """

    example = "guardians discard Mei fire-6"
    title = "{who} discards[ {cards}]"

    who: Who = argument("The character.")
    cards: list[str] = argument("Which cards; all those in play if none is named.", [])
    from_deck: bool = option("Take the named cards straight from the deck.", False)

    def decide(self, t: Table) -> None:
        sheet = GuardianSheet.of(t.state, self.who)
        if self.from_deck:
            discard(t, sheet, self._undrawn(sheet.deck))
            return
        if not sheet.deck.in_play:
            advice = " For cards that are still in the deck, add --from-deck." if self.cards else ""
            raise BadInput(f"{t.state.name(self.who)} has no card in play.{advice}")
        for card in [card_in(sheet.deck, text, "in_play") for text in self.cards] or list(sheet.deck.in_play):
            if card in sheet.deck.in_play:
                discard(t, sheet, sheet.deck.stack_of(card))

    def _undrawn(self, deck: Deck) -> list[str]:
        cards = list(dict.fromkeys(map(read_card, self.cards)))
        if not cards:
            raise BadInput("Name the cards to take from the deck, as in: fire-6 air-2")
        for card in cards:
            if card in SPECIAL:
                raise BadInput(f"{card.title()} is shuffled back in, and never discarded. Leave it out.")
            if card not in (*deck.face_up, *deck.face_down()):
                raise BadInput(f"{card} is {whereabouts(deck, card)} already. Leave it out.")
        return cards


class Shuffle(Command, name="guardians shuffle"):
    """Shuffle discards and cards in play back into the deck."""

    example = "guardians shuffle Mei --aside"
    title = "Decks are shuffled[ for {characters}]"

    characters: list[Who] = argument("Whose decks; everyone's if none is named.", [])
    aside: bool = option("Include the cards set aside by Deja Vu.", False)

    def decide(self, t: Table) -> None:
        for who in self.characters or [sheet.who for sheet in GuardianSheet.active(t.state)]:
            t.emit(Shuffled(who=who, in_play=True, set_aside=self.aside))


@on("session end")
def shuffle_decks(t: Table, present: list[Character]) -> None:
    if SESSION_SHUFFLE.of(t.state):
        t.say("Every Deck of Fate is shuffled.")
        for sheet in GuardianSheet.active(t.state):
            t.emit(Shuffled(who=sheet.who, in_play=True, set_aside=True))
