import pytest

from tests.support import play

SKILLS = " ".join(
    f"--skill {skill}=0"
    for skill in (
        "brawn",
        "athletics",
        "acrobatics",
        "medicine",
        "nature",
        "logic",
        "lore",
        "bluff",
        "leadership",
    )
)


@pytest.fixture
def game():
    """Two heroes and an NPC whose modifiers are all 0, so that a die is its own total."""
    return play(f"""
        init Test --game kismet --date "Day 1 12:00"
        character add Azag
        character add Giles
        character add Vex --npc
        kismet sheet Azag --speed 4 --hp 13 {SKILLS}
        kismet sheet Giles --speed 6 --hp 10 {SKILLS}
        kismet sheet Vex --speed 10 --hp 20 {SKILLS}
    """)


@pytest.fixture
def azag(game):
    return lambda path: game.value("Azag", f"kismet.{path}")


@pytest.fixture
def giles(game):
    return lambda path: game.value("Giles", f"kismet.{path}")
