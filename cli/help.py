"""Help and completion, through Typer. Only the branch that is called gets built, since all would take a second."""

from functools import cache
from importlib.metadata import version as version_of
from typing import Any

import typer
from rich.markup import escape
from typer.core import TyperGroup

from cli.catalogue import CATALOGUE, PANELS
from cli.usage import described, tidied
from ledger.base.errors import BadInput
from ledger.model import registry

GROUPS = {
    "game": "List the installed games, and add one to the campaign.",
    "rules": "List and change house rules.",
    "character": "Add, rename, retire and list characters.",
    "session": "Start, end and list sessions of play.",
    "party": "Split the party into groups with their own clocks, and join them again.",
    "scene": "End a scene.",
    "time": "Move the in-world clock, and ask the calendar.",
    "thread": "Keep the story's loose ends.",
    "purse": "Gain and spend money, and name the coins.",
    "counter": "Count anything: silver, rations, arrows.",
    "clock": "Clocks of segments that fill.",
    "timer": "Reminders for in-world dates.",
    "import": "Bring in a journal, a spreadsheet or another tool's characters.",
}


def _summary(name: str) -> str:
    if name not in registry.names():
        return GROUPS.get(name) or " | ".join(CATALOGUE.next_words(name))
    try:
        return f"{registry.game(name).title}: {registry.game(name).summary}"
    except registry.BrokenGame:
        return "Cannot be used. game list says why."


@cache
def command(name: str) -> Any:
    """A command or group by its full name, or None."""
    if name not in registry.names():
        if model := CATALOGUE.named(name):
            return described(model)
        if not CATALOGUE.next_words(name):
            return None
    summary = escape(_summary(name))
    group = Group(name=name.rpartition(" ")[2], help=summary, no_args_is_help=True, rich_markup_mode="rich")
    group.prefix = name
    return group


def first_words() -> dict[str, str]:
    """Each with its panel, in the order of the help."""
    return {word: panel for panel, words in PANELS.items() for word in words or registry.names()}


class Group(TyperGroup):
    prefix = ""

    def get_params(self, ctx: Any) -> Any:
        return tidied(super().get_params(ctx))

    def list_commands(self, ctx: Any) -> list[str]:
        return CATALOGUE.next_words(self.prefix) if self.prefix else list(first_words())

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        found = command(f"{self.prefix} {cmd_name}".strip())
        if found is not None and not self.prefix:
            found.rich_help_panel = first_words().get(cmd_name)
        return found

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (
            not ctx.resilient_parsing
            and not args[0].startswith("-")
            and self.get_command(ctx, args[0]) is None
        ):
            unknown = CATALOGUE.unknown([*self.prefix.split(), args[0]])
            raise BadInput(f"{unknown} See: {ctx.command_path} --help")
        return super().resolve_command(ctx, args)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"campaign-ledger {version_of('campaign-ledger')}")
        raise typer.Exit


def _campaign(
    file: str | None = typer.Option(
        None,
        "--file",
        "-f",
        metavar="FILE",
        help="The journal. Otherwise CAMPAIGN_FILE, or the only one here, or else in Documents/Campaigns.",
    ),
    version: bool = typer.Option(
        False, "--version", callback=_print_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """A game master's bookkeeper: every roll, point and date, kept for good.

    New here? Try: campaign demo
    """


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


def run_typer(words: list[str]) -> int:
    try:
        root().main(words, prog_name="campaign")
    except SystemExit as done:
        return int(done.code or 0)
    return 0
