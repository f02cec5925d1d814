import pytest

from ledger.games.edge.rites import Rite, Ritual

VEIL = 'edge rite Kael Ikasha "Umbral Veil" --unrolled'


def test_a_known_rite_keeps_its_cost_and_tier(game, kael):
    game.do(f"{VEIL} --cost 2 --tier high")
    again = game.do('edge rite Kael Ikasha "umbral veil" --dice 8,7')
    assert (again["obligation"], again["dv"], kael("obligation.Ikasha")) == (2, 3, 4)
    assert kael("rites") == {"Umbral Veil": {"patron": "Ikasha", "cost": 2, "tier": "high"}}
    assert game.line("Kael", "edge", "Rites").text == "Umbral Veil (Ikasha; High; cost 2)"


def test_a_new_cost_is_kept_unless_it_is_a_one_off(game):
    game.do('edge rites add Kael Ikasha "Umbral Veil" --cost 2')
    marked = [game.do(f"{VEIL} {more}")["obligation"] for more in ("--cost 0 --one-off", "", "--cost 1", "")]
    assert marked == [0, 2, 1, 1]


def test_cracking_the_seal_for_a_known_high_rite_marks_three(game):
    game.run("edge symbol add Kael Mab --free\nedge rites add Kael Mab Masque --tier high")
    assert game.do("edge ritual Kael Mab Masque --crack --unrolled")["obligation"] == 3


def test_a_near_miss_of_a_known_rite_is_pointed_out(game):
    game.do(f"{VEIL} --cost 2")
    assert "Did you mean Umbral Veil?" in str(
        game.do('edge rite Kael Ikasha "Umbral Vale" --unrolled')["warnings"]
    )


@pytest.mark.parametrize("command", [Rite, Ritual])
def test_a_rite_stored_by_version_1_writes_nothing_on_the_sheet(command):
    assert command.restore(1, {"who": 1, "patron": "Ikasha", "rite": "Veil", "cost": 2}).one_off


@pytest.mark.parametrize(("result", "known"), [("clean", ["Veil"]), ("partial", [])])
def test_study_takes_two_xp_and_a_week(game, kael, result, known):
    game.run(
        f"edge xp gain Kael 3\nedge rites study Kael Mab Veil --result pool={result}\nedge downtime start"
    )
    assert (kael("xp_unspent"), list(kael("rites"))) == (1, known)
    assert "7 days to go" in game.do("edge downtime end")["warnings"][0]


def test_players_see_no_secret_rite(game):
    game.run(f'edge rites add Kael Ikasha "Umbral Veil" --secret\n{VEIL} --cost 2')
    assert "Umbral" not in str([game.show("Kael", player=True), game.campaign.log(player=True)])


def test_devotion_without_the_talent_warns(game):
    game.run("edge sheet Kael --obligation Ikasha=2 --boons 2")
    assert "Focused Devotion" in game.do("edge obligation devote Kael Ikasha")["warnings"][0]
    game.run('scene end\nedge talent add Kael "Focused Devotion" --free')
    assert not game.do("edge obligation devote Kael Ikasha")["warnings"]


def test_a_rite_without_a_codex_warns_though_the_patron_was_added_first(game):
    game.do("edge patron add Kael Ikasha")
    assert "Codex" in game.do(VEIL)["warnings"][0]


def test_an_invoker_sustains_as_many_rituals_as_spirit(game, kael):
    ritual = "edge ritual Kael Mab {} --sustain --unrolled".format
    game.run("\n".join(["edge symbol add Kael Mab --free", *map(ritual, ("Ward", "Veil", "Lamp"))]))
    assert kael("sustained", "obligation.Mab") == (["Veil", "Lamp"], 3)
    game.run(f"{ritual('Knot')} --choose oldest=keep\nedge rites release Kael Lamp")
    assert kael("sustained", "obligation.Mab") == (["Veil", "Knot"], 5)
    game.run("scene end\nedge ritual Kael Mab Ward --sustain --result pool=miss")
    assert kael("sustained") == []
