"""The Geomancer's and Seer's skills that handle cards."""

from ledger.game import Action, BadInput, Table, argument, fold, listed
from ledger.games.guardians.actor import Acting, Actor
from ledger.games.guardians.cards import ORDINARY, SPECIAL, combined
from ledger.games.guardians.deck import Deck
from ledger.games.guardians.draws import (
    REGAIN,
    CardMoved,
    card_for,
    card_in,
    discard,
    draw,
    need_unseen,
    put_in_play,
    resolve_special,
    turn_over,
)
from ledger.games.guardians.skills import SKILLS
from ledger.games.guardians.values import Deed, modifiers, total

_TARGET_HELP = (
    "A card in play or face up, `top` of the deck, or `face-down` for the first under those that are face up. "
    "If left out, the last in play, or else the top."
)


def _target(t: Table, deck: Deck, text: str | None) -> str:
    """The card that Luck or Echoes of the past takes away."""
    if text is not None and fold(text) == fold("face-down"):
        if not deck.face_down():
            raise BadInput("The whole deck is face up. Name the card.")
        return turn_over(t, deck, "card", hidden=True)
    if text is not None and fold(text) != "top":
        return card_in(deck, text, "in_play", "face_up")
    if text is None and deck.in_play:
        return deck.in_play[-1]
    return deck.face_up[0] if deck.face_up else turn_over(t, deck, "card")


class Luck(Acting, name="guardians luck"):
    """Luck: discard a card, and replace it if it was in play."""

    example = "guardians luck Lin --dice card=air-8"
    title = "{who} uses Luck[ on {card}]"
    dice = {"card": "the replacement, or the face-down card that is discarded"}
    choices = REGAIN

    card: str | None = argument(_TARGET_HELP, None)

    def perform(self, t: Table, actor: Actor) -> None:
        sheet, deck = actor.sheet, actor.sheet.deck
        actor.use(SKILLS["Luck"])
        old = _target(t, deck, self.card)
        if old in SPECIAL:
            resolve_special(t, sheet, SPECIAL[old])
        elif old in deck.in_play:
            place, joined = deck.in_play.index(old), old in deck.joined
            discard(t, sheet, [old])
            new = draw(t, sheet, "card")
            t.emit(CardMoved(who=self.who, card=new, to="in_play", place=place, joined=joined))
            t.say(f"{old} is discarded for {ORDINARY[new]}.")
        else:
            discard(t, sheet, [old])
            t.say(f"{old} is discarded from the deck.")


class Echoes(Acting, name="guardians echoes"):
    """Echoes of the past: swap a card for one from the discards."""

    example = "guardians echoes Lin air-8"
    title = "{who} uses Echoes of the past for {discarded}"
    dice = {"card": "the face-down card, if that is swapped"}
    choices = REGAIN

    discarded: str = argument("The card to take from the discard pile.")
    card: str | None = argument(_TARGET_HELP, None)

    def perform(self, t: Table, actor: Actor) -> None:
        sheet, deck = actor.sheet, actor.sheet.deck
        new = card_in(deck, self.discarded, "discards")
        actor.use(SKILLS["Echoes of the past"])
        old = _target(t, deck, self.card)
        if old in SPECIAL:
            resolve_special(t, sheet, SPECIAL[old])
            return
        if old in deck.in_play:
            place = deck.in_play.index(old)
            t.emit(CardMoved(who=self.who, card=new, to="in_play", place=place, joined=old in deck.joined))
        else:
            place = deck.face_up.index(old) if old in deck.face_up else len(deck.face_up)
            t.emit(CardMoved(who=self.who, card=new, to="face_up", place=place))
        discard(t, sheet, [old])
        t.say(f"{ORDINARY[new]} takes the place of {old}.")


class Stone(Acting, name="guardians stone"):
    """Strength of stone: add a new card to one in play."""

    example = "guardians stone Lin --dice card=earth-7"
    title = "{who} uses Strength of stone[ on {card}]"
    dice = {"card": card_for("to add to the one in play")}
    choices = REGAIN

    card: str | None = argument("The card in play; the last if left out.", None)

    def perform(self, t: Table, actor: Actor) -> None:
        deck = actor.sheet.deck
        if not deck.in_play:
            raise BadInput(f"{actor.name} has no card in play.").offering(
                Action("Draw one", "guardians draw", {"who": actor.name})
            )
        stack = deck.stack_of(deck.in_play[-1] if self.card is None else card_in(deck, self.card, "in_play"))
        actor.use(SKILLS["Strength of stone"])
        added = draw(t, actor.sheet, "card")
        t.emit(
            CardMoved(
                who=self.who, card=added, to="in_play", place=deck.in_play.index(stack[-1]) + 1, joined=True
            )
        )
        card = combined([*stack, added])
        t.say(f"{card} counts as {card.value}.")


class Premonition(Acting, name="guardians premonition"):
    """Premonition: turn three more cards face up."""

    example = "guardians premonition Mei --dice card=fire-6,yin,air-2"
    title = "{who} uses Premonition"
    dice = {"card": "the three cards, from the top down"}

    def perform(self, t: Table, actor: Actor) -> None:
        deck = actor.sheet.deck
        if not deck.face_down():
            raise BadInput(f"{actor.name}'s whole deck is face up already.")
        actor.use(SKILLS["Premonition"])
        for _ in range(min(3, len(deck.face_down()))):
            t.emit(CardMoved(who=self.who, card=turn_over(t, deck, "card", hidden=True), to="face_up"))


class DejaVu(Acting, name="guardians deja-vu"):
    """Deja Vu: set a card aside instead of discarding it.

    Bring it back with `guardians draw NAME --aside CARD`.
    """

    example = "guardians deja-vu Mei air-8"
    title = "{who} uses Deja Vu on {card}"

    card: str = argument("A card in play, or one that the character has just discarded.")

    def perform(self, t: Table, actor: Actor) -> None:
        deck = actor.sheet.deck
        card = card_in(deck, self.card, "in_play", "discards")
        if card in deck.discards and card not in deck.just_discarded:
            t.refuse(
                "guardians.deja-vu",
                f"{actor.name} has discarded other cards since {card}, so it is too late.",
            )
        actor.use(SKILLS["Deja Vu"])
        discard(t, actor.sheet, [each for each in deck.stack_of(card) if each != card])
        t.emit(CardMoved(who=self.who, card=card, to="set_aside"))


class Flawless(Acting, name="guardians flawless"):
    """Flawless: draw four cards, and keep one in play."""

    example = "guardians flawless Mei --dice card=fire-6,air-2,water-7,earth-1 --choose card=water-7"
    title = "{who} uses Flawless"
    dice = {"card": "the four cards, and a replacement for any Yin or Yang"}
    choices = REGAIN | {"card": "the card to keep; by default the one worth most"}

    def perform(self, t: Table, actor: Actor) -> None:
        sheet = actor.sheet
        need_unseen(t, "Flawless", sheet)
        actor.use(SKILLS["Flawless"])
        cards = [put_in_play(t, sheet, "card") for _ in range(4)]
        best = max(cards, key=lambda name: total(ORDINARY[name], modifiers(sheet, ORDINARY[name], Deed())))
        kept = t.choose("card", cards, best, "Which card is kept?")
        discard(t, sheet, [card for card in cards if card != kept])
        t.say(f"Of {listed(cards)}, {actor.name} keeps {ORDINARY[kept]}.")
