"""The exact odds of the next card, from the cards that are really left."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from ledger.game import BadInput, Query, Report, State, Who, argument, chance, option
from ledger.games.guardians.cards import ASPECTS, ELEMENTS, ORDINARY, SPECIAL, Card, combined
from ledger.games.guardians.deck import Deck
from ledger.games.guardians.records import FOCUS_BONUS, Task
from ledger.games.guardians.sheet import GuardianSheet
from ledger.games.guardians.values import Deed, modifiers, natures, successes, total, verdict


def top_card(deck: Deck) -> dict[str, Fraction]:
    possible = deck.face_up[:1] or deck.face_down()
    return dict.fromkeys(possible, Fraction(1, len(possible)))


def next_card(deck: Deck) -> dict[Card, Fraction]:
    """The card that an action would use. After a Yin or Yang, every card shuffled in is equally likely."""
    if deck.in_play:
        return {combined(deck.stacks()[0]): Fraction(1)}
    top, circulating = top_card(deck), deck.circulating()
    reshuffle = sum((top.get(card, Fraction(0)) for card in SPECIAL), Fraction(0))
    odds = {ORDINARY[card]: top.get(card, Fraction(0)) + reshuffle / len(circulating) for card in circulating}
    return {card: share for card, share in odds.items() if share}


def _grouped(odds: dict[Card, Fraction], key: Callable[[Card], int]) -> dict[int, Fraction]:
    groups: dict[int, Fraction] = defaultdict(Fraction)
    for card, share in odds.items():
        groups[key(card)] += share
    return dict(sorted(groups.items()))


class Odds(Query, name="guardians odds"):
    """Give the exact odds of a character's next card.

    They allow for discards, face-up cards, a card waiting in play, and the reshuffle that Yin or Yang brings.
    """

    example = "guardians odds Mei --difficulty 6 --mental"

    who: Who = argument("The character.")
    difficulty: int | None = option("Give the odds of an action this hard.", None, ge=1, le=1000)
    mental: bool = option("Add the Magician level.", False)
    physical: bool = option("Add the Warrior level.", False)
    task: Task | None = option("A kind of task that items help with.", None)
    mod: int = option("Any other modifier, such as a weapon's.", 0, ge=-100, le=100)

    def answer(self, state: State) -> Report:
        sheet, name = GuardianSheet.of(state, self.who), state.name(self.who)
        deck = sheet.deck
        if not (odds := next_card(deck)):
            raise BadInput(f"All of {name}'s cards are set aside, so there is none to draw.")
        top = {} if deck.in_play else top_card(deck)
        values = _grouped(odds, lambda card: card.value)
        kinds: dict[str, dict[str, Fraction | int]] = {
            "aspects": {each: sum(p for card, p in odds.items() if card.aspect == each) for each in ASPECTS},
            "elements": {
                each: sum(p for card, p in odds.items() if each in card.elements) for each in ELEMENTS
            },
            "special": {each: top.get(each, 0) for each in ASPECTS},
        }
        mean = sum((value * share for value, share in values.items()), Fraction(0))
        data: dict[str, object] = {
            "face_down": len(deck.face_down()),
            "mean": chance(mean),
            "values": {str(value): chance(share) for value, share in values.items()},
            **{
                key: {each: chance(Fraction(p)) for each, p in shares.items()}
                for key, shares in kinds.items()
            },
        }
        captions = {"aspects": "Aspect", "elements": "Element", "special": "Reshuffle first"}
        footer = [
            f"{captions[key]}: {', '.join(f'{each} {float(p):.1%}' for each, p in shares.items())}"
            for key, shares in kinds.items()
        ]
        lines = [f"{len(deck.face_down())} cards are face down. The mean value is {float(mean):.2f}."]
        if deck.in_play or deck.face_up:
            lines.append(f"{' + '.join(deck.stacks()[0]) if deck.in_play else deck.face_up[0]} comes next.")
        bars = [(f"value {value}", share) for value, share in values.items()]
        if self.difficulty is not None:
            counts = self._successes(sheet, odds, self.difficulty)
            success = 1 - counts.get(0, Fraction(0))
            data |= {"success": chance(success), "successes": {str(n): chance(p) for n, p in counts.items()}}
            lines.append(
                f"At difficulty {self.difficulty}, {name} succeeds {float(success):.1%} of the time."
            )
            bars = [(verdict(count), share) for count, share in counts.items()]
        return Report(f"{name}'s next card", data, lines, bars, footer=footer)

    def _successes(
        self, sheet: GuardianSheet, odds: dict[Card, Fraction], difficulty: int
    ) -> dict[int, Fraction]:
        deed = Deed(natures(self.mental, self.physical), task=self.task)
        extra = self.mod + FOCUS_BONUS * sheet.focus
        return _grouped(
            odds, lambda card: successes(total(card, modifiers(sheet, card, deed)) + extra, difficulty)
        )
