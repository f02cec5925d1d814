"""Recording and every kind of correction, mixed at random, for each game and for all at once."""

from collections import Counter
from random import Random

import pytest

from ledger.testing.random_play import RandomStory
from tests import random_play
from tests.support import GAMES, Playing


def tell(games, seed):
    """Every other story has a party that splits."""
    rng, move = Random(seed), random_play.move_apart if seed % 2 else random_play.move
    story = RandomStory(random_play.setup(games), lambda rng: move(rng, games), seed)
    game, rows = Playing(story.campaign), []
    for step in (story.record, story.record, *rng.choices(story.steps, k=25)):
        step(rng)
        story.check_state()
        earlier, rows = rows, game.rows()
        assert rows[: len(earlier)] == earlier
        # This fills the index, so that it can go stale.
        for player in (False, True):
            game.ask("log --last 6", player=player)
    story.check_index()
    return story.tally


@pytest.mark.parametrize("games", [*([game] for game in GAMES), list(GAMES)], ids="+".join)
def test_corrections_keep_the_index_the_log_and_the_totals_in_agreement(games, short_blocks, request):
    stories = request.config.getoption("--stories")
    seeds = range(stories if len(games) == 1 else max(2, stories // 3))  # all five at once are slow
    tally = sum((tell(games, seed) for seed in seeds), Counter())
    wanted = ("corrections", "rename", "edit", "with differences", "replayed from the start")
    for seed in range(seeds.stop, seeds.stop + 4):  # any game's new move deals these few stories afresh
        if not all(tally[each] for each in wanted):
            tally += tell(games, seed)
    assert all(tally[each] for each in wanted), tally
