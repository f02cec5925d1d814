"""The import rules of docs/architecture.md, and the conventions that the core relies on."""

import ast
import re

import pytest

from ledger import games
from ledger.kernel.command import FORMS, Command, Query
from ledger.syntax.params import READING, RECORDING, params_of
from tests.release.freeze import stored_kinds
from tests.support import ROOT

MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text("utf-8")
    for package in ("ledger", "cli")
    for path in (ROOT / package).rglob("*.py")
}


def imports_of(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


IMPORTS = [(module, imported) for module, source in MODULES.items() for imported in imports_of(source)]
ANY_GAME = "|".join(games.GAMES)


@pytest.mark.parametrize(
    ("importer", "forbidden"),
    [
        ("ledger", "typer|rich|prompt_toolkit|cli"),
        (r"(?!ledger\.journal)", "sqlalchemy|sqlmodel|sqlite3|alembic"),
        (rf"(?!ledger\.games\.({ANY_GAME}))", rf"ledger\.games\.({ANY_GAME})"),
        *((rf"ledger\.games\.{game}", rf"ledger\.games\.(?!{game}\b)({ANY_GAME})") for game in games.GAMES),
        (
            rf"ledger\.games\.({ANY_GAME})",
            r"random|time|datetime|os|pathlib|pendulum|ledger\.(story|journal|views|book|exchange)",
        ),
        (r"ledger\.(kernel|calendars|dice|journal)", r"ledger\.(story|views|core|book|exchange|syntax)"),
    ],
)
def test_import_rules(importer, forbidden):
    assert [
        pair for pair in IMPORTS if re.match(importer, pair[0]) and re.match(rf"({forbidden})\b", pair[1])
    ] == []


def test_every_command_and_event_can_be_found_without_importing_all_topics():
    for kind in stored_kinds().values():
        package, _, topic = kind.__module__.rpartition(".")
        if package != "ledger.kernel":
            assert games.load(package.rpartition(".")[2]).topic_of(kind.stored_name) == topic


def test_no_command_shadows_another_or_a_common_option():
    stored_kinds()
    assert [(one, other) for one in FORMS for other in FORMS if other.startswith(f"{one} ")] == []
    for form in FORMS.values():
        common = READING if issubclass(form, Query) else RECORDING
        taken = {each.flag for each in common} | {each.name for each in common}
        assert [each.name for each in params_of(form) if taken & {each.name, each.flag}] == [], form


def test_every_title_names_only_its_own_fields():
    stored_kinds()
    for form in FORMS.values():
        if issubclass(form, Command):
            assert set(re.findall(r"\{(\w+)", form.title)) <= {*dir(form), *form.model_fields, "session"}, (
                form
            )


def test_no_two_arguments_of_a_command_look_alike_in_its_help():
    for name, form in FORMS.items():
        spellings = [param.spelling for param in params_of(form)]
        assert len(set(spellings)) == len(spellings), name
