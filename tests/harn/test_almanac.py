def dates(report):
    return [report.facts[key] for key in ("next_date", "best_date", "best_modifier")]


def heights(report):
    """How many of the chart's seven rows each of its 72 columns fills."""
    rows = [line[7:].ljust(72) for line in report.picture[1:8]]
    return [sum(mark in "█▒░" for mark in column) for column in zip(*rows, strict=True)]


def test_the_best_date_is_when_hirin_reaches_the_fourth_position(game):
    game.do("harn astromancy Ylsa Bran --result fp=3")
    report = game.report("harn almanac Bran Ylsa")
    assert dates(report) == ["10 Nolus 720", "22 Agrazhar 720", 15]
    assert report.table[1][:2] == ["10 Kelen 720", "9 Nolus 720"]
    assert report.picture[0].index("▼") == report.picture[1].index("█")


def test_the_chart_follows_hirins_row_of_the_table(game):
    # Every fifth day from 10 Kelen: the 3rd position begins on day 40, then 102, 160, 218, 278 and 338.
    runs = [(-5, 8), (5, 13), (15, 11), (5, 12), (-5, 12), (-15, 12), (-5, 4)]
    report = game.report("harn almanac Bran")
    assert heights(report) == [modifier // 5 + 4 for modifier, columns in runs for _ in range(columns)]
    assert max(map(len, report.picture)) <= 80


def test_thirty_days_are_shaded_for_whichever_limit_runs(game):
    game.do("harn astromancy Ylsa Bran --result fp=3")
    assert game.report("harn almanac Bran Ylsa").picture[7][7:14] == "░░░░░░█"
    assert game.report("harn almanac Bran Orsin").picture[7][7:14] == "▒▒▒▒▒▒█"


def test_nobody_waits_for_a_bonus_that_the_eml_limit_would_waste(game):
    # Astrology 93 is at 95 from +5 on.
    assert dates(game.report("harn almanac Bran Orsin")) == ["10 Kelen 720", "20 Nolus 720", 5]


def test_aural_shock_is_mentioned_and_left_out_of_the_year(game):
    game.run("harn sheet Ylsa --aural-shock 3\nharn fatigue gain Ylsa 5")
    report = game.report("harn almanac Bran Ylsa")
    assert report.facts["periods"][0]["eml"] == 84 - 5 - 5  # Hirin in the 2nd position, and the weariness
    assert "Ylsa has Aural Shock 3" in report.footer[-2] and "5 fatigue" in report.footer[-1]
    assert game.value("Ylsa", "harn.aural_shock") == 3


def test_a_querent_whose_true_form_is_concealed_is_mentioned(game):
    game.do("harn sheet Bran --concealed")
    (barred,) = game.ask("harn almanac Bran")["barred"]
    assert "Bran's True Form is concealed" in barred
