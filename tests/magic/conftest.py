import pytest

from tests.support import play

PARTY = """
init Test --game magic --date "Day 1 12:00"
character add Harvald
magic sheet Harvald --hp 4 --dex 12 --wil 10 --md 4
character add Maren
magic sheet Maren --hp 12 --wil 14 --fd 4
character add Wren
magic sheet Wren --hp 12 --wil 12
"""


@pytest.fixture
def game():
    return play(PARTY)


@pytest.fixture
def values(game):
    """Several of one character's values: `values("Wren", "hp wil")`."""
    return lambda name, paths: [game.value(name, f"magic.{path}") for path in paths.split()]
