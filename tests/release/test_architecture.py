"""The conventions that the core relies on. The layers themselves are held by import-linter: see pyproject.toml."""

import ast
import re
from functools import cache

import grimp
import pytest

from cli.catalogue import CATALOGUE
from ledger.model import registry
from ledger.model.commands import Command
from ledger.model.params import params_of
from ledger.syntax.options import COMMON
from tests.reference import commands
from tests.support import GAMES, ROOT, play

HEAVY = {
    "alembic",
    "icepool",
    "ifaddr",
    "logging",
    "jinja2",
    "markdown_it",
    "openpyxl",
    "pendulum",
    "prompt_toolkit",
    "rich",
    "sqlalchemy",
    "sqlmodel",
    "typer",
    "uvicorn",
    "yaml",
}
RECORDING = "ledger.write.transaction"  # with all that it imports, it is as heavy as they are
BACKING_UP = "ledger.store.journal.backups"  # most commands make none
ENTRY_POINTS = {"ledger", "cli.main"}  # they put off importing anything


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("ledger", "cli", include_external_packages=True, cache_dir=None)


def late_imports():
    for path in (path for package in ("ledger", "cli") for path in (ROOT / package).rglob("*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        functions = (
            each for each in ast.walk(ast.parse(path.read_bytes())) if isinstance(each, ast.FunctionDef)
        )
        for node in (node for function in functions for node in ast.walk(function)):
            if isinstance(node, ast.Import | ast.ImportFrom) and module not in ENTRY_POINTS:
                yield module, getattr(node, "module", None) or node.names[0].name


def test_an_import_inside_a_function_is_of_a_heavy_library_or_of_our_module_for_one(graph):
    late = set(late_imports())

    @cache
    def is_heavy(name):
        imported = [
            each for each in graph.find_modules_directly_imported_by(name) if (name, each) not in late
        ]
        return name in (RECORDING, BACKING_UP) or name.split(".")[0] in HEAVY or any(map(is_heavy, imported))

    assert (
        late and [pair for pair in late if pair[1].split(".")[0] not in HEAVY and not is_heavy(pair[1])] == []
    )


def test_no_module_imports_itself_by_any_way_round(graph):
    circles = [
        (module, other)
        for module in graph.modules
        for other in graph.find_modules_directly_imported_by(module)
        if graph.chain_exists(other, module)
    ]
    assert circles == []


def test_no_game_can_take_a_word_or_a_key_of_the_ledgers():
    game = play("init T\ncharacter add Bran")
    taken = {*CATALOGUE.next_words(""), *game.show("Bran"), *game.ask("export")} - set(registry.names())
    assert {word for word in taken if word.isalnum()} <= registry.RESERVED


def test_no_command_shadows_another_or_a_common_option():
    names = [model.stored_name for model in commands()]
    assert {name.split()[0] for name in names} >= {"note", "show", *GAMES}
    assert [(one, other) for one in names for other in names if other.startswith(f"{one} ")] == []
    for model in commands():
        taken = {word for each in COMMON[model.takes] for word in (each.flag, each.name)}
        # Its --group was released first, and it always names a character.
        allowed = ["group"] * (model.stored_name == "harn modifier add")
        assert [each.name for each in params_of(model) if taken & {each.name, each.flag}] == allowed, model


def test_every_title_names_only_its_own_fields():
    for model in commands():
        if issubclass(model, Command):
            assert set(re.findall(r"\{(\w+)", model.title)) <= {
                *dir(model),
                *model.model_fields,
                "session",
            }, model


def test_no_two_arguments_of_a_command_look_alike_in_its_help():
    for model in commands():
        spellings = [param.spelling for param in params_of(model)]
        assert len(set(spellings)) == len(spellings), model
