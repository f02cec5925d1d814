"""The manual is run, so that it cannot fall behind."""

import re

import pytest

from cli import tree
from cli.catalogue import FUNCTIONS
from ledger.syntax.line import Line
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
    for block in blocks(page, "console"):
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
    for command in map(reference.describe, reference.command_names()):
        assert command.help and all(help for _, help, _ in command.arguments + command.options), command.name
        example = split(command.example)[1:]
        example = example[2:] if example[0] == "-f" else example
        assert example[: len(command.name.split())] == command.name.split()
        if command.name in FUNCTIONS:
            flags = {flag for param in tree.command(command.name).params for flag in param.opts}
            assert {word for word in example if word.startswith("--")} <= flags
        else:
            Line.parse(example)


@pytest.mark.parametrize("name", ["", "harn", "harn fp", "harn astromancy", "amend", "log", "import"])
def test_help_prints(campaign, name):
    assert "Usage" in campaign(f"{name} --help").out


def test_help_can_be_built_for_every_command():
    assert all(tree.command(name).help for name in reference.command_names())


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
