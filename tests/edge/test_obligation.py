import pytest

# Fatigue and Harm at 6 to 11 segments with capacity 5. Each row agrees with the four figures of §57.
OVERFLOW = {
    3: [(1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2)],
    4: [(1, 0), (2, 0), (3, 0), (0, 1), (1, 1), (0, 2)],
    5: [(1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (0, 2)],
}


@pytest.mark.parametrize("body", OVERFLOW)
def test_overflow_segment_by_segment(game, kael, body):
    game.run(f"edge sheet Kael --attr body={body}\nedge obligation mark Kael Ikasha 5")
    assert kael("fatigue", "harm") == (0, 0)
    for total, expected in enumerate(OVERFLOW[body], 6):
        warnings = game.do("edge obligation mark Kael Ikasha 1")["warnings"]
        assert kael("fatigue", "harm") == expected
        assert any("intrudes" in each for each in warnings) == (total == 11)


@pytest.mark.parametrize("total", range(6, 12))
def test_overflow_all_at_once(game, kael, total):
    game.do(f"edge obligation mark Kael Ikasha {total}")
    assert kael("fatigue", "harm") == OVERFLOW[3][total - 6]


def test_clearing_heals_nothing_and_keeps_the_tally(game, kael):
    game.run("edge obligation mark Kael Raéyn 6\nedge obligation clear Kael raeyn 6")
    assert kael("obligation", "fatigue") == ({"Raéyn": 0}, 1)
    assert game.refused("edge obligation serve Kael Raeyn").rule == "edge.obligation-held"
    assert "Did you mean Raéyn" in str(game.rejected("edge obligation clear Kael Rayen 1"))
    assert "Did you mean Raéyn" in game.do("edge obligation mark Kael Rayen 1")["warnings"][0]


def test_rites_are_barred_from_over_capacity_until_below_it(game, kael):
    rite = "edge rite Kael Ikasha --unrolled"
    game.run(f"edge obligation mark Kael Mab 5\n{rite}")
    assert game.refused(rite).rule == "edge.over-capacity"
    game.do("edge obligation clear Kael Mab 1")
    assert game.refused(rite).rule == "edge.over-capacity"
    game.run(f"edge obligation clear Kael Mab 1\n{rite}")
    assert kael("obligation.Ikasha", "rites_barred") == (2, False)


def test_focused_devotion(game, kael):
    devote = "edge obligation devote Kael Ikasha"
    game.run("edge boon gain Kael 2\nedge obligation mark Kael Ikasha 2")
    assert game.refused(devote).rule == "edge.devotion-fresh"
    game.run(f"scene end\n{devote}")
    assert kael("obligation.Ikasha", "boons") == (1, 1)
    assert game.refused(devote).rule == "edge.devotion-once"


def test_a_terrestrial_patron_acts_at_six(game, kael):
    game.run("edge patron add Kael Ledger --terrestrial\nedge obligation mark Kael Ledger 5")
    assert game.refused("edge patron collect Kael Ledger").rule == "edge.collect-early"
    game.do("edge obligation mark Kael Ledger 1")
    assert "Ledger is owed 6" in game.due()[0]["text"]
    game.do("edge patron collect Kael Ledger")
    assert (kael("obligation.Ledger"), game.due()) == (3, [])
    game.do("edge patron favor Kael Ledger")
    assert kael("obligation.Ledger") == 1


def test_the_read_out_leaves_out_npcs_and_secrets(game):
    game.run("""
        edge sheet Kael --obligation Ikasha=2 --corruption 1
        edge symbol add Kael Mab --free
        edge asset add Kael Bolthole --free --secret
        clock add Hunted 6 --of Kael
        clock tick Hunted 3 --of Kael
        clock add Rumour 6
        clock tick Rumour 2
        character add Spy --npc
        edge sheet Spy --obligation Mab=1
    """)
    assert game.do("session start")["working"] == [
        "Kael: Obligation Ikasha 2 (capacity 5); Corruption 1/3; Symbol of Mab Maintained; Hunted 3/6"
    ]


def test_the_printed_track_shows_what_is_over_capacity(game):
    game.do("edge obligation mark Kael Ikasha 7")
    line = game.line("Kael", "edge", "Obligation")
    assert (line.track, line.text) == ((7, 5), "Ikasha 7; Rites barred")


def test_the_track_shows_what_is_over_capacity(game):
    game.do("edge obligation mark Kael Ikasha 10")
    row = game.line("Kael", "edge", "Obligation")
    assert (row.tally, row.boxes) == ("10/5", (5, 0, 5))


@pytest.mark.parametrize("line", ["edge rite Kael Ikasa --unrolled", "edge patron add Kael Ikasa"])
def test_binding_to_a_misspelt_patron_is_pointed_out(game, line):
    game.do("edge obligation mark Kael Ikasha")
    assert "Ikasa is a new patron for Kael. Did you mean Ikasha?" in game.do(line)["warnings"]
