"""The 72 cards of the Génin tarot."""

from typing import Literal, NamedTuple

from ledger.games.harn.skills import FATED_GROUPS, Group

Benefit = Literal["fatigue", "resistance", "index", "gesture", "expertise", "cant"]

# Each of these runs in the order of the skill groups.
SUITS = ("Wands", "Swords", "Flames", "Pentacles", "Scrolls", "Cups")
ELEMENTS = ("Earth", "Metal", "Fire", "Air", "Aura", "Water")
BENEFITS: dict[Benefit, str] = {
    "fatigue": "5 less fatigue",
    "resistance": "-10 to the target's Spirit test",
    "index": "+1 Index while it lasts",
    "gesture": "no penalty for Still Gesture, or +10 to invoke a talent",
    "expertise": "+5 to the Spellcasting or Invocation Roll",
    "cant": "no penalty for Silent Cant, or +10 to invoke a talent",
}
RANKS = ("Ace", "Deuce", "Page", "Knight", "Queen", "King")

# Six cards to an element, in the order of the d6.
_MAJOR_ARCANA = {
    "The Prince": "lust, success",
    "The Lovers": "companionship, the whole",
    "The Dog": "loyalty, honesty",
    "The Healer": "recovery, hope",
    "The Boughs": "cycles, shelter",
    "The Mason": "imagination, procedure",
    "The Wolf": "watchfulness, an ally",
    "The Harp": "artistry, preparation",
    "The Lock": "tools, complexity",
    "The Smith": "an artefact, results",
    "Potence": "resistance, penetration",
    "Escutcheon": "defence, triumph",
    "The Chain": "control, a captive",
    "The Wyrm": "power, resources",
    "The Bannerbearer": "a cause, a rally",
    "The Serpent": "plots, intricacy",
    "The City": "transience, multitasking",
    "The Pyre": "renewal, change",
    "Nolomar": "warmth, glory",
    "The Salamander": "wonder, paradox",
    "Aves": "freedom, fleeing",
    "The Magician": "illusion, finesse",
    "Wealth": "a good omen, power",
    "The Sleepers": "dreams, bliss",
    "The Initiate": "beginnings, a clean slate",
    "The Fool": "adventure, spirit",
    "The Sage": "wisdom, a journey",
    "The Eye": "essence, an answer",
    "The Scribe": "news, communication",
    "Equilibrium": "balance, acceptance",
    "The Lady": "rest, a pause",
    "Ocean": "patience, determination",
    "Cornucopia": "plenty, satisfaction",
    "The Cat": "cunning, insight",
    "The Shadow": "deterrence, the coming dawn",
    "The Abyss": "the unknown, evolution",
}
# By the d6: a Major card's points in the element before its own, its own, and the one after.
_SPREADS = ((4, 5, 0), (3, 6, 0), (2, 6, 1), (1, 6, 2), (0, 6, 3), (0, 5, 4))


class Card(NamedTuple):
    name: str
    points: dict[int, int]  # by element, numbered from 0, most first
    meaning: str = ""  # only the Major Arcana have one

    @property
    def bonuses(self) -> dict[Group, int]:
        return {FATED_GROUPS[element]: points for element, points in self.points.items()}

    @property
    def benefits(self) -> dict[Benefit, int]:
        return {list(BENEFITS)[element]: points for element, points in self.points.items()}

    @property
    def bonus_text(self) -> str:
        return ", ".join(f"{group.title()} +{bonus}" for group, bonus in self.bonuses.items())


def card_at(d12: int, d6: int) -> Card:
    element = (d12 - 1) % 6
    if d12 <= 6:
        return Card(f"{RANKS[d6 - 1]} of {SUITS[element]}", {element: d6})
    name, meaning = list(_MAJOR_ARCANA.items())[element * 6 + d6 - 1]
    spread = sorted(zip(_SPREADS[d6 - 1], (-1, 0, 1), strict=True), reverse=True)
    points = {(element + step) % 6: share for share, step in spread if share}
    return Card(name, points, f"{meaning} or {ELEMENTS[element]}")


CARDS = {card.name: card for card in (card_at(d12, d6) for d12 in range(1, 13) for d6 in range(1, 7))}
