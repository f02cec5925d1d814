from tests.moves.corrections import flip


def test_an_action_that_now_fails_is_listed(table):
    act = "guardians act Mei 6 --physical --dice card=fire-5"
    played, now = flip(
        table(), "guardians sheet Mei --level warrior=1", act, "guardians sheet Mei --level warrior=0"
    )
    assert (played["outcome"], now["outcome"]) == ("success", "failure")
    assert "Mei: fire-5 = 5 against 6: failure." in now["working"]


def test_a_tie_for_initiative_that_now_breaks_the_other_way_is_listed(table):
    draw = 'guardians initiative Mei Bao --dice "Mei=fire-6 Bao=air-6"'
    ready = "guardians sheet Bao --aspect yang\nguardians round start"
    played, now = flip(table(), "character add Bao", draw, "character add Bao --npc", ready)
    assert (played["order"], now["order"]) == (["Mei", "Bao"], ["Bao", "Mei"])
