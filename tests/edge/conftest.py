import pytest

from tests.support import play


@pytest.fixture
def game():
    """Kael rolls 5 dice for body + melee and 4 for wits + craft. His capacity is 5."""
    return play("""
        init Test --game edge
        character add Kael
        character add Vessa
        edge sheet Kael --attr body=3 --attr wits=2 --attr spirit=2 --attr presence=3 --skill melee=2 --skill craft=2
        edge sheet Vessa --attr body=3
    """)


@pytest.fixture
def kael(game):
    """Read one or several values from Kael's sheet."""

    def values(*paths):
        found = tuple(game.value("Kael", f"edge.{path}") for path in paths)
        return found if len(found) > 1 else found[0]

    return values


@pytest.fixture
def beats(game):
    return lambda: game.value("campaign", "edge.story_beats")
