"""The rulebook's names, for pickers and completion."""

from collections.abc import Iterable, Mapping

from ledger.game import State, lists_words
from ledger.games.magic.gains import GAINS
from ledger.games.magic.homebrew import all_miracles, all_songs


@lists_words
def words(state: State) -> Mapping[str, Iterable[str]]:
    return {
        "gain": GAINS,
        "miracles": all_miracles(state),
        "songs": all_songs(state),
        "magic study start song": all_songs(state),
    }
