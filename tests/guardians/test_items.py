def charges(game, item):
    return game.value("Mei", "guardians.items")[item]["charges"]


def test_two_hands_and_one_outfit(table):
    game = table()
    for item in ("steel-sword", "iron-shield", "rogue\\'s-dagger", "chain-armour", "leather-armour"):
        game.do(f"guardians item add Mei {item}")
    sheet = game.show("Mei")["guardians"]
    assert [sheet[key] for key in ("hit", "evasion", "defence", "protection", "resilience", "speed")] == [
        0,
        5,
        5,
        5,
        5,
        0,
    ]
    dagger = '"rogue\'s dagger"'
    assert game.refused(f"guardians item ready Mei {dagger}").rule == "guardians.two-hands"
    assert game.refused("guardians item ready Mei leather-armour").rule == "guardians.one-outfit"
    assert game.refused(f"guardians attack Mei Bandit --weapon {dagger}").rule == "guardians.not-ready"
    game.run(f"guardians item stow Mei iron-shield\nguardians item ready Mei {dagger}")
    assert game.do(f"guardians attack Mei Bandit --weapon {dagger} --dice air-1")["total"] == 2
    assert game.value("Mei", "guardians.speed") == 2


def test_a_staff_pays_directly_and_recharges_to_its_maximum(table, chi):
    game = table(magician=4, geomancer=2, yin=5, yang=0)
    game.do('guardians item add Mei Staff --like "Magician\'s staff"')
    game.do("guardians use Mei iron-will --from staff")
    assert (charges(game, "Staff"), chi(game)) == (2, (5, 0))
    assert game.refused("guardians use Mei serendipity --from staff").rule == "guardians.item-chi"
    assert "--from" in str(game.rejected("guardians item use Mei staff"))
    assert "1 chi is lost" in game.do("guardians project Mei Mei --item staff --yin 3")["warnings"][0]
    assert (charges(game, "Staff"), chi(game)) == (4, (1, 0))


def test_a_wand_pays_only_for_offensive_magic(table):
    game = table(magician=3, yin=0, yang=0)
    game.do('guardians item add Mei Wand --like "Wizard\'s wand"')
    game.do("guardians attack Mei Bandit --magic fire --charge fire --from wand --result hit=0")
    game.do("guardians attack Mei Bandit --magic projection --from wand --result hit=0")
    assert charges(game, "Wand") == 2
    assert game.refused("guardians use Mei force-of-will --from wand").rule == "guardians.chi"


def test_tablets_are_counted_and_used_up(table, chi):
    game = table(magician=4, yin=0, yang=0)
    game.run(
        "guardians item add Mei major-yin-tablet\n" * 2 + "guardians item use Mei major-yin-tablet\n" * 2
    )
    assert (chi(game), game.value("Mei", "guardians.items")) == ((6, 0), {})


def test_a_salve_has_three_charges_and_cannot_be_recharged(table):
    game = table(magician=1)
    game.run("guardians item add Mei healing-salve\n" + "guardians damage Bandit 8\n" * 3)
    game.run("guardians item use Mei healing-salve --target Bandit\n" * 3)
    assert game.value("Bandit", "guardians.major") == 0
    assert game.refused("guardians item use Mei healing-salve").rule == "guardians.charges"
    assert game.refused("guardians project Mei Mei --item healing-salve --yin 1").rule == "guardians.recharge"


def test_a_scroll_needs_neither_level_nor_chi(table, chi):
    game = table()
    game.do("guardians item add Mei Ward --scroll iron-will")
    game.do("guardians use Mei iron-will --enhance protection --from ward")
    assert (game.value("Mei", "guardians.protection"), game.value("Mei", "guardians.items")) == (4, {})
    assert chi(game) == (2, 0)


def test_bonuses_to_skills_and_tasks(table):
    game = table(seer=3, yin=1)
    for item in ("divining-rod", "i-ching-set", "climbing-gear"):
        game.do(f"guardians item add Mei {item}")
    assert game.do("guardians use Mei sight --difficulty 4 --dice air-1")["total"] == 3
    assert game.do("guardians use Mei quick-sight --difficulty 4 --dice fire-1")["total"] == 2
    assert game.do("guardians act Mei 4 --task climbing --dice water-1")["total"] == 4


def test_an_item_of_the_gms_own(table):
    game = table()
    assert "Steel sword" in str(game.rejected("guardians item add Mei 'Steel sord'"))
    game.do("guardians item add Mei Spear --weapon --hands 2 --bonus hit=1 --bonus damage=5")
    assert game.do("guardians attack Mei Bandit --dice 'hit=air-3 damage=air-1'")["damage"] == 6


def test_single_use_items_are_removed_by_count(table):
    game = table()
    game.run("guardians item add Mei healing-draught --count 3\nguardians item remove Mei healing-draught")
    assert charges(game, "Healing draught") == 2
    line = "guardians item remove Mei healing-draught --count"
    assert game.refused(f"{line} 3").rule == "guardians.not-enough-items"
    game.do(f"{line} 2")
    assert game.value("Mei", "guardians.items") == {}


def test_a_partly_used_item_recharges_to_the_rulebooks_maximum(table):
    game = table(magician=4)
    game.do('guardians item add Mei Orb --like "Magician\'s orb" --left 1')
    assert charges(game, "Orb") == 1
    game.do("guardians project Mei Mei --item orb --yin 4")
    assert charges(game, "Orb") == 4
    game.do("guardians item add Mei focus-crystal --left 0")
    assert charges(game, "Focus crystal") == 0


def test_charges_left_must_fit_the_item(table):
    game, add = table(), "guardians item add Mei"
    assert "3 charges" in str(game.rejected(f"{add} healing-salve --left 4"))
    assert "--charges" in str(game.rejected(f"{add} steel-sword --left 0"))
    assert "--count" in str(game.rejected(f"{add} healing-draught --left 1"))
    assert "--left" in game.do(f"{add} healing-salve --charges 2")["warnings"][0]
