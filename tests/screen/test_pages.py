"""What the GM's pages show."""

import shutil
from fractions import Fraction
from random import Random

import pytest

from ledger.app.drawing import moon_path
from ledger.base.calendars import DAY
from ledger.base.calendars.builtin import BUILT_IN
from ledger.base.calendars.dates import parse_date
from ledger.base.calendars.months import month_of, phases
from ledger.read.readings import pairings
from tests.screen.visiting import ALEATH, words
from tests.support import ROOT, play

READ = 'harn astromancy Ylsa Bran --dice "test=37 sr=8 fp=10,9,4,5"'


@pytest.fixture
def demo(serve, journal):
    return serve(journal=journal)


def test_with_no_journal_it_offers_to_start_one_or_open_the_demo(serve, tmp_path):
    served = serve(journal=None)
    assert "The Salt Road" in served.open("/").press("Open the demo").text("nav")
    assert list(tmp_path.rglob("*.db")) == [tmp_path / "data" / "demo.db"]
    begun = (
        served.open("/start")
        .follow("Start a campaign")
        .press("Begin", name="Aleath", game="harn", date="1 Kelen 720")
    )
    assert (
        begun.text(".sky h1") == "1 Kelen 720"
        and "Nobody is at the table yet" in begun.text()
        and not begun.text(".ribbon:not([hidden])")
    )
    served.open("/do/init").press("Begin", name="Other")
    assert served.open("/start").press("Aleath").text(".campaign") == "Aleath"
    assert "already exists" in served.open("/do/init").press("Begin", name="Aleath").text(".stopped")


@pytest.mark.parametrize(
    "script", ["init Bare", *sorted(each.name for each in (ROOT / "campaigns").glob("*.play"))]
)
def test_every_page_is_drawn_now_and_as_of_an_earlier_entry(serve, script, one_in):
    served = serve((ROOT / "campaigns" / script).read_text("utf-8") if script.endswith(".play") else script)
    pages = [
        "/",
        "/characters",
        "/characters/0",
        "/readings",
        "/story",
        "/sessions",
        "/calendar",
        "/players",
        "/files",
    ]
    for each in served.ask("character list")[:2]:
        pages += [f"/characters/{each['entry']}", *[f"/players/{each['entry']}"] * (not each["npc"])]
    story = served.ask("log")
    for query in ({}, {"as_of": f"entry:{story[len(story) * 2 // 3]['entry']}"}):
        drawn = Random(f"{script}{query}").sample(pages, len(pages) // one_in)
        assert [page for page in drawn if served.gm.get(page, params=query).status_code != 200] == []


def test_play_has_the_party_the_sky_what_is_due_and_the_last_recap(demo):
    tonight = demo.open("/")
    assert "28 Kelen 720" in tonight.text(".sky") and "Moon waning" in tonight.text(".sky")
    assert "Obligation 5/4" in tonight.text(".party") and "The salt barge sails" in tonight.text(".due")
    playing = tonight.press("Start session 4")
    assert "Session 4 is under way" in playing.text(".sky") and "One over her capacity" in playing.text()
    assert "Start session 5" in playing.follow("End the session").press("Let the ledger roll").text(".sky")


def test_what_is_due_is_rolled_from_its_button(serve):
    served = serve(
        "init K --game kismet\ncharacter add Ada\nkismet sheet Ada\n"
        "kismet disease add Ada 'Bile Bray' --lth 2\ntime advance 1d"
    )
    (due,) = (each for each in served.ask("due") if each["roll"])
    asked = served.open("/").press(f"Roll it: {due['text']}")
    assert "Bile Bray" in asked.press("Roll this and the rest").text("#done")
    assert served.ask("log --last 1")[0]["kind"] == "kismet disease roll"


def test_a_timer_that_has_come_and_a_full_clock_are_done_from_tonight(aleath):
    for line in (
        "timer add Rent --of Bran --every 30d",
        "timer add Fair --in 40d",
        "clock add Alarm 2",
        "clock tick Alarm 2",
        "time advance 30d",
    ):
        aleath.record(line)
    tonight = aleath.open("/").press("Done: Rent").press("Done: The clock Alarm is full")
    assert not tonight.soup.select(".due button")
    assert [(each["text"], each["date"], each["done"]) for each in aleath.ask("due")] == [
        ("Fair", "20 Nolus 720", "timer done Fair"),
        ("Rent", "10 Larane 720", "timer done Rent --of Bran"),
    ]


def test_advice_for_the_terminal_is_left_out(aleath):
    assert (
        "CAMPAIGN_FILE" not in aleath.open("/do/init").text() and "terminal" not in aleath.form("log").text()
    )
    aleath.record("harn sheet Bran --skill astrology=60")
    assert aleath.open("/readings").text(".barred small") == "Bran has no Drawing ML."


def test_a_sheets_actions_act_on_its_character(demo):
    demo.record("edge sheet Vessa --boons 0")
    demo.open("/characters/6").press("Gain: Boons").press("Gain: Boons").press("Spend: Boons")
    form = demo.open("/characters/6").follow("Mark: Ikasha")
    assert demo.ask("show Vessa")["edge"]["boons"] == 1 and form.value("who") + form.value("patron") == [
        "Vessa",
        "Ikasha",
    ]
    assert demo.open("/characters/4").follow("Fate Roll: Dodge").value("skill") == ["Dodge"]
    demo.open("/characters/4").follow("Spend: silver").press("Record", amount="10")
    demo.open("/characters/0").press("Tick: The toll-keeper's suspicion")
    assert demo.ask("show Bran")["counters"] == {"silver": 50}
    assert demo.ask("show")["clocks"]["The toll-keeper's suspicion"]["filled"] == 3


def test_every_number_opens_its_history_with_a_chart(demo):
    for who in (0, 4, 6):
        for link in {each["href"] for each in demo.open(f"/characters/{who}").soup.select(".traced")}:
            assert demo.gm.get(link).status_code == 200, link
    silver = demo.open("/characters/4").follow("60")
    assert silver.text("h1") == "Silver: 60" and "240 → 60 Ylsa" in silver.text(".reasons")
    # Two changes share the width, from 240 at the top to a quarter of that.
    assert silver.soup.select_one(".step")["d"] == "M25.0 0.0H75.0V75.0H100V75.0"


def test_the_grid_says_who_may_be_read_from_when_and_at_what_odds(aleath):
    aleath.record("harn sheet Maude")
    bran, maude = aleath.open("/readings").soup.select(".pairing")
    assert "Now" in words(bran) and "Not now" in words(maude) and "sunsign" in words(maude)
    assert aleath.open(bran["href"]).value("reader") + aleath.open(bran["href"]).value("querent") == [
        "Ylsa",
        "Bran",
    ]
    aleath.record(READ)
    assert "In 30 days from 10 Nolus 720" in aleath.open("/readings").text(".pairing.barred")
    assert "Now" in aleath.open("/readings", as_of="10 Nolus 720").text(".pairing.open")


def test_a_pairings_chance_is_that_of_its_test():
    """Tarotry 60 with no modifier succeeds on 60 rolls of the 100."""
    state = play(ALEATH + "harn sheet Ylsa --skill tarotry=60").state
    assert [each.chance for each in pairings(state) if each.method == "Tarot Reading"] == [Fraction(3, 5)]


def test_the_date_control_shows_the_past_and_offers_no_actions_there(demo):
    past = demo.open("/characters/4").press("Go", as_of="9 Kelen 720")
    assert (
        "FP 4" in past.text()
        and "as of 9 Kelen 720" in past.text(".ribbon")
        and not past.soup.select("main form, main [href^='/do/']")
    )
    assert (
        "Ylsa reads" not in past.follow("Story").text()
        and "Ylsa reads" in past.follow("Back to the present").follow("Story").text()
    )


def test_the_story_is_searched_narrowed_and_paged(serve):
    served = serve(
        ALEATH + "".join(f"note 'Day {n}.'\n" for n in range(50)) + "note 'The Férry' --about Bran --secret"
    )
    latest = served.open("/story")
    told = latest.text() + latest.follow("Earlier entries").text()
    assert [told.count(f"Day {n}.") for n in range(50)] == [1] * 50
    found = latest.press("Search", words="ferry")
    assert found.text("mark") == "Férry" and found.text(".beats .tag") == "secret"
    assert "No entry matches" in found.press("Search", character="Maude").text()
    assert "No command is called" in latest.press("Search", kind="nonsense").text("[role=alert]")


def test_sessions_are_paged(serve):
    first = serve("init T --first-session 3\n" + "session start\nsession end\n" * 17).open("/sessions")
    assert first.text(".numeral").split() == [str(n) for n in range(19, 4, -1)]
    assert first.follow("Earlier sessions").text(".numeral") == "4 3"


def test_the_calendar_has_a_lane_for_each_group_with_its_limits_and_timers(serve):
    served = serve(
        ALEATH
        + f"{READ}\nparty split north Maude\ntimer add Rent --in 5d --of Maude --secret\ntime advance 2d --group north"
    )
    main, north = served.open("/calendar").soup.select(".lanes tbody")

    def spans(lane):
        return [
            [int(cell.get("colspan", 1)) for cell in row.select("td")] for row in lane.select("tr:not(.lane)")
        ]

    # The limit runs from the 10th past the month's 30 days, and the timer from the 10th to the 15th.
    assert "Ylsa may read" in words(main) and spans(main) == [[9, 21]] and not main.select(".ends")
    assert "Maude: Rent secret" in words(north) and spans(north) == [[9, 6, 15]]
    assert [lane.select(".lane td").index(lane.select_one(".today")) + 1 for lane in (main, north)] == [
        10,
        12,
    ]


def test_a_past_month_keeps_the_limits_that_ran_in_it(serve):
    served = serve(ALEATH + f"{READ}\ntime advance 90d")
    tab = served.open("/calendar").follow("The month before").follow("The month before")
    assert (
        tab.text("h1") == "Nolus 720"
        and "Ylsa may read" in tab.text(".lanes")
        and "Ylsa may read" in tab.follow("The month before").text(".lanes")
    )


@pytest.mark.parametrize(
    ("name", "date", "title", "length"),
    [
        ("tuzyn", "10 Kelen 720", "Kelen 720", 30),
        ("gregorian", "2024-02-29", "February 2024", 29),
        ("days", "Day 31", "Days 31 to 60", 30),
    ],
)
def test_months(name, date, title, length):
    moment = parse_date(date, calendar := BUILT_IN[name](), 0, opening=True).moment
    month = month_of(calendar, moment)
    assert (month.title, len(month.days)) == (title, length) and moment // DAY in month.days


def test_the_moon_is_full_on_the_15th_and_new_on_the_30th():
    tuzyn = BUILT_IN["tuzyn"]()
    ages = [
        phases(tuzyn, parse_date(f"{day} Kelen 720", tuzyn, 0, opening=True).moment)[0].age
        for day in (15, 30)
    ]
    assert ages == [0.5, 0]
    # Two arcs on opposite sides make a whole disc, and on the same side nothing.
    assert list(map(moon_path, ages)) == [
        "M0 -1A1 1 0 0 0 0 1A1.00 1 0 0 0 0 -1",
        "M0 -1A1 1 0 0 1 0 1A1.00 1 0 0 0 0 -1",
    ]


def test_secrets_are_badged_and_can_be_revealed(demo):
    demo.record("edge obligation mark Vessa Malachai 1 --known-to Vessa")
    sheet = demo.open("/characters/6")
    assert "Malachai secret" in sheet.text(".figures") and "Malachai secret, known to Vessa" in sheet.text(
        ".rows"
    )
    assert not sheet.follow("Reveal: Malachai").press("Record").soup.select(".panels .secret")


def test_a_journal_that_cannot_be_read_says_so_on_every_page(aleath, tmp_path):
    (tmp_path / "junk").write_bytes(b"Not a journal at all." * 100)
    (tmp_path / "junk").replace(tmp_path / "a.db")
    assert [
        (tab.status, "not a campaign journal" in tab.text()) for tab in map(aleath.open, ("/", "/story"))
    ] == [(200, True)] * 2


def test_a_past_month_has_what_began_and_ended_within_it_and_shared_timers_have_their_own_lane(serve):
    served = serve(
        ALEATH + "harn modifier add Bran Luck --by 5 --for 3d\ntime advance 40d\n"
        "timer add Rent --in 5d\nparty split north Maude\nnote Ours --about Bran\nparty switch north"
    )
    assert "Luck" in served.open("/calendar").follow("The month before").text(".lanes")
    *groups, shared = map(words, served.open("/calendar").soup.select(".lanes tbody"))
    assert "Rent" in shared and "Every group" in shared and "Rent" not in "".join(groups)
    assert "Ours" not in words(served.open("/").soup.select_one(".beats"))


def test_a_number_is_searched_for_as_an_entry_and_a_mistyped_day_sticks_to_no_link(aleath):
    assert aleath.open("/story", words="#4").text("h1") == "Entry #4"
    assert "as_of" not in str(aleath.open("/", as_of="Kelne").soup.select("a"))


def test_the_screen_outlasts_an_emptied_journal_and_a_cleaned_temporary_folder(aleath, tmp_path):
    whole = (journal := tmp_path / "a.db").read_bytes()
    journal.write_bytes(b"")
    assert "10 Kelen 720" not in aleath.open("/").text()
    journal.write_bytes(whole)
    shutil.rmtree(aleath.screen.scratch)
    assert "Note: Still here" in aleath.open("/").press("Note it", text="Still here").text("#done")


def test_a_house_rule_is_changed_among_its_choices_with_its_meaning(aleath):
    rule = next(each for each in aleath.ask("rules list") if each["key"] == "harn.fp-increase")
    form = aleath.open("/files").follow("See them").follow("Change: FP increase")
    assert rule["help"] in form.text() and form.value("value") == ["session"]
    assert [each.text for each in form.soup.select("[name=value] option")][1:] == rule["options"]


@pytest.mark.parametrize("script", ["init T", "init T --game harn", "init T\npurse coins gp=100 sp=10 cp=1"])
def test_the_sum_that_a_hint_gives_is_taken(serve, script):
    form = serve(script).open("/").follow("Add money")
    example = form.text("#field-amount-help").partition("Such as ")[2].removesuffix(".")
    assert example in form.press("Record", amount=example).text("#done")
