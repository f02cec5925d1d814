"""Recording, backdating, voiding, amending, undo and redo, mixed at random, for each game and for all at once."""

from collections import Counter
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from ledger.testing.random_play import RandomStory
from tests import random_play
from tests.support import GAMES, Playing

seeds = st.integers(0, 2**32)


class Storytelling(RuleBasedStateMachine):
    games = ()
    tally = None
    story = None

    @initialize(seed=seeds)
    def begin(self, seed):
        move = random_play.move_apart if seed % 2 else random_play.move
        self.story = RandomStory(random_play.setup(self.games), lambda rng: move(rng, self.games), seed)
        self.game, self.rows = Playing(self.story.campaign), []
        self.story.record(Random(seed))

    @rule(seed=seeds, step=st.sampled_from(["record", "backdate", "void", "amend", "undo", "redo"]))
    def step(self, seed, step):
        getattr(self.story, step)(Random(seed))

    @invariant()
    def stored_rows_never_change(self):
        rows = self.game.rows()
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows

    @invariant()
    def state_equals_a_plain_replay(self):
        self.story.check_state()

    @invariant()
    def the_index_is_filled_so_that_it_can_go_stale(self):
        for player in (False, True):
            self.game.ask("log --last 6", player=player)

    def teardown(self):
        if self.story:
            self.story.check_index()
            self.tally.update(self.story.tally)


@pytest.mark.parametrize("games", [*([game] for game in GAMES), list(GAMES)], ids="+".join)
def test_corrections_keep_the_index_the_log_and_the_totals_in_agreement(games, short_blocks, request):
    tally = Counter()
    machine = type("Storytelling", (Storytelling,), {"games": games, "tally": tally})
    stories = request.config.getoption("--stories")
    # Shrinking is off: a smaller seed is no simpler a story, and the search takes minutes.
    run_state_machine_as_test(
        machine, settings=settings(max_examples=stories, stateful_step_count=25, phases=[Phase.generate])
    )
    assert all(tally[each] for each in ("corrections", "replayed from the start")), tally
