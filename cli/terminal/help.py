"""Help for the groups of commands, and completion through Typer."""

import os
from functools import cache
from importlib.metadata import version as version_of
from itertools import takewhile
from typing import Any

import typer
from typer.core import TyperGroup

from cli import terminal
from cli.catalogue import CATALOGUE, PANELS
from cli.terminal.usage import described, reflowed, show_help, show_usage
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
_ABOUT = [
    "A game master's bookkeeper: every roll, point and date, kept for good.",
    "New here? Try: campaign demo",
]
_OPTIONS = [
    (
        "--file -f FILE",
        "The journal. Otherwise CAMPAIGN_FILE, or the only one here, or else in Documents/Campaigns.",
    ),
    ("--version", "Show the version."),
    ("--install-completion", "Let Tab complete commands and names in this shell."),
    ("--show-completion", "Print the script that does so."),
    ("--help", "After any command, say how it is used."),
]


def _summary(name: str) -> str:
    if name in registry.names():
        try:
            return f"{registry.game(name).title}: {registry.game(name).summary}"
        except registry.BrokenGame:
            return "Cannot be used. game list says why."
    if model := CATALOGUE.named(name):
        return reflowed(model.__doc__).partition("\n")[0]
    return GROUPS.get(name) or " | ".join(CATALOGUE.next_words(name))


def first_words() -> dict[str, str]:
    """Each with its panel, in the order of the help."""
    return {word: panel for panel, words in PANELS.items() for word in words or registry.names()}


def _show_group(group: str) -> None:
    if group:
        rows = [(word, _summary(f"{group} {word}")) for word in CATALOGUE.next_words(group)]
        show_help(f"campaign {group} COMMAND ...", [_summary(group)], {"Commands": rows})
        return
    panels = {"Options": _OPTIONS}
    for word, panel in first_words().items():
        panels.setdefault(panel, []).append((word, _summary(word)))
    show_help("campaign [OPTIONS] COMMAND ...", _ABOUT, panels)


@cache
def command(name: str) -> Any:
    """A command or group by its full name, as Typer would have it, or None."""
    if name not in registry.names():
        if model := CATALOGUE.named(name):
            return described(model)
        if not CATALOGUE.next_words(name):
            return None
    group = Group(name=name.rpartition(" ")[2], help=_summary(name))
    group.prefix = name
    return group


class Group(TyperGroup):
    """Only the branch that is being completed gets built, since all would take a second."""

    prefix = ""

    def list_commands(self, ctx: Any) -> list[str]:
        return CATALOGUE.next_words(self.prefix) if self.prefix else list(first_words())

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return command(f"{self.prefix} {cmd_name}".strip())


def _print_version(asked: bool) -> None:
    if asked:
        terminal.write(f"campaign-ledger {version_of('campaign-ledger')}\n")
        raise typer.Exit


def _campaign(
    file: str | None = typer.Option(None, "--file", "-f"),
    version: bool = typer.Option(False, "--version", callback=_print_version, is_eager=True),
) -> None:
    """The options that may come before a command."""


def _run_typer(words: list[str]) -> int:
    app = typer.Typer(cls=Group, callback=_campaign)
    try:
        typer.main.get_command(app)(words, prog_name="campaign")
    except SystemExit as done:
        return int(done.code or 0)
    return 0


def give_help(words: list[str]) -> int:
    """For words that ask for help, or that name no command."""
    names, asked = list(takewhile(lambda word: not word.startswith("-"), words)), "--help" in words
    if "_CAMPAIGN_COMPLETE" in os.environ or (words and not names and not asked):
        return _run_typer(words)
    if model := CATALOGUE.leading(names):
        show_usage(model)
        return 0
    group = names
    while group and not CATALOGUE.next_words(" ".join(group)):
        group = group[:-1]
    if group != names:
        raise BadInput(f"{CATALOGUE.unknown(names)} See: {' '.join(['campaign', *group, '--help'])}")
    if names != words and not asked:
        raise BadInput(f"Put the options after the whole command. See: campaign {' '.join(group)} --help")
    _show_group(" ".join(group))
    return 0 if asked else BadInput.exit_code
