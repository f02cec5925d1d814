from pathlib import Path

from ledger.testing import check_frozen, check_random_play

SETUP = """
character add Mara
character add Odo
lantern sheet Mara --oil 2
lantern sheet Odo
"""


def move(rng):
    command = rng.choice(["delve {}", "delve {}", "light {}", "light {} --force Tallow", "sheet {} --oil 1"])
    return "lantern " + command.format(rng.choice(["Mara", "Odo"]))


def test_random_play():
    check_random_play("lantern", SETUP, move)


def test_old_journals_can_be_read():
    check_frozen("lantern", Path(__file__).with_name("schemas.json"))
