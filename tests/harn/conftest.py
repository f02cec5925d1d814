import pytest

from tests.support import play

ALEATH = """
init Aleath --game harn --date "10 Kelen 720"
character add Ylsa --npc
harn sheet Ylsa --attr will=14 --attr empathy=12 --skill astrology=84 --skill drawing=52 --skill mathematics=66
character add Orsin --npc
harn sheet Orsin --skill astrology=93 --skill drawing=50 --skill runecraft=60 --skill tarotry=60
character add Torvald --npc
harn sheet Torvald --sunsign Tai --skill runecraft=71 --skill tarotry=70 --skill melee=72 --skill trance=70
character add Bran
harn sheet Bran --sunsign Hirin --attr aura=12 --skill dodge=53 --fp 4
"""


@pytest.fixture
def game():
    """Three NPC diviners, and Bran the PC with 4 FP, on 10 Kelen 720."""
    return play(ALEATH)
