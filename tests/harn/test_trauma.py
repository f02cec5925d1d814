BLINDED = 'harn attune Ylsa --dice "test=100 will=99 blindness=95'


def dates(game, text):
    return [due["date"] for due in game.due() if text in due["text"]]


def test_aural_shock_weakens_and_is_tested_daily_without_fatigue(game):
    game.do("harn attune Ylsa --result test=CF --result will=F --result blindness=serious")
    assert game.do("harn test Ylsa drawing")["eml"] == 52 - 15
    assert game.refused("harn test Ylsa astrology").rule == "harn.aural-shock"
    assert game.refused("harn recover shock Ylsa").rule == "harn.not-due"
    game.do("time advance 4d")
    left = []
    for roll in (75, 69, 71, 70):
        assert game.do(f"harn recover shock Ylsa --dice {roll}")["eml"] == 70
        left.append(game.value("Ylsa", "harn.aural_shock"))
    assert (left, game.value("Ylsa", "harn.psyche_stress")) == ([3, 2, 2, 0], 1)
    assert dates(game, "Aural Shock") == []


def test_blindness_is_tested_every_d3_days_and_a_cf_skips_one(game):
    game.do(f'{BLINDED} days=2"')
    assert dates(game, "sight") == ["12 Kelen 720"]
    game.run("harn sheet Ylsa --aural-shock 0\ntime advance 2d")
    assert game.do('harn recover sight Ylsa --dice "test=65 days=3,1"')["eml"] == 60
    game.do("time advance 3d")
    assert game.refused("harn recover sight Ylsa").rule == "harn.not-due"
    game.run("time advance 1d\nharn recover sight Ylsa --dice 59")
    assert game.value("Ylsa", "harn.blind") is False


def test_a_d3_that_was_not_given_is_left_due(game):
    game.do(f'{BLINDED}"')
    assert dates(game, "d3 days") == ["10 Kelen 720"]
    game.do("harn recover sight Ylsa --dice 3")
    assert dates(game, "sight") == ["13 Kelen 720"]


def test_advancing_time_makes_each_recovery_roll_on_its_day(game):
    game.do("harn sheet Ylsa --aural-shock 9")
    entry = game.do("time advance 3d --roll")
    assert [each["date"] for each in entry["rolls"]] == ["11 Kelen 720", "12 Kelen 720", "13 Kelen 720"]


def test_an_overdue_test_gives_its_own_day_and_calls_the_next_overdue(game):
    game.run(f'{BLINDED} days=2"\ntime advance 12d')
    working = game.do('harn recover sight Ylsa --dice "test=99 days=3"')["working"]
    assert working[0] == "This test fell due on 12 Kelen 720."
    assert working[-1].endswith("the next test for sight is overdue since 15 Kelen 720.")
    assert "overdue since 11 Kelen 720" in str(game.refused("harn test Ylsa astrology"))
    assert "This test fell due on 11 Kelen 720." in game.do("harn recover shock Ylsa --dice 99")["working"]


def test_a_test_made_on_its_day_is_not_overdue(game):
    game.run(f'{BLINDED} days=2"\ntime advance 2d\ntime advance 9h')
    working = game.do('harn recover sight Ylsa --dice "test=99 days=3"')["working"]
    assert "fell due" not in working[0] and working[-1].endswith("is on 15 Kelen 720.")
