from tests.moves.corrections import flip


def test_a_save_that_now_fails_is_listed(game):
    _, now = flip(
        game, "magic sheet Wren --dex 12", "magic save Wren dex --dice 11", "magic sheet Wren --dex 10"
    )
    assert now["working"] == ["DEX save against 10: rolled 11, fail."]


def test_lost_concentration_is_listed_though_the_counterspell_failed_anyway(game):
    counter = 'magic counterspell Harvald 1 --against 9 --distracted --dice "cast=2 concentration=9"'
    played, now = flip(game, "magic sheet Harvald --wil 9", counter, "magic sheet Harvald --wil 8")
    assert [(each["outcome"], each["successes"]) for each in (played, now)] == [("failed", 1), ("failed", 0)]


def test_a_rebuke_reports_how_many_fled_as_its_outcome(game):
    """With one die, a save must be above 1 and no more than WIL."""
    game.run("""
        magic devote Maren "The Lantern"
        magic item add Maren Book --kind prayer-book
        magic item add Maren Pendant --kind focus
        magic miracle learn Maren Rebuke
        magic miracle imprint Maren Rebuke --sunrise
    """)
    rebuke = 'magic miracle cast Maren Rebuke 1 --enemy-wil 8 --enemy-wil 8 --dice "faith=2 saves=8,9"'
    assert game.do(rebuke)["outcome"] == "1 fled"
