def test_an_item_changes_hands_with_its_charges_and_bonuses(table):
    game = table()
    game.run("""
        guardians item add Mei "Enchanted sword" --left 1
        guardians item give Mei Bandit "enchanted sword"
    """)
    assert game.value("Bandit", "guardians.items") == {"Enchanted sword": {"ready": True, "charges": 1}}
    assert [game.value(name, "guardians.defence") for name in ("Mei", "Bandit")] == [0, 2]


def test_single_use_items_are_counted_over(table):
    game = table()
    game.run("""
        guardians item add Mei "Healing draught" --count 3
        guardians item add Bandit "Healing draught"
        guardians item give Mei Bandit "Healing draught" --count 2
    """)
    held = [game.value(name, "guardians.items.Healing draught.charges") for name in ("Mei", "Bandit")]
    assert held == [1, 3]
    game.refused('guardians item give Mei Bandit "Healing draught" --count 2')


def test_a_second_of_a_kind_needs_a_name_and_is_packed_if_hands_are_full(table):
    game = table()
    game.run("guardians item add Mei Shortbow\nguardians item add Bandit Shortbow")
    assert "--as" in str(game.rejected("guardians item give Mei Bandit Shortbow"))
    game.rejected("guardians item give Mei Mei Shortbow --as Spare")
    game.do("guardians item give Mei Bandit Shortbow --as Spare")
    assert game.value("Bandit", "guardians.items.Spare.ready") is False


def test_a_secret_item_stays_secret(table):
    game = table()
    game.run("guardians item add Bandit Seal --kind carried --secret\nguardians item give Bandit Mei Seal")
    assert "Seal" in game.value("Mei", "guardians.items")
    assert "Seal" not in f"{game.show(player=True)} {game.ask('log --player')}"
