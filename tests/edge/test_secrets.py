import pytest


def seen_by_players(game):
    """The sheets as JSON, and as printed on the page."""
    return (
        str(game.show(player=True))
        + game.ask("export --format html --player")["text"].partition('id="log"')[0]
    )


@pytest.mark.parametrize(
    "line",
    [
        "edge patron add Kael Mab",
        "edge patron add Kael Mab --terrestrial",
        "edge obligation mark Kael Mab 6",
        "edge sheet Kael --obligation Mab=2",
        "edge corruption mark Kael 3 --patron Mab",
        "edge rivalry add Mab Ikasha",
        "edge spirit bond Kael Mab",
        "edge weave Kael Mab --result pool=clean",
        "edge symbol add Kael Mab --free",
    ],
)
@pytest.mark.parametrize("secret", [True, False])
def test_players_see_a_name_only_if_its_entry_was_open(game, line, secret):
    game.do(line + " --secret" * secret)
    assert ("Mab" in seen_by_players(game)) != secret


def test_a_secret_patron_is_not_in_the_players_total(game):
    game.run("edge obligation mark Kael Ikasha 2\nedge obligation mark Kael Mab 4 --secret")
    assert ">2/5<" in seen_by_players(game)


def test_the_read_out_does_not_name_a_secret_patron(game):
    game.run("edge obligation mark Kael Ikasha 1\nedge obligation mark Kael Mab 2 --secret")
    assert game.do("session start")["working"] == ["Kael: Obligation Ikasha 1 (capacity 5)"]


def test_a_second_secret_spirit_keeps_its_kind_secret(game):
    game.run("edge spirit bind Kael Imp --pay fatigue --secret\n" * 2)
    game.run("edge spirit dismiss Kael Imp\nedge spirit bond Kael Imp")
    assert "Imp" not in str([game.ask("log --player"), game.ask("show --player")])
