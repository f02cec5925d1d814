"""The 11 curses. Seven take their Counter Curse from a table that the chapter lost."""

from typing import NamedTuple

from ledger.game import match, pick


class Curse(NamedTuple):
    title: str
    effect: str
    condition: str = ""
    counter: str = ""


CURSES = {
    "Gossiper": Curse("Gossiper's Curse", "cannot speak", "Mute"),
    "Simpleton": Curse(
        "Simpleton's Curse", "cannot read or write, and says only the inscription's first word"
    ),
    "Thieves": Curse("Thieves' Curse", "has no use of the hands", counter="put the object back"),
    "Trespasser": Curse("Trespasser's Curse", "cannot cross a threshold, nor attack across one"),
    "Glutton": Curse("Glutton's Curse", "vomits at food or flavored drink, for a stage of Exhaustion"),
    "Voyeur": Curse("Voyeur's Curse", "loses a sense", "Blind"),
    "Gazer": Curse("Gazer's Curse", "can only stare", "Paralyzed", "be moved and turned from the reflection"),
    "Tormentor": Curse("Tormentor's Curse", "shares the holder's damage and conditions"),
    "Murderer": Curse(
        "Murderer's Curse", "drips blood", counter="confess to an authority, naming the victim"
    ),
    "Reneger": Curse(
        "Reneger's Curse",
        "bears a guilt that grows daily",
        counter="keep the promise, or make accepted amends",
    ),
    "Coward": Curse("Coward's Curse", "is Frightened, whatever the immunity", "Frightened"),
}


def spellings(name: str) -> list[str]:
    """All that `curse_called` takes for one curse."""
    return [name + owner + noun for owner in ("", "'s") for noun in ("", " Curse")]


def curse_called(text: str) -> str:
    """`reneger`, `Reneger's` and `Reneger's Curse` are one."""
    return next((name for name in CURSES if match(text, spellings(name))), None) or pick(
        text, CURSES, "curse"
    )
