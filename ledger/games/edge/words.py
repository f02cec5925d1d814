"""The rulebook's names, for pickers and completion."""

from collections.abc import Iterable, Mapping

from ledger.game import State, lists_words
from ledger.games.edge.crown import PLACES
from ledger.games.edge.possessions import WEAPON_TAGS
from ledger.games.edge.records import ATTRIBUTES
from ledger.games.edge.talent_list import TALENTS
from ledger.games.edge.universal import RITUALS


@lists_words
def words(state: State) -> Mapping[str, Iterable[str]]:
    return {
        "attr": ATTRIBUTES,
        "rating": ATTRIBUTES,
        "tag": WEAPON_TAGS,
        "place": PLACES,
        "edge universal ritual": RITUALS,
        "edge talent add name": TALENTS,
    }
