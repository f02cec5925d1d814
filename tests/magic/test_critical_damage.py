def test_a_failed_save_leaves_an_hour_for_aid(game, values):
    game.do("magic damage Harvald 7")  # 4 HP, then STR 10 to 7
    assert game.do("magic critical save Harvald --dice 7")["outcome"] == "pass"
    assert game.do("magic critical save Harvald --dice 8")["outcome"] == "fail"
    assert [(due["character"], due["time"]) for due in game.due()] == [("Harvald", "13:00")]
    game.refused("magic cast Harvald 1")
    game.do("magic critical end Harvald")
    assert values("Harvald", "critical str hp") == [{}, 7, 0]
    assert game.do("magic cast Harvald 1 --dice 1")["outcome"] == "worked"
    game.rejected("magic critical end Harvald")


def test_a_second_failure_does_not_put_off_death(game, values):
    game.run("magic critical save Wren --dice 20\ntime advance 30m\nmagic critical save Wren --dice 20")
    assert values("Wren", "critical") == [{"str": "needs aid by Day 1 13:00"}]


def test_feedback_sets_no_hour(game, values):
    game.do("magic critical save Wren --ability wil --result save=fail")
    assert values("Wren", "critical") == [{"wil": "needs aid"}]
