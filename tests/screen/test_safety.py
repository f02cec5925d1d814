"""Who may reach what, and that users' text stays text."""

import re
from urllib.parse import urlsplit

import pytest

from cli.web.app import PAGES
from ledger.syntax.words import quote
from tests.screen.visiting import ALEATH, LAN, OWN

HOSTILE = "</title></textarea>\"'><img src=x onerror=alert(1)>{{ 7*7 }}"


def requests(client, **options):
    for page in PAGES:
        path = re.sub(r"\{\w+\}", "4", page.path.replace("{name:path}", "note"))
        yield client.request(
            page.method, path, data={"text": "x"} if page.method == "POST" else None, **options
        )


def test_every_page_of_the_gms_needs_the_token(aleath):
    token = aleath.link("Bran").rpartition("/")[2]
    for options in ({}, {"params": {"token": token}}, {"params": {"token": "é"}}):
        stranger = aleath.client(OWN)
        stranger.headers["origin"] = OWN.origin
        stranger.cookies["screen-8720"] = token
        for answer in requests(stranger, **options):
            assert answer.status_code == 403 and "Aleath" not in answer.text
    assert aleath.entries == 6


def test_the_token_is_traded_for_a_cookie_and_leaves_the_address(aleath):
    answer = aleath.client(OWN).get(aleath.screen.url, follow_redirects=False)
    assert answer.headers["location"] == "/"
    assert {"httponly", "samesite=strict"} <= set(answer.headers["set-cookie"].lower().split("; "))


def test_the_network_has_none_of_the_gms_pages_even_with_the_token(aleath):
    phone, token = aleath.client(LAN), aleath.screen.token
    phone.headers["origin"] = LAN.origin
    phone.cookies["screen-8720"] = token
    assert {each.status_code for each in requests(phone, params={"token": token})} <= {404, 413}
    assert (
        phone.get("/", headers={"host": "127.0.0.1:8720", "x-forwarded-for": "127.0.0.1"}).status_code == 400
    )
    assert phone.get("/static/theme.css").status_code == phone.get(aleath.link("Bran")).status_code == 200


@pytest.mark.parametrize(
    "host", ["rebound.example:8720", "127.0.0.1:8721", "127.0.0.1", "localhost.example:8720", ""]
)
def test_another_host_is_refused(aleath, host):
    for path in ("/", urlsplit(aleath.link("Bran")).path):
        assert aleath.gm.get(path, headers={"host": host}).status_code == 400


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:8721", "null", None])
def test_a_form_from_another_origin_is_refused(aleath, origin):
    form = aleath.form("note Forged")
    del aleath.gm.headers["origin"]
    aleath.gm.headers.update({"origin": origin} if origin else {})
    assert form.press("Record").status == 403 and aleath.ask("log --last 1")[0]["entry"] == 6


def test_every_answer_has_a_strict_policy_and_no_page_has_inline_code(aleath):
    for answer in (
        *requests(aleath.gm),
        aleath.gm.get("/nowhere"),
        aleath.visit(aleath.link("Bran")).response,
    ):
        policy = answer.headers["content-security-policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert answer.headers["cache-control"] == "no-store" and answer.status_code < 500
        assert not re.search(
            r"<style|<script(?![^>]* src=\"/)|\s(style|on\w+)=|(src|href)=\"(https?:)?//", answer.text
        )


@pytest.mark.parametrize(
    "back",
    ["//elsewhere.example", "/\\elsewhere.example", "http://elsewhere.example", "javascript:1", "/\t/x"],
)
def test_a_form_leads_back_only_to_the_screen(aleath, back):
    assert aleath.open("/do/note", _back=back).value("_back") == ["/"]
    assert aleath.form("note x").press("Record", _back=back).response.url.host == OWN.host


def test_a_browser_can_name_no_file(aleath, tmp_path):
    (script := tmp_path / "own.play").write_text("note Read")
    (calendar := tmp_path / "own.json").write_text("{}")
    assert "Choose a file" in aleath.open("/do/run").press("Preview", script=str(script)).text(".stopped")
    for form in (f"init Other --calendar {calendar}", f"amend 1 --with 'init Other --calendar {calendar}'"):
        tab = aleath.form(form)
        assert "cannot open" in tab.press(tab.text("footer .main")).text(".stopped")
    aleath.open("/do/backup").press("Download", target=str(tmp_path / "copy.db"), file=str(script))
    aleath.open("/do/export").press("Download", format="../../x", out=str(tmp_path / "page.html"))
    assert aleath.gm.post("/start", data={"journal": str(script)}).status_code == 404
    assert {each.name for each in tmp_path.glob("*.*")} == {"a.db", "own.play", "own.json"}


def test_users_text_stays_text_on_every_page(serve):
    name = quote(HOSTILE)
    served = serve(
        f"""{ALEATH.replace("Aleath", name).replace("Bran", name)}
        harn sheet {name} --skill {quote(HOSTILE.replace("=", "") + "=5")}
        harn group {quote(HOSTILE.replace("=", ""))} craft
        thread open {name} --about {name}
        session start
        party split {name} Maude
        counter add {name} 1 --of {name} --note {name} --gm-note {name} --thread {name} --force {name}
        timer add {name} --in 3d --of {name} --known-to {name}
        harn astromancy Ylsa {name} --dice "test=37 sr=8 fp=10,9,4,5"
        """
    )
    paths = """/ /characters /characters/4 /readings /story /entries/12 /entries/12/amend /sessions /sessions/1
        /sessions/1/mend /calendar /players /players/4 /do/harn/fate /start"""
    tabs = [served.open(each) for each in paths.split()]
    tabs += [
        served.open("/story", words=HOSTILE, character=HOSTILE),
        served.open("/", as_of=HOSTILE),
        served.open("/commands", q=HOSTILE),
        served.open("/characters/4/history", path=f"counters.{HOSTILE}"),
        served.form(f"harn astromancy Ylsa {name}").press("Let the ledger roll", note=HOSTILE),
        served.form(f"note {name}").press("Record"),
        served.open("/do/run").press("Preview", files={"script": (HOSTILE, HOSTILE.encode())}),
        served.visit(served.open("/players").soup.select_one("[readonly]")["value"]),
    ]
    for tab in tabs:
        assert tab.soup.select("img[src=x], [onerror]") == [], tab.response.url
        assert HOSTILE in tab.soup.title.text, tab.response.url
    assert served.ask("log --last 1")[0]["title"] == f"Note: {HOSTILE}"


@pytest.mark.parametrize(
    "path",
    [
        *(
            "/characters/99",
            "/characters/x",
            "/characters/4/history",
            "/characters/4/history?path=harn&last=0",
        ),
        *(
            "/entries/99",
            "/entries/-1/amend",
            "/sessions/9",
            "/sessions/9/mend",
            "/sessions?upto=x",
            "/players/2",
            "/players/0",
        ),
        *(
            "/?as_of=1+Kelen+1",
            "/?as_of=%00",
            "/calendar?day=x",
            "/do/nothing",
            "/do/",
            "/try/x",
            "/entries/" + "9" * 40,
        ),
    ],
)
def test_an_address_that_leads_nowhere_says_so(aleath, path):
    tab = aleath.open(path)
    assert tab.status in (400, 404) and tab.text("[role=alert]")
