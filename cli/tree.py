"""The tree of commands. Only the branch that is called gets built, since building them all takes a second."""

import inspect
import re
from functools import cache
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from cli.catalogue import FUNCTIONS, GROUPS, PANELS
from ledger import games
from ledger.games import GAMES


def names_under(prefix: str) -> list[str]:
    """The full names of the commands in a group."""
    from ledger.kernel.command import FORMS

    first = prefix.partition(" ")[0]
    rulebook = games.load(first if first in GAMES else "core")
    rulebook.load_topics()
    forms = {name: form for name, form in FORMS.items() if name.startswith(f"{prefix} ")}
    topics = list(rulebook.topics)
    in_order = sorted(forms, key=lambda name: topics.index(forms[name].__module__.rpartition(".")[2]))
    return [*in_order, *(name for name in FUNCTIONS if name.startswith(f"{prefix} "))]


def next_words(prefix: str) -> list[str]:
    if not prefix:
        return [name for names in PANELS.values() for name in names]
    return list(dict.fromkeys(name[len(prefix) :].split()[0] for name in names_under(prefix)))


def reflowed(help: str | None) -> str:
    """Typer keeps a docstring's line ends, which fall in the wrong places on a terminal."""
    return re.sub(r"(?<!\n)\n(?!\n)", " ", inspect.cleandoc(help or ""))


def _tidied(params: list[Any]) -> list[Any]:
    """Python's type names, such as <bool>, mean nothing to a GM."""
    for param in params:
        if param.param_type_name == "argument" or param.metavar is None:
            param.display_type_rich = lambda ctx: None
    return params


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> Any:
        return _tidied(super().get_params(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]


def from_function(name: str, function: Any, help: str | None = None) -> Any:
    app = typer.Typer(add_completion=False, rich_markup_mode="rich")
    app.command(name.rpartition(" ")[2], cls=_Command, help=help or reflowed(function.__doc__))(function)
    return typer.main.get_command(app)


@cache
def command(name: str) -> Any:
    """A command or group by its full name, or None."""
    if name in FUNCTIONS:
        function = getattr(import_module(f"cli.commands.{FUNCTIONS[name]}"), name.replace(" ", "_"))
        return from_function(name, function)
    if name not in GROUPS:
        from cli.forms import described
        from ledger.syntax.line import form_called

        if form := form_called(name):
            return described(form)
        if not names_under(name):
            return None
    summary = GROUPS.get(name) or " | ".join(next_words(name))
    group = Group(name=name.rpartition(" ")[2], help=summary, no_args_is_help=True, rich_markup_mode="rich")
    group.prefix = name
    return group


class Group(TyperGroup):
    prefix = ""

    def get_params(self, ctx: Any) -> Any:
        return _tidied(super().get_params(ctx))

    def list_commands(self, ctx: Any) -> list[str]:
        return next_words(self.prefix)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        found = command(f"{self.prefix} {cmd_name}".strip())
        if found is not None and not self.prefix:
            found.rich_help_panel = next(
                (panel for panel, names in PANELS.items() if cmd_name in names), None
            )
        return found

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (
            not ctx.resilient_parsing
            and not args[0].startswith("-")
            and self.get_command(ctx, args[0]) is None
        ):
            from ledger.errors import BadInput
            from ledger.names import quoted, suggestion

            typed = f"{self.prefix} {args[0]}".strip()
            advice = suggestion(args[0], next_words(self.prefix))
            raise BadInput(f"There is no command {quoted(typed)}.{advice} See: {ctx.command_path} --help")
        return super().resolve_command(ctx, args)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"campaign-ledger {version('campaign-ledger')}")
        raise typer.Exit


def _campaign(
    ctx: typer.Context,
    file: str | None = typer.Option(
        None,
        "--file",
        "-f",
        metavar="FILE",
        help="The journal. Otherwise CAMPAIGN_FILE, or the only one in . or ./campaigns.",
    ),
    version: bool = typer.Option(
        False, "--version", callback=_print_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """A game master's bookkeeper: every roll, point and date, kept for good.

    New here? Try: campaign demo
    """
    ctx.obj.file = file or ctx.obj.file


@cache
def root() -> Any:
    app = typer.Typer(
        cls=Group,
        no_args_is_help=True,
        rich_markup_mode="rich",
        context_settings={"help_option_names": ["--help"]},
    )
    app.callback()(_campaign)
    return typer.main.get_command(app)
