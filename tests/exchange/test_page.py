import base64
import hashlib
import html
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from ledger.app.exports.chronicle import Chronicle
from ledger.app.exports.page.charts import charts
from ledger.app.exports.page.strip import strip
from ledger.model import registry
from ledger.model.visibility import GM, PLAYERS
from ledger.read.viewpoint import Viewpoint
from tests.support import BROWSER, play

HOSTILE = '</script></title>"><img src=x onerror=alert(1)>{{ 7*7 }}'
STORY = f"""
init '{HOSTILE}' --game harn --date "1 Kelen 720"
character add Brán
character add '{HOSTILE}'
harn sheet Brán --fp 4
session start
harn fp gain Brán 4 --note "For the ferryman"
counter add '{HOSTILE}' 1 --of '{HOSTILE}'
counter gain '{HOSTILE}' 1 --of '{HOSTILE}' --note '{HOSTILE}'
session end --absent Brán
session start
harn fp spend Brán 6
timer add '{HOSTILE}' --in 3d --of '{HOSTILE}'
"""
# Uses the page as a reader would, and leaves what it saw in the document.
READER = """
{
  const form = document.forms.filter;
  const visible = () => [...document.querySelectorAll(".chapter [data-kind]")]
    .filter((item) => item.checkVisibility()).map((item) => Number(item.id.slice(1)));
  const choose = (fields) => {
    form.querySelector("button").click();
    for (const [name, value] of Object.entries(fields)) {
      form.elements[name].value = value;
      form.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
    }
    return visible();
  };
  const seen = {
    words: choose({ words: "FERRYMAN bran harn" }),
    count: document.getElementById("count").textContent,
    who: choose({ who: "1" }),
    kind: choose({ kind: "session start" }),
    both: choose({ who: "0", session: "2" }),
    nothing: choose({ words: "dragon" }),
    cleared: choose({}),
    names: [document.title, ...["h1", ".sheet.hue1 > h3 bdi", ".chapter .note", "[name=who] [value='1']"]
      .map((selector) => [...document.querySelectorAll(selector)].pop().textContent)],
    foreign: document.querySelectorAll("img, [onerror]").length,
    fits: document.documentElement.scrollWidth <= innerWidth,
  };
  choose({ words: "dragon" });
  document.querySelector(".recap a[href='#e6']").click();
  seen.followed = visible().includes(6);
  document.body.dataset.seen = JSON.stringify(seen);
}
"""


def chronicle(script, player=False):
    return Chronicle(Viewpoint(play(script).opened.latest, viewer=PLAYERS if player else GM))


def page_of(script, player=False):
    return play(script).ask("export --format html", player=player)["text"]


def drawn(script, **options):
    told = chronicle(script, **options)
    return {chart.label: chart for chart in charts(told, told.cast)}


@pytest.mark.skipif(not BROWSER, reason="no browser: install Chromium to test the page's filter")
def test_in_a_browser_the_log_filters_and_names_stay_text(tmp_path):
    digest = base64.b64encode(hashlib.sha256(READER.encode()).digest()).decode()
    page = page_of(STORY).replace("script-src ", f"script-src 'sha256-{digest}' ", 1)
    path = tmp_path / "page.html"
    path.write_text(page.replace("</body>", f"<script>{READER}</script></body>"), "utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --window-size=500,800 --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [BROWSER, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", path.as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    assert json.loads(html.unescape(re.search(r'data-seen="([^"]*)"', dom)[1])) == {
        "words": [6],
        "count": "1 of 12 entries match.",
        "who": [3, 7, 8, 12],
        "kind": [5, 10],
        "both": [11],
        "nothing": [],
        "cleared": [5, 6, 7, 8, 9, 10, 11, 12],
        "names": [HOSTILE] * 5,
        "foreign": 0,
        "fits": True,
        "followed": True,
    }


def test_the_page_escapes_names_and_loads_nothing():
    page = page_of(STORY)
    assert "<img" not in page
    assert page.count("</script>") == 1
    assert not re.search(r'https?:|url\(|@import|src="|href="[^#]', page)


@pytest.mark.parametrize(
    "script", sorted((Path(__file__).parents[2] / "campaigns").glob("*.play")), ids=lambda path: path.stem
)
def test_every_example_has_all_its_entries_on_the_page(script):
    text = script.read_text("utf-8")
    assert re.findall(r'<li id="e(\d+)"', page_of(text)) == [
        str(view["entry"]) for view in play(text).ask("log")
    ]


def test_a_campaign_that_has_just_begun_has_a_page():
    assert "No one is in the party yet." in page_of("init Aleath")


def test_only_the_gms_copy_says_so():
    assert "GM’s copy" in page_of(STORY)
    assert "GM’s copy" not in page_of(STORY, player=True)


def test_a_chart_steps_through_a_values_history():
    chart = drawn(STORY)["FP"]
    assert (chart.owner, chart.low, chart.high, chart.now) == ("Brán", 0, 8, 2)
    # 4, 8 and 2 FP, in the middle of the 4th, 6th and 11th of 12 entries.
    assert chart.line == "M29.17 50.0H45.83V0.0H87.5V75.0H100V75.0"


def test_a_players_chart_has_no_secret_step():
    chart = drawn(STORY + "harn fp gain Brán 2 --secret", player=True)["FP"]
    assert chart.now == 2
    assert chart.line == "M29.17 50.0H45.83V0.0H87.5V75.0H100V75.0"


def test_a_tally_kept_by_name_is_charted_as_its_sum(monkeypatch):
    monkeypatch.setitem(vars(registry.game("edge")), "charted", ("obligation", "harm"))
    found = drawn("""
        init T --game edge
        character add Vessa
        edge sheet Vessa --attr spirit=3 --attr presence=3
        edge obligation mark Vessa Ikasha 2
        edge obligation mark Vessa "The Traveler" 3
        edge obligation clear Vessa Ikasha 1
    """)
    assert list(found) == ["Obligation"]
    assert [dot.text.split()[0] for dot in found["Obligation"].dots] == ["0", "2", "5", "4"]


def test_the_strip_places_what_is_running_around_now():
    told = chronicle("init T\ntimer add Ship --in 10d\ntimer add Rent --in 1d\ntime advance 5d")
    found = strip(told.due, told.state)
    assert [(each.text, each.when) for each in found.waiting] == [("Rent", "4 days ago")]
    assert [(bar.due.text, bar.start, bar.end) for bar in found.bars] == [("Ship", 3, 97)]
    assert found.now == 50
    assert [tick.text for tick in found.ticks] == ["Day 2", "Day 4", "Day 8", "Day 10"]
