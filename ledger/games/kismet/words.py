"""The rulebook's names, for pickers and completion."""

from collections.abc import Iterable, Mapping

from ledger.game import State, lists_words
from ledger.games.kismet.cards import CARDS, TABLES
from ledger.games.kismet.conditions import NAMED
from ledger.games.kismet.curse_table import CURSES
from ledger.games.kismet.disease_table import DISEASES
from ledger.games.kismet.skills import DEFENSES, GROUP_OF
from ledger.games.kismet.tiers import TIERS


@lists_words
def words(state: State) -> Mapping[str, Iterable[str]]:
    return {
        "skill": GROUP_OF,
        "defense": DEFENSES,
        "kismet condition add condition": NAMED,
        "disease": DISEASES,
        "curse": CURSES,
        "tier": TIERS,
        "table": TABLES,
        "card": CARDS,
    }
