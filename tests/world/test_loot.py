import pytest


def held(game, options="--all"):
    return {(each["name"], each["holder"]): each["count"] for each in game.ask(f"item list {options}")}


def test_a_stack_is_shared_out_stashed_and_used_up(game):
    game.run("""
        item give Arrows Maude --count 5
        item give Arrows Mill --from Bran --count 10
        item lose Arrows --from Maude --count 2
        item add Arrows --to Bran --count 3
    """)
    party = {("Ring", "party"): 1, ("Arrows", "Bran"): 8, ("Arrows", "Maude"): 3}
    assert held(game, "") == party
    assert held(game) == party | {("Arrows", "The Old Mill"): 10}
    assert held(game, "--of Millhouse") == {("Arrows", "The Old Mill"): 10}
    assert [each["after"] for each in game.ask("why Bran loot.Arrows")] == [20, 15, 5, 8]


def test_the_inventory_and_the_journey_are_known_for_any_day(game):
    game.run("item give Ring Bran --on 10\nitem give Ring Odo --on 40\nitem lose Ring --on 50")
    holders = [
        [each["holder"] for each in game.show("Ring", as_of=day).get("holders", ())]
        for day in ["9", "10", "49", "50"]
    ]
    assert holders == [["party"], ["Bran"], ["Odo the Ferryman"], []]
    ring = game.show("Ring")
    assert [(each["b"], each["since"], each["until"]) for each in ring["ties"]] == [
        ("party", "Day 1", "Day 10"),
        ("Bran", "Day 10", "Day 40"),
        ("Odo the Ferryman", "Day 40", "Day 50"),
    ]
    assert [each["after"] for each in game.ask("why Bran loot.Ring")] == [1, None]
    assert [each["after"] for each in game.ask("why Odo loot")] == [{"Ring": 1}, {}]
    assert ring["mentions"] == [8, 10, 11, 12]


def test_after_a_secret_theft_the_players_think_that_they_have_it(game):
    theft = game.do("item give Ring Odo --known-to Maude")["entry"]
    assert ("Ring", "party") in held(game, "--seen-by Bran")
    assert ("Ring", "party") not in held(game, "--seen-by Maude") | held(game)
    game.do("item give Ring Bran")
    assert held(game, "--all --player") == {("Ring", "Bran"): 1, ("Arrows", "Bran"): 20}
    assert "Odo" not in str([game.show("Ring", player=True), game.ask("log --last 1 --player")])
    game.do(f"reveal {theft}")
    assert [each["b"] for each in game.show("Ring", player=True)["ties"]] == [
        "Bran",
        "party",
        "Odo the Ferryman",
    ]


def test_a_secret_thing_stays_secret_until_it_is_handed_over_in_the_open(game):
    game.do("item add Crown --to Odo --secret")
    assert game.do("item give Crown Mill")["secret"]
    game.do("item give Crown party --no-secret")
    assert ("Crown", "party") in held(game, "--player")
    assert not game.do("item give Crown Bran")["secret"]
    assert "Odo" not in str(game.show("Crown", player=True))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("item give Rnig Bran", "Did you mean Ring?"),
        ("item give Ring party", "theirs already"),
        ("item give Ring Bran --from Maude", "Maude has no Ring"),
        ("item give Ring Ring", "inside itself"),
        ("item add Aleath", "taken by another place"),
        ("tie Ring Bran --as 'held by'", "item give Ring Bran"),
    ],
)
def test_a_slip_is_named(game, line, words):
    assert words in str(game.rejected(line))


def test_more_than_is_held_is_refused_and_several_holders_are_asked_about(game):
    assert "Bran has 20" in str(game.refused("item give Arrows Maude --count 21"))
    game.do("item give Arrows Maude --count 5")
    assert "item lose Arrows --from Maude" in str(game.rejected("item lose Arrows"))


def test_nothing_passes_between_groups_that_are_apart(game):
    game.do("party split north Bran")
    assert game.refused("item give Arrows Maude").rule == "core.two-groups"


def test_a_correction_finds_the_handover_that_it_makes_too_large(game):
    given = game.do("item give Arrows Maude --count 15")["entry"]
    assert game.refused("amend 9 --change '--count 10'").rule == "core.correction"
    assert game.do("amend 9 --change '--count 10' --keep")["differences"][0]["entries"] == [given]
    assert "never existed" in str(game.refused("void 8 9 --keep"))


def test_a_mistyped_item_is_renamed_everywhere(game):
    game.run("item give Ring Bran\nrename Ring Signet\nitem give Signet Maude")
    assert [each["text"] for each in game.show("Signet")["story"]] == [
        "The party gains Signet",
        "Bran gets Signet",
        "Maude gets Signet",
    ]
    assert game.ask("audit")["differences"] == []
