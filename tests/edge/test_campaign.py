from pathlib import Path

from tests.support import play

ROOT = Path(__file__).parents[2]


def test_the_example_campaign_passes_its_own_checks_and_survives_storage():
    game = play((ROOT / "campaigns/lantern-road.play").read_text(encoding="utf-8"))
    assert game.show()["session"] == 3
    assert game.state.clone().model_dump() == game.state.model_dump()
