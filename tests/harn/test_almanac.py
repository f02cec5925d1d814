def dates(report):
    return [report.facts[key] for key in ("next_date", "best_date", "best_modifier")]


def heights(report):
    """How many of the chart's seven rows each of its 72 columns fills."""
    rows = [line[7:].ljust(72) for line in report.picture[1:8]]
    return [sum(mark in "█▒░" for mark in column) for column in zip(*rows, strict=True)]


def test_the_best_date_is_the_first_of_a_years_plan(game):
    game.do("harn astromancy Ylsa Bran --result fp=3")
    report = game.report("harn almanac Bran Ylsa")
    plan = game.ask('harn plan --until "9 Kelen 721" --reader Ylsa')
    assert dates(report)[:2] == ["10 Nolus 720", plan["steps"][0]["date"]]
    assert report.table[1][:2] == ["10 Kelen 720", "9 Nolus 720"]


def test_star_attunement_counts_only_while_it_lasts(game):
    game.run("""time set "1 Nolus"
    character add Sefa
    harn sheet Sefa --sunsign Feneri --skill astrology=55 --fp 2
    harn attune Sefa --result test=CS""")
    periods = {each["from"]: each["expected_fp"] for each in game.ask("harn almanac Sefa Ylsa")["periods"]}
    for date in ("20 Nolus 720", "1 Larane 720", "22 Agrazhar 720"):
        assert periods[date] == game.ask("harn odds astromancy Ylsa Sefa", as_of=date)["expected_fp"]
    assert periods["20 Nolus 720"]["decimal"] > periods["1 Larane 720"]["decimal"]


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


def test_nobody_gives_up_a_reading_to_wait_for_better_stars(game):
    assert dates(game.report("harn almanac Bran Orsin")) == ["10 Kelen 720", "10 Kelen 720", -5]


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
