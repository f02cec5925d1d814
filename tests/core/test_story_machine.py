"""Recording, backdating, voiding, amending, undo and redo, mixed at random, for each game and for all at once."""

from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from ledger.errors import BadInput, Refused
from ledger.exchange.play import export_play
from ledger.games import GAMES
from ledger.kernel import supply
from ledger.story.replay import replay
from ledger.views.audit import audit
from ledger.views.vantage import Vantage
from tests import random_play
from tests.support import play

seeds = st.integers(0, 2**32)
modes = st.sampled_from(["--recompute", "--recompute --shift", "--recompute", "--keep", ""])


def story_of(state):
    """All of the state but the mark of the last entry applied."""
    return state.model_dump(exclude={"entry", "secret"})


class Storytelling(RuleBasedStateMachine):
    games = ()
    tally = None

    @initialize(seed=seeds)
    def begin(self, seed):
        supply.chance = Random(seed)
        self.game = play(random_play.setup(self.games))
        self.first = self.game.book.head.number + 1
        self.rows, self.past, self.future = [], [], []
        self.record(seed)

    def attempt(self, line):
        before, head = story_of(self.game.state), self.game.book.head
        try:
            view = self.game.do(line)
        except (BadInput, Refused):
            assert (story_of(self.game.state), self.game.book.head) == (before, head)
            return
        self.past.append(before)
        self.future.clear()
        if "differences" in view:
            self.tally["corrections"] += 1
            self.tally["with differences"] += bool(view["differences"])
            self.check_as_if_played_so()

    def check_as_if_played_so(self):
        report = audit(Vantage(self.game.book))
        assert report["ok"], report["differences"]
        if not report["accepted"] and not report["failed_checks"]:
            self.tally["replayed from the start"] += 1
            afresh = play(export_play(Vantage(self.game.book), force=False, character=None))
            assert afresh.show() == self.game.show()
            assert afresh.due() == self.game.due()

    def some_entry(self, rng):
        return rng.randint(self.first, max(self.first, self.game.book.head.number))

    def some_date(self, rng):
        return self.game.state.calendar.date(self.game.state.now - rng.randint(-2, 14) * 86400)

    @rule(seed=seeds)
    def record(self, seed):
        rng = Random(seed)
        for _ in range(5):
            later = f' --on "{self.game.state.calendar.date(self.game.state.now + 86400)}"' * (
                rng.random() < 0.1
            )
            self.attempt(random_play.move(rng, self.games) + later)

    @rule(seed=seeds, mode=modes)
    def backdate(self, seed, mode):
        rng = Random(seed)
        place = rng.choice(
            [f"--before {self.some_entry(rng)}", f'--on "{self.some_date(rng)}"', "--session 1"]
        )
        self.attempt(f"{random_play.move(rng, self.games).replace(' --roll', '')} {place} {mode}")

    @rule(seed=seeds, mode=modes)
    def void(self, seed, mode):
        self.attempt(f"void {self.some_entry(Random(seed))} {mode}")

    @rule(seed=seeds, mode=modes)
    def amend(self, seed, mode):
        rng = Random(seed)
        other = random_play.move(rng, self.games).replace(" --roll", "").replace('"', '\\"')
        change = rng.choice(
            [
                f'--with "{other}" --roll-rest',
                f'--on "{self.some_date(rng)}"',
                f"--before {self.some_entry(rng)}",
            ]
        )
        self.attempt(f"amend {self.some_entry(rng)} {change} {mode}")

    @rule()
    def undo(self):
        if not self.past:
            self.game.rejected("undo")
            return
        self.future.append(story_of(self.game.state))
        self.game.do("undo")
        assert story_of(self.game.state) == self.past.pop()

    @rule()
    def redo(self):
        if not self.future:
            self.game.rejected("redo")
            return
        self.past.append(story_of(self.game.state))
        self.game.do("redo")
        assert story_of(self.game.state) == self.future.pop()

    @invariant()
    def stored_rows_never_change(self):
        rows = list(self.game.book.story().rows())
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows

    @invariant()
    def state_equals_a_plain_replay(self):
        assert story_of(self.game.state) == story_of(replay(self.game.book.story()))


@pytest.mark.parametrize("games", [*([game] for game in GAMES), list(GAMES)], ids="+".join)
def test_corrections_keep_log_and_totals_in_agreement(games, monkeypatch, request):
    monkeypatch.setattr(supply, "chance", Random())
    tally = {"corrections": 0, "with differences": 0, "replayed from the start": 0}
    machine = type("Storytelling", (Storytelling,), {"games": games, "tally": tally})
    stories = request.config.getoption("--stories")
    # Shrinking is off: a smaller seed is no simpler a story, and the search takes minutes.
    run_state_machine_as_test(
        machine, settings=settings(max_examples=stories, stateful_step_count=25, phases=[Phase.generate])
    )
    assert all(tally.values()), tally
