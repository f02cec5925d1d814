"""The rulebook's names, for pickers and completion."""

from collections.abc import Iterable, Mapping

from ledger.game import State, lists_words
from ledger.games.guardians.cards import ALL_CARDS
from ledger.games.guardians.gear import CATALOGUE


@lists_words
def words(state: State) -> Mapping[str, Iterable[str]]:
    return {
        "guardians item add item": CATALOGUE,
        "like": CATALOGUE,
        "card": ALL_CARDS,
        "cards": ALL_CARDS,
        "discarded": ALL_CARDS,
    }
