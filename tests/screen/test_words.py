"""Outside the palette, a GM meets no flag, command line or code name."""

import ast
import html
import re

import pytest

from cli.web.urls import line_of
from cli.web.wording import linked, plain
from ledger.syntax.catalogue import CATALOGUE
from tests.screen.test_every_form import script
from tests.screen.visiting import code_in
from tests.support import GAMES, ROOT

SAYING = {
    "BadInput",
    "Missing",
    "Taken",
    "Refused",
    "Overrulable",
    "JournalError",
    "Action",
    "refuse",
    "warn",
    "say",
}


@pytest.mark.parametrize(
    ("command", "message", "wanted"),
    [
        ("harn sheet", "State it with --sunsign.", "State it under “Sunsign”."),
        ("edge rite", "Leave out --push.", "Untick “Push”."),
        ("guardians sheet", "Add --aspect yin.", "Choose “Aspect: yin”."),
        ("harn object add", "Add --crafter NAME.", "Fill in “Crafter”."),
        ("note", "--no-secret opens it.", "“Secret: no” opens it."),
        (
            "harn fp gain",
            "harn fp gain needs POINTS. For example: harn fp gain Bran 1",
            "This needs “Points”.",
        ),
        ("init", "It has begun. To start another, name a new journal with -f FILE.", "It has begun."),
        ("note", 'There is no character "--on harn.x".', 'There is no character "--on harn.x".'),
        ("note", "Maude has no harn sheet.", "Maude has no HârnMaster sheet."),
    ],
)
def test_a_message_is_put_in_the_screens_words(command, message, wanted):
    assert plain(message, CATALOGUE.named(command)).unescape() == wanted


def test_a_field_that_is_named_is_a_link_and_all_else_is_text():
    assert linked("<b> takes --mod.", line_of("harn test").model) == (
        '&lt;b&gt; takes <a href="#field-mod">“Modifier”</a>.'
    )


def messages(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and getattr(call.func, "id", getattr(call.func, "attr", "")) in SAYING:
            for said in call.args:
                parts = said.values if isinstance(said, ast.JoinedStr) else [said]
                text = "".join(str(each.value) if isinstance(each, ast.Constant) else "x" for each in parts)
                if text.endswith((".", '"', "?")):
                    yield text


def test_no_refusal_or_warning_in_the_source_keeps_its_code():
    saying = re.compile(rf"(?:{'|'.join(SAYING)})\(")
    found = [
        text
        for path in (ROOT / "ledger").rglob("*.py")
        if path.parent.name != "testing" and saying.search(source := path.read_text("utf-8"))
        for text in messages(source)
        if code_in(text) and "gain|spend" not in text  # which is said to one who has typed such a pair
    ]
    assert len(found) > 100
    assert [told for text in found if code_in(told := plain(text).unescape())] == []


def test_no_page_of_any_game_has_code(serve):
    served = serve(script("core", *GAMES))
    waiting, seen, found = ["/", "/start", "/do/rules/list?_ask=1", "/do/replay?_ask=1"], set(), {}
    while waiting:
        page = served.gm.get(path := waiting.pop())
        assert page.status_code == 200, path
        found[path] = code_in(page.text, is_page=True)
        for link in map(html.unescape, re.findall(r'href="(/(?!do/|commands|static)[^"]*)"', page.text)):
            # Every sheet, and one page of each other kind.
            kind = link if re.fullmatch(r"/characters/\d+", link) else re.sub(r"\d+|\?.*", "", link)
            waiting += [link] * (kind not in seen)
            seen.add(kind)
    assert len(found) > 20
    assert {path: code for path, code in found.items() if code} == {}
