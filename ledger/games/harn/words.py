"""The rulebook's names, for pickers and completion."""

from collections.abc import Iterable, Mapping

from ledger.game import State, lists_words
from ledger.games.harn.cards import CARDS
from ledger.games.harn.runes import RUNES
from ledger.games.harn.skills import ATTRIBUTES, SKILLS
from ledger.games.harn.zodiac import SIGNS


@lists_words
def words(state: State) -> Mapping[str, Iterable[str]]:
    return {
        "sunsign": SIGNS,
        "attr": ATTRIBUTES.values(),
        "skill": SKILLS,
        "rival_skill": SKILLS,
        "sr": SKILLS,
        "rune": RUNES,
        "card": CARDS,
    }
