"""axe-core finds nothing on any page, at a desk or on a phone."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect
from starlette.routing import compile_path

from cli.web.gm.pages import PAGES
from cli.web.player.pages import PAGES as PLAYERS_PAGES
from tests.screen.browsing import chromium, fill, press, settled
from tests.screen.visiting import ALEATH
from tests.support import ROOT

AXE = files("axe_playwright_python") / "axe.min.js"
CAMPAIGN = f"""{ALEATH}
place add Mill
session start
party go Mill
tie Bran Ylsa --as owes --secret
item add Arrows --count 20 --to Bran
note "Smoke over [[Crow Hill]]"
"""
GMS = """
/ /start /files /characters /characters/4 /characters/4/history?path=harn.fp /readings /story /entries/10
/world /world/inventory /world/4 /world/named?name=Crow+Hill /sessions /sessions/1 /sessions/1/mend /entries/10/amend
/calendar /calendar/downtime?until=12+Kelen /calendar/reports /commands?who=Bran /do/restore /players /entries/99
/do/harn/sheet
""".split()  # noqa: SIM905
PLAYERS = {"": "", "about": "?name=Mill", "search": "?words=smoke", "propose": ""}
# These are a part of another page, a step of a form, or a player's page.
OTHERWISE = ("/head", "/calendar/picker", "/try/", "/proposals", "/players/")
# On a phone the markup is the same, so only the rules that heed its layout are run again.
LAID_OUT = ["target-size", "scrollable-region-focusable", "button-name", "link-name"]

# Loading axe and painting a page cost more than the check. So each page takes the place of the last, and axe, whose
# pauses are taken out, never lets the browser paint.
PREPARE = """() => {
  const later = setTimeout;
  window.setTimeout = (work, wait) => (wait ? later(work, wait) : queueMicrotask(work));
  return Promise.all([...document.fonts].map((face) => face.load())).then(() => null); // they decide the sizes
}"""
FETCH = "(paths) => Promise.all(paths.map(async (path) => [path, await (await fetch(path)).text()]))"
CHECK = """async ([pages, runOnly]) => {
  const options = { resultTypes: ["violations"], preload: false, selectors: false, ...(runOnly && { runOnly }) };
  const told = [];
  for (const [path, html] of pages) {
    if (html) {
      const drawn = new DOMParser().parseFromString(html, "text/html");
      document.title = drawn.title;
      document.body.replaceWith(drawn.body);
    }
    const { violations } = await axe.run({ exclude: html ? [".spine", ".bar"] : [] }, options);
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`));
    if (document.documentElement.scrollWidth > innerWidth) found.push("it scrolls sideways");
    told.push(...found.map((each) => `${path} at ${innerWidth}: ${each}`));
  }
  return told;
}"""


@pytest.fixture(scope="module")
def browser():
    """With its quicker compilers, which pay for themselves in axe."""
    yield from chromium("--disable-gpu", "--js-flags=--no-turbofan")


def violations(page, *paths):
    """Of the page as it stands, or of others, less the frame that stands round them all."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(PREPARE)
        page.evaluate(AXE.read_text("utf-8"))
    pages = page.evaluate(FETCH, paths) or [(page.url, None)]
    for width, rules in ((360, LAID_OUT), (1280, None)):
        page.set_viewport_size({"width": width, "height": 700})
        yield from page.evaluate(CHECK, [pages, rules])


def test_every_page_is_among_those_checked():
    paths = [each.partition("?")[0] for each in GMS]
    shown = (page.path for page in PAGES if page.method == "GET" and not page.path.startswith(OTHERWISE))
    assert [each for each in shown if not any(map(compile_path(each)[0].match, paths))] == []
    assert PLAYERS.keys() == PLAYERS_PAGES.keys()


def test_axe_finds_nothing(opened, one_in):
    page = opened(CAMPAIGN, painted=True, color_scheme="dark")
    press(page, "Test: Dodge 53")
    press(page, "Roll at the table")
    fill(page, reply="61")
    found = list(violations(page))
    press(page, "Next")
    settled(page).wait_for()
    found += violations(page)
    page.emulate_media(color_scheme="light")
    found += violations(page, *GMS[::one_in])

    page.goto(link := re.search(r'http://[^"]+/p/[^"]+', page.request.get("/players").text())[0])
    found += violations(page, *(f"{link}/{name}{query}".rstrip("/") for name, query in PLAYERS.items()))
    assert not found, "\n".join(found)


# Each takes the place of the last, which spares loading the styles and the scripts again.
TOO_WIDE = """async (paths) => {
  const pages = await Promise.all(paths.map((path) => fetch(path)));
  const found = [];
  for (const page of pages) {
    const drawn = new DOMParser().parseFromString(await page.text(), "text/html");
    document.querySelector("main").replaceWith(drawn.querySelector("main"));
    if (!page.ok || document.documentElement.scrollWidth > 360) found.push(page.url);
  }
  return found;
}"""


def test_a_long_campaign_fits_a_phone_in_its_own_type_and_keeps_its_theme(opened):
    page = opened(
        (ROOT / "campaigns" / "diviners-year.play").read_text("utf-8"),
        "/sessions",
        viewport={"width": 360, "height": 740},
        color_scheme="dark",
    )
    press(page, "Light or dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    assert page.evaluate("document.fonts.load('1em Vollkorn').then((faces) => faces.length)") == 1
    paths = """/ /characters /characters/2 /characters/2/history?path=harn.fp /readings /story /entries/60
        /entries/60/amend /sessions /sessions/4/mend /calendar /players"""
    assert page.evaluate(TOO_WIDE, paths.split()) == []
