"""What help and completion say of a command or a group."""

import inspect
import re
from collections.abc import Iterable, Mapping, Sequence

from rich.console import RenderableType

from cli import terminal
from cli.catalogue import CATALOGUE
from cli.terminal.display.parts import Grid, indented, text
from ledger.model import registry
from ledger.model.commands import CommandModel, Typed
from ledger.model.params import Param, params_of
from ledger.syntax.line import flags_of
from ledger.syntax.options import ANSWERING, CORRECTING, PLACING, useful_options

GROUPS = {
    "game": "List the installed games, and add one to the campaign.",
    "rules": "List and change house rules.",
    "character": "Add, rename, retire and list characters.",
    "session": "Start, end and list sessions of play.",
    "party": "Say where the party is, split it into groups, and join them again.",
    "scene": "End a scene.",
    "time": "Move the in-world clock, and ask the calendar.",
    "thread": "Keep the story's loose ends.",
    "place": "Add and list places.",
    "faction": "Add and list factions.",
    "item": "Gain, hand over, stash and lose loot, and list who has it.",
    "lore": "Add anything else that has a name, give aliases, and list the world.",
    "purse": "Gain and spend money, and name the coins.",
    "counter": "Count anything: silver, rations, arrows.",
    "clock": "Clocks of segments that fill.",
    "timer": "Reminders for in-world dates.",
    "import": "Bring in a journal, a spreadsheet or another tool's characters.",
}
_PANELS = {"Dice": ANSWERING, "Place in the story": (*PLACING, *CORRECTING)}


def reflowed(help: str | None) -> str:
    """A docstring's line ends fall in the wrong places on a terminal."""
    return re.sub(r"(?<!\n)\n(?!\n)", " ", inspect.cleandoc(help or ""))


def summary(name: str) -> str:
    if name in registry.names():
        try:
            return f"{registry.game(name).title}: {registry.game(name).summary}"
        except registry.BrokenGame:
            return "Cannot be used. game list says why."
    if model := CATALOGUE.named(name):
        return reflowed(model.__doc__).partition("\n")[0]
    return GROUPS.get(name) or " | ".join(CATALOGUE.next_words(name))


def labels_of(model: type[CommandModel]) -> list[tuple[str, str, str]]:
    """The option, label and help of everything that the table may be asked."""
    asked = (("--dice", "dice"), ("--result", "results"), ("--choose", "choices"))
    return [(flag, label, help) for flag, kind in asked for label, help in getattr(model, kind).items()]


def param_help(param: Param) -> str:
    """With the words allowed, where they are too many for the value's placeholder, and the default."""
    allowed = (
        param.kind if isinstance(param.kind, tuple) and (not param.flag or "WORD" in param.metavar) else ()
    )
    words = "" if all(word in param.help for word in allowed) else f" One of: {', '.join(allowed)}."
    shows_default = type(param.default) in (int, str) and param.default and not isinstance(param.kind, Typed)
    return param.help + words + (f" Default: {param.default}." if shows_default else "")


def _flags(model: type[CommandModel], param: Param) -> list[str]:
    short = (flag for flag, owner in flags_of(model).items() if owner == param and not flag.startswith("--"))
    return [f"{param.flag}/{param.negation}" if param.negation else param.flag, *short]


def show_help(usage: str, about: Iterable[str], panels: Mapping[str, Sequence[tuple[str, str]]]) -> None:
    """Each panel lists what may be typed, with what it means."""
    parts: list[RenderableType] = [text((f"Usage: {usage}", "bold"))]
    for paragraph in filter(None, about):
        parts += ["", *map(text, paragraph.split("\n"))]
    for title, rows in panels.items():
        grid = Grid((text((typed, "cyan")), meaning) for typed, meaning in rows)
        parts += ["", text((title, "bold")), indented(grid)] if rows else []
    terminal.show(*parts)


def show_usage(model: type[CommandModel]) -> None:
    own = params_of(model)
    arguments = [param for param in own if not param.flag]
    panels = {"Arguments": [(param.spelling, param_help(param)) for param in arguments]}
    for param in (*(param for param in own if param.flag), *useful_options(model)):
        common = next((title for title, group in _PANELS.items() if param in group), "Common options")
        typed = " ".join(_flags(model, param) + ([] if param.kind is bool else [param.metavar]))
        meaning = param_help(param) + " Required." * param.required
        panels.setdefault("Options" if param in own else common, []).append((typed, meaning))
    spellings = ((param.spelling + "..." * param.many, param.required) for param in arguments)
    usage = [spelling if required else f"[{spelling}]" for spelling, required in spellings]
    labels = "\n".join(f"{flag} {label}: {help}" for flag, label, help in labels_of(model))
    show_help(
        " ".join(["campaign", model.stored_name, "[OPTIONS]", *usage]),
        [reflowed(model.__doc__), labels, f"Example: campaign {model.example}"],
        panels,
    )
