"""The forms are read off the catalogue, so each is held against what the command line does with the same words."""

import json
from functools import cache
from random import Random

import pytest

from cli.web.gm.fields import form_params
from cli.web.gm.forms import Form
from cli.web.urls import form_url, line_of
from ledger.model import registry
from ledger.model.commands import Typed
from ledger.model.panels import Figures, Row
from ledger.model.params import params_of
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.words import join, split
from ledger.syntax.writing import words_of_line
from tests import random_play, reference
from tests.release.freeze import SCRIPTS
from tests.screen.visiting import code_in
from tests.support import GAMES, commands_of, play

MODELS = [CATALOGUE.named(name) for name in CATALOGUE.names()]


def script(*names):
    return "\n".join((SCRIPTS / f"{name}.play").read_text("utf-8") for name in names)


@cache
def opening(length):
    return play("\n".join(script("core").splitlines()[:length])).ask("export --format play")["text"]


def stored(campaign):
    return [
        (row.kind, json.loads(row.command)) for row in campaign.store.rows(0, campaign.latest.head.number)
    ]


@pytest.mark.parametrize("name", [*GAMES, "party"])
def test_each_line_of_a_script_records_the_same_through_its_form(serve, name, one_in):
    whole = play(opening(3 if name == "party" else None))
    skipped = whole.latest
    whole.run(script(name) if name != "party" else "\n".join(script("core", name).splitlines()[3:]))
    lines = [each for each in whole.ask("export --format play")["text"].splitlines() if split(each)]
    sent = (len(lines) - skipped) // one_in
    served = serve("\n".join(lines[:-sent]))
    for text in lines[-sent:]:
        line = line_of(text)
        tab = served.open(form_url(line.model.stored_name, line.texts | {"_back": "/head"}))
        done = tab.press(tab.text("form footer .main"))
        assert "done" in done.response.url.params, (text, done.text())
    with served.terminal() as campaign:
        assert stored(campaign._workspace.campaign()) == stored(play("\n".join(lines)).opened)
        assert campaign.show() == whole.show()
    assert name == "party" or commands_of(name) <= {line_of(each).model.stored_name for each in lines}
    for character in whole.state.characters:
        assert served.open(f"/characters/{character}").status == 200


def test_every_command_has_a_form_in_plain_words_with_a_field_for_each_parameter(serve, one_in):
    served = serve(random_play.setup(GAMES))
    listed = {each.small.text for each in served.open("/commands").soup.select(".shelves a")}
    assert listed == {model.stored_name for model in reference.commands()} - {"shell", "demo", "screen"}
    code = {}
    for model in MODELS[::one_in]:
        page = served.gm.get(form_url(model.stored_name))
        assert page.status_code == 200, model
        lacking = [
            each.name
            for each in params_of(model)
            if f'name="{each.name}' not in page.text and each in form_params(model)
        ]
        # Mend stands in for one, and a vault's folders are offered once it is uploaded.
        if Form(model, {}).verb == "Preview":  # an upload always has one
            lacking = [each for each in lacking if each != "dry_run"]
        assert not lacking or model.stored_name in ("edit", "import obsidian"), model
        code |= dict.fromkeys(code_in(page.text, is_page=True), model.stored_name)
    assert code == {}


def test_every_question_answers_its_own_example_or_says_why_not(serve, one_in):
    served = serve(script("core", *GAMES))
    answerable = {"audit", "tonight", "rules list", "thread list", "party list", "session list", "time show"}
    questions = [each for each in MODELS if each.takes == "reading" and not getattr(each, "writes", "")]
    assert answerable <= {each.stored_name for each in questions}
    for model in questions[::one_in]:
        tab = served.form(model.example).press("Show")
        assert tab.text(".answer") or (model.stored_name not in answerable and tab.text(".stopped")), model


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("harn odds fate Bran dodge", "Bran's Fate Roll on Dodge"),
        ("harn almanac Bran Ylsa", "Bran"),
        ("show Bran --as-of session:1", "FP 7"),
        ("show --player", "Vessa"),
        ("why Bran harn.fp", "4 → 7"),
        ("log 9", "EML 79"),
        ("log --all", "Session 3"),
        ("replay --from session:3", "Bran tests Melee"),
        ("search barge", "salt barge"),
        ("recap 1-2 --player", "Session 2"),
        ("audit --dice", "d100"),
        ("character list", "Ylsa NPC"),
    ],
)
def test_answers_are_drawn(serve, journal, line, shown):
    assert shown in serve(journal=journal).form(line).press("Show").text(".answer")


def test_a_line_is_written_as_words_that_read_back_the_same():
    texts = [each for each in script("core", *GAMES, "party").splitlines() if split(each)]
    for line in map(line_of, [*texts, "note -- --secret", "note x --no-secret --note=--force"]):
        assert CATALOGUE.parse(words_of_line(line)) == line
    assert words_of_line(Line(CATALOGUE.named("edge boon gain"), {"who": ["V"], "reason": ["r"]}))[3:] == [
        "V",
        "1",
        "r",
    ]


def test_what_the_ledger_quotes_reads_back_the_same_as_prose():
    rng = Random(0)
    for _ in range(2_000):
        words = ["".join(rng.choices("ab '\"#$=\\\n’", k=rng.randint(0, 6))) for _ in range(3)]
        assert split(join(words), comments=False) == words


@pytest.mark.parametrize("name", GAMES)
def test_a_games_panels_name_only_commands_fields_lines_and_paths_that_it_has(name):
    game, labels, keys = registry.game(name), set(), set()
    playing = play(script("core"))
    for text in (each for each in script(name).splitlines() if split(each)):
        playing.do(text)
        state = playing.state
        held = [(game.sheet, each.sheets.get(name)) for each in state.characters.values()]
        for layout, part in (
            pair for pair in [*held, (game.table, state.games[name])] if pair[1] is not None
        ):
            labels |= {line.label for line in layout.lines(part, state)}
            keys |= set(layout.view(part, state))
    unseen = set()
    for layout in filter(None, (game.sheet, game.table)):
        for panel in layout.panels:
            parts = [Row(each) if isinstance(each, str) else each for each in panel.parts]
            for part in parts:
                is_figures = isinstance(part, Figures)
                unseen |= set(part.instead_of if is_figures else [part.label]) - labels
                assert set(part.paths if is_figures else filter(None, [part.path])) <= keys
            for action in (each for holder in (panel, *parts) for each in holder.actions):
                fields = {each.name: each for each in params_of(CATALOGUE.named(action.command))}
                filled = {*action.given, *filter(None, [action.key]), *[action.who] * (layout is game.sheet)}
                assert filled <= fields.keys(), action
                assert layout is game.table or fields[action.who].kind is Typed.WHO
                assert not action.at_once or {each for each in fields if fields[each].required} <= filled
    # What this play never brings about must at least be a label in the game's source.
    source = "".join(
        path.read_text("utf-8")
        for path in registry.plug_in(name).topics.contents_file.parent.glob("*.py")
        if path.stem != "panels"
    )
    assert [each for each in unseen if f'"{each}"' not in source] == []


def test_the_rulebooks_words_are_for_fields_that_exist():
    state = play(random_play.setup(GAMES), Random(0)).state
    for name in GAMES:
        models = [each for each in MODELS if each.stored_name.startswith(f"{name} ")]
        fields = {
            key
            for model in models
            for each in params_of(model)
            for key in (each.name, f"{model.stored_name} {each.name}")
        }
        (hook,) = registry.plug_in(name).topics.hooks("words")
        assert hook(state).keys() <= fields
