"""The 22 major arcana, and the rows of the card tables that survive in the chapter."""

from typing import Literal

from ledger.game import Record, Thing, fold, pick

ARCANA = (
    *("Fool", "Magician", "High Priestess", "Empress", "Emperor", "Hierophant", "Lovers", "Chariot"),
    *("Strength", "Hermit", "Wheel of Fortune", "Justice", "Hanged Man", "Death", "Temperance", "Devil"),
    *("Tower", "Star", "Moon", "Sun", "Judgment", "World"),
)
CARDS = tuple(f"{number} {name}" for number, name in enumerate(ARCANA))
_SPELLINGS = {"judgement": 20} | {
    spelling: number for number, card in enumerate(CARDS) for spelling in (str(number), fold(card))
}


def card_number(text: str) -> int:
    """From `7`, `chariot`, `The Chariot` or `7 Chariot`."""
    if fold(text) in _SPELLINGS:
        return _SPELLINGS[fold(text)]
    return ARCANA.index(pick(text, ARCANA, "card (0 to 21, or a name)"))


def read_card(text: str) -> str:
    return CARDS[card_number(text)]


class Effect(Record):
    """A row of a table. One without a name is known to do nothing, which a missing row is not."""

    name: str = ""
    text: str = ""
    die: Literal["bonus", "penalty"] | None = None
    only: str | None = None  # the one skill or Defense that the die is for
    half_speed: bool = False
    damage: int = 0

    def describe(self) -> str:
        parts = [
            f"{self.die.title()} Die on {self.only or 'every roll'}" if self.die else "",
            "half Speed" if self.half_speed else "",
            f"{self.damage} damage" if self.damage else "",
            self.text,
        ]
        details = "; ".join(filter(None, parts))
        return f"{self.name} ({details})" if details else self.name or "no effect"


class EffectInPlay(Effect, Thing):
    """One that an entry drew or wrote into a table."""


class InitiativeCard(Thing):
    card: int
    round: int = 0  # of the fight that it was drawn in


EXPLORATION = "Exploration"
_SIGHTS = (
    *("Broken monument", "Cries for help", "Ruined town", "Traveling merchant", "Bandit attack"),
    *("Someone they know", "Walled town", "Military fort", "Mage's tower", "Remote temple", "Abandoned cave"),
    *("Inhabited cave", "Smoke on the horizon", "Strange ritual", "Beast attack", "Trail to a hideout"),
    "A pursuer",
)
TABLES = (
    "Aquatic",
    "Count Down",
    "Environmental",
    EXPLORATION,
    "Infiltration",
    "Mass Combat",
    "Storm",
    "Traveling",
)


def printed_rows(table: str) -> dict[int, Effect]:
    if table == "Infiltration":
        return dict.fromkeys((1, 3, 6, 8, 12, 15), Effect()) | {
            7: Effect(name="Must have been the Wind", die="bonus", only="Stealth"),
            13: Effect(name="Oops!", text="a hidden trap, against Perception"),
        }
    if table == "Storm":
        return dict.fromkeys((2, 8, 11, 14), Effect()) | {
            3: Effect(name="Lightning Strike", damage=15),
            7: Effect(name="Hurricane Winds", half_speed=True),
        }
    return {card: Effect(name=sight) for card, sight in enumerate(_SIGHTS)} if table == EXPLORATION else {}
