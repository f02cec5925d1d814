"""What is printed for words that ask for help, or that name no command."""

import os
from importlib.metadata import version
from itertools import takewhile

from cli import terminal
from cli.catalogue import CATALOGUE, PANELS
from cli.terminal.usage import show_help, show_usage, summary
from ledger.base.errors import BadInput
from ledger.model import registry

_ABOUT = [
    "A game master's bookkeeper: every roll, point and date, kept for good.",
    "New here? Try: campaign demo",
]
_OPTIONS = {
    "--file -f FILE": "The journal. Otherwise CAMPAIGN_FILE, or the only one here, or else in Documents/Campaigns.",
    "--version": "Show the version.",
    "--install-completion": "Let Tab complete commands and names in this shell.",
    "--show-completion": "Print the script that does so.",
    "--help": "After any command, say how it is used.",
}


def first_words() -> dict[str, str]:
    """Each with its panel, in the order of the help."""
    return {word: panel for panel, words in PANELS.items() for word in words or registry.names()}


def _show_group(group: str) -> None:
    if group:
        rows = [(word, summary(f"{group} {word}")) for word in CATALOGUE.next_words(group)]
        show_help(f"campaign {group} COMMAND ...", [summary(group)], {"Commands": rows})
        return
    panels = {"Options": list(_OPTIONS.items())}
    for word, panel in first_words().items():
        panels.setdefault(panel, []).append((word, summary(word)))
    show_help("campaign [OPTIONS] COMMAND ...", _ABOUT, panels)


def give_help(words: list[str]) -> int:
    names, asked = list(takewhile(lambda word: not word.startswith("-"), words)), "--help" in words
    if "_CAMPAIGN_COMPLETE" in os.environ or words[:1] in (["--install-completion"], ["--show-completion"]):
        from cli.terminal.completion import run_typer

        return run_typer(words)
    if words[:1] == ["--version"]:
        terminal.write(f"campaign-ledger {version('campaign-ledger')}\n")
        return 0
    if model := CATALOGUE.leading(names):
        show_usage(model)
        return 0
    group = names
    while group and not CATALOGUE.next_words(" ".join(group)):
        group = group[:-1]
    see = " ".join(["See: campaign", *group, "--help"])
    if group != names:
        raise BadInput(f"{CATALOGUE.unknown(names)} {see}")
    if names != words and not asked:
        raise BadInput(f"Put the options after the whole command. {see}")
    _show_group(" ".join(group))
    return 0 if asked else BadInput.exit_code
