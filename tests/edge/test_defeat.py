def clocks(game):
    return {name: each["filled"] for name, each in game.show()["clocks"].items()}


def test_a_reprieve_marks_two_each_and_ticks_the_scenes_clocks(game, kael):
    game.run("clock add Alarm 4\nclock add Plot 4 --secret\nedge campaign tick\nedge patron add Kael Mab")
    assert "Vessa" in game.rejected("edge defeat reprieve").message
    game.do("edge defeat reprieve --patron Ikasha")
    assert clocks(game) == {"Alarm": 1, "Plot": 0, "Campaign": 1}
    game.do("edge defeat claim Kael")
    assert (kael("obligation"), game.value("Vessa", "edge.obligation")) == (
        {"Mab": 2, "Ikasha": 2},
        {"Ikasha": 2},
    )


def test_a_capture_ticks_the_named_clocks_by_two(game, kael):
    game.run("clock add Alarm 4\nclock add Tide 4\nedge defeat capture --clock alarm")
    assert (clocks(game), kael("obligation")) == ({"Alarm": 2, "Tide": 0}, {})


def test_a_last_stand_ignores_harm_and_banks_a_beat_for_each_roll(game, kael, beats):
    game.run("edge defeat last-stand Kael\nedge damage Kael 2\nedge roll Kael body --dice 7,7,7")
    assert (kael("harm"), beats()) == (0, 1)
    assert game.do("scene end")["warnings"] == ["Kael's Last Stand ends in death."]
