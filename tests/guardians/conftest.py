import pytest

from tests.support import play


@pytest.fixture
def table():
    """Makes a campaign of Mei, with the levels and chi given, and an untrained Bandit."""

    def make(yin=None, yang=None, **levels):
        options = [f"--level {name}={level}" for name, level in levels.items()]
        options += [f"--{name} {held}" for name, held in (("yin", yin), ("yang", yang)) if held is not None]
        return play(f"""
            init Test --game guardians
            character add Mei
            character add Bandit --npc
            guardians sheet Mei --aspect yin {" ".join(options)}
            guardians sheet Bandit --aspect yang
        """)

    return make


@pytest.fixture
def chi():
    return lambda game, name="Mei": (game.value(name, "guardians.yin"), game.value(name, "guardians.yang"))
