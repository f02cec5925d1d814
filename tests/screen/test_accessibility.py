"""axe-core finds nothing on any page, at a desk or on a phone."""

from importlib.resources import files

import pytest
from starlette.routing import compile_path

from cli.web.gm.pages import PAGES
from cli.web.player.pages import PAGES as PLAYERS_PAGES
from tests.screen.browsing import chromium, fill, press, settled
from tests.screen.visiting import ALEATH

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
""".split()  # noqa: SIM905
PLAYERS = {"": "", "about": "?name=Mill", "search": "?words=smoke", "propose": ""}
# These are a part of another page, a step of a form, or a player's page.
OTHERWISE = ("/head", "/calendar/picker", "/try/", "/proposals", "/players/")
# On a phone the markup is the same, so only the rules that look at what is drawn are run again.
AS_DRAWN = [
    "color-contrast",
    "target-size",
    "scrollable-region-focusable",
    "button-name",
    "link-name",
    "svg-img-alt",
]

# Each page takes the place of the last, since loading axe costs more than running it.
SHOW = """async (path) => {
  const drawn = new DOMParser().parseFromString(await (await fetch(path)).text(), "text/html");
  document.title = drawn.title;
  document.body.replaceWith(drawn.body);
}"""
CHECK = """async (runOnly) => {
  const options = { resultTypes: ["violations"], preload: false };
  const found = await axe.run(runOnly ? { ...options, runOnly } : options);
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`));
}"""


@pytest.fixture(scope="module")
def browser():
    """With its compiler, which axe needs."""
    yield from chromium("--disable-gpu")


def violations(page, paths=(None,)):
    """By day at a desk, and by night on a phone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(
            "Object.defineProperty(document, 'hidden', { value: true })"
        )  # so that it is not redrawn
        page.evaluate(AXE.read_text("utf-8"))
    for path in paths:
        if path:
            page.evaluate(SHOW, path)
        for width, scheme, rules in ((360, "dark", AS_DRAWN), (1280, "light", None)):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            yield from (f"{path or page.url} at {width}: {each}" for each in page.evaluate(CHECK, rules))
            if page.evaluate("document.documentElement.scrollWidth") > width:
                yield f"{path or page.url} is wider than {width}"


def test_every_page_is_among_those_checked():
    paths = [each.partition("?")[0] for each in GMS]
    shown = (page.path for page in PAGES if page.method == "GET" and not page.path.startswith(OTHERWISE))
    assert [each for each in shown if not any(map(compile_path(each)[0].match, paths))] == []
    assert PLAYERS.keys() == PLAYERS_PAGES.keys()


def test_axe_finds_nothing(opened):
    page = opened(CAMPAIGN)
    press(page, "Test: Dodge 53")
    settled(page)
    found = list(violations(page))
    press(page, "Roll at the table")
    fill(page, reply="61")
    found += violations(page)
    press(page, "Next")
    settled(page)
    found += violations(page, [None, *GMS[1:]])

    page.goto("/players")
    page.goto(link := page.get_by_label("The link of Bran").input_value())
    found += violations(page, [f"{link}/{name}{query}".rstrip("/") for name, query in PLAYERS.items()])
    assert found == []
