from random import Random

import pytest

from ledger.games.edge.overdrawn import MovesBar
from ledger.games.edge.sheet import EdgeSheet


@pytest.mark.parametrize("capacity", ["total", "patron"])
@pytest.mark.parametrize("terrestrial", ["on", "off"])
def test_events_bar_the_patrons_that_the_rule_bars(game, capacity, terrestrial):
    state, rng, patrons = game.state.clone(), Random(0), ["Ikasha", "Oath", "Guild"]
    state.house_rules = {"edge.capacity": capacity, "edge.terrestrial-counts": terrestrial}
    for _ in range(200):
        sheet = EdgeSheet(
            who=2,
            attributes={"spirit": rng.randint(1, 3)},
            obligation={each: rng.randrange(5) for each in patrons},
            terrestrial=["Guild"],
            overdrawn=rng.sample(patrons, rng.randrange(3)),
        )
        barred = [each for each in patrons if sheet.barred(state, each)]
        MovesBar.review_bar(state, sheet)
        assert sheet.overdrawn == barred
