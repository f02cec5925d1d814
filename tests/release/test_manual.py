"""The manual is run, so that it cannot fall behind."""

import re
from pathlib import Path

import pytest

from cli.catalogue import CATALOGUE
from cli.terminal import help, usage
from ledger.model.params import params_of
from ledger.syntax.words import split
from tests import reference
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    "page",
    [each for each in PAGES if "".join(blocks(each, "console")).startswith("$ campaign init")],
    ids=lambda page: page.stem,
)
def test_a_page_that_starts_a_campaign_runs_and_prints_what_it_shows(campaign, page):
    for file, block in re.findall(
        r"^```(?:console|sh title=(\S+))\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    ):
        if file:
            Path(file).write_text(block, "utf-8")
        for line, shown in re.findall(r"^\$ campaign (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            code = re.search(r"# exits (\d)", line)
            printed = campaign(line, expect=int(code[1]) if code else 0)
            for piece in shown.split("…\n"):
                assert words(piece) in words(printed.out + printed.err), line


def test_the_python_page_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs" / "python.md"
    exec(blocks(page, "python")[0], {})
    assert capsys.readouterr().out == blocks(page, "text")[0]


def test_every_command_has_help_and_an_example_that_parses():
    commands = reference.commands()
    assert len(commands) > 340
    for model in commands:
        assert model.__doc__ and all(param.help for param in params_of(model)), model
        assert CATALOGUE.parse(split(model.example)).model is model
        assert usage.summary(model.stored_name)


def test_the_help_lists_every_first_word():
    assert set(help.first_words()) == set(CATALOGUE.next_words(""))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("", "HârnMaster: Fate Points"),
        ("harn", "astromancy"),
        ("harn fp", "spend"),
        ("harn astromancy", "--dice test:"),
        ("amend", "--recompute"),
        ("log", "--as-of"),
        ("run", "--verbose -v"),
        ("import", "foundry"),
    ],
)
def test_help_prints(campaign, name, shown):
    assert shown in words(campaign(f"{name} --help").out)


def test_the_reference_is_up_to_date():
    stale = [path.name for path, text in reference.pages().items() if path.read_text("utf-8") != text]
    assert stale == [], "Run: make reference"


def test_links_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
