import pytest

from tests.support import play

WORLD = """
init Test --date 1
character add Bran
character add Maude
character add "Odo the Ferryman" --npc --alias "Old Oar"
place add Aleath
place add "The Old Mill" --in Aleath --alias Millhouse
faction add "The Red Hand"
item add Ring
item add Arrows --count 20 --to Bran
"""


@pytest.fixture
def game():
    return play(WORLD)
