"""A downtime, from its plan to the players' reports."""

from tests.screen.visiting import ALEATH, code_in


def test_a_plan_is_drawn_played_reported_and_undone(serve):
    served = serve(ALEATH + 'note "The duke is dead" --known-to Maude')
    before = served.entries
    plan = served.open("/calendar").follow("Plan a downtime").follow("10 days")
    assert plan.text(".planned i") == "Bran Astromancy"
    assert plan.soup.select_one(".spread")["aria-label"].startswith("Bran ends with 4 FP")
    assert code_in(plan.text()) == [] and served.entries == before

    report = plan.press("Play it")
    assert "to 20 Kelen 720" in report.text(".heading") and "Ylsa" in report.text(".report")
    assert "duke" not in report.text() and "duke" in report.follow("Maude").text(".report")
    assert "to 10 Kelen 720" in report.press("Undo").text(".heading")


def test_a_bad_day_is_refused_in_its_form(aleath):
    page = aleath.open("/calendar/downtime", until="1 Kelen 719")
    assert page.text("[role=alert]") and page.value("until") == ["1 Kelen 719"]
    assert "Play it" not in page.text()


def test_a_players_choice_is_asked_and_the_plan_goes_on(serve, tmp_path):
    """A Critical Success, one roll in five, turns up two cards."""
    script = ALEATH.replace("astrology=84", "tarotry=95")
    plans = (
        serve(script, tmp_path / f"{seed}.db", seed).open("/calendar/downtime", until="11 Kelen")
        for seed in range(30)
    )
    asked = next(page for plan in plans if (page := plan.press("Play it")).soup.select(".asking"))
    second = asked.soup.select(".choices b")[1].text
    assert f"tarot card {second}" in asked.press(second).text("#done")
