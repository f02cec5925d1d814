"""Marks that land together take the order that is worse for the character (§19.7)."""

import pytest

CRACK = "edge ritual Kael Mab --crack --tier high --result pool=miss"
GRACE = "edge grace Kael Mab --pay fatigue"
BIND = "edge spirit bind Kael Ogre --cap 3 --pay fatigue"


@pytest.mark.parametrize(
    ("sheet", "line", "harm", "fatigue"),
    [
        # Segments 3 and 4 tire, and 5 is the intrusion, which clears Fatigue.
        ("--obligation Mab=2", CRACK, 2, 0),
        ("--obligation Mab=2 --attr body=5", CRACK, 1, 1),
        ("--obligation Mab=4", GRACE, 1, 1),
        ("--obligation Mab=4 --fatigue 2", GRACE, 2, 0),
        # Three points at once fill the track, and the excess is lost.
        ("--fatigue 0", BIND, 1, 1),
        ("--fatigue 2", BIND, 2, 0),
    ],
)
def test_the_worse_order(game, kael, sheet, line, harm, fatigue):
    game.run(f"""
        edge sheet Kael --attr spirit=1 --attr presence=1 --boons 1
        edge symbol add Kael Mab --free
        edge spirit bind Kael Wisp
        edge sheet Kael {sheet}
        {line}
    """)
    assert kael("harm", "fatigue") == (harm, fatigue)
