from pathlib import Path
from random import Random

from ledger import LedgerError
from tests.moves.harn import SETUP, move
from tests.support import play

ROOT = Path(__file__).parents[2]


def test_a_year_of_all_three_methods():
    game = play((ROOT / "campaigns/diviners-year.play").read_text(encoding="utf-8"))
    assert game.show()["date"] == "10 Nuzyael 721"


def test_random_play_is_mostly_accepted_and_survives_storage():
    game, rng, accepted = play(f"init Random --game harn\n{SETUP}"), Random(1), 0
    for _ in range(200):
        try:
            accepted += bool(game.do(move(rng)))
        except LedgerError:
            continue
    assert accepted > 120
    assert game.state.clone().model_dump() == game.state.model_dump()
