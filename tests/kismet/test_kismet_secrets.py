"""What the GM records in secret stays off the players' sheets."""

import pytest

from ledger.views.screen import screened
from ledger.views.sheets import campaign_view


@pytest.mark.parametrize(
    ("script", "name"),
    [
        (
            "kismet disease add Azag Tremors --lth 1 --secret\ntime advance 1d\n"
            "kismet disease roll Azag Tremors --near Giles --dice 1",
            "Tremors",
        ),
        (
            "kismet disease add Vex Tremors --lth 1 --secret\n"
            "kismet disease expose Azag Tremors --from Vex --dice 1",
            "Tremors",
        ),
        (
            "kismet poison define Arsenic --lth 1 --secret\nkismet poison expose Azag Arsenic --dice 1",
            "Arsenic",
        ),
        ("kismet journey start Coast\nkismet explore faraway Lair --secret", "Lair"),
        ("kismet draw Azag --circumstance storm --dice card=7 --secret", "Hurricane"),
        (
            "kismet encounter start Race --tier easy\nkismet encounter join Vex --faction Cult --secret",
            "Cult",
        ),
        (
            "kismet encounter start Plot --tier easy --setback later --secret\nkismet encounter end lost",
            "Plot",
        ),
        ("kismet vehicle add Hearse --speed 8 --ht 5 --secret\nkismet board Azag Hearse", "Hearse"),
    ],
)
def test_a_secret_name_stays_out_of_the_players_view(game, script, name):
    game.run(script)
    assert name in str(campaign_view(game.state))
    assert name not in str(campaign_view(screened(game.state)))


def test_a_secret_row_is_unknown_to_players_and_still_applies(game, azag):
    game.do("kismet table set Storm 16 Flood --half-speed --secret")
    assert 16 not in screened(game.state).games["kismet"].table("Storm")
    game.do("kismet draw Azag --circumstance storm --dice card=16")
    assert azag("speed") == 2
