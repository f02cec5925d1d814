"""What commands and their fields are called on the screen."""

import re
from inspect import cleandoc

from ledger.model import registry
from ledger.model.commands import CommandModel
from ledger.model.params import Param

# By flag, or by name for an argument.
_LABELS = {
    "who": "Character",
    "source": "File",
    "command": "Command",
    "--as": "Each row is",
    "--attr": "Attributes",
    "--before": "Before entry",
    "--choose": "Choices",
    "--dry-run": "Preview first",
    "--force": "Overrule",
    "--gm-note": "For your eyes only",
    "--map": "Columns",
    "--mod": "Modifier",
    "--npc": "NPC",
    "--of": "Whose",
    "--on": "In-world date",
    "--player": "As players see it",
    "--result": "Known results",
    "--roll-rest": "Roll missing dice",
}
_HELP = {
    "init --game": "Tick each one that you play. More can be added later.",
    "init --calendar": "Left empty, HârnMaster has Tuzyn Reckoning and other games count days. "
    "For your world's own, upload a Seasons & Stars or Simple Calendar file.",
    "init --date": "The day in the world on which it starts, such as 1 Kelen 720. Left empty, it is the calendar's first.",
}
_FOR_TERMINALS = re.compile(
    r"; - (reads|is) standard input| It may be repeated\.|,? in quotes(?=\.)"
    r"| ?At a terminal[^.]*\.|^Without -f .*"
)
_AS_A_PAIR = re.compile(r", as \S+=\S*[^\s.;]")


def label_of(model: type[CommandModel], param: Param) -> str:
    words = (param.flag[2:] or param.name).replace("-", " ").replace("_", " ")
    game = registry.game_of(model.stored_name)
    own = registry.game(game).labels if game else {}
    label = _LABELS.get(param.flag or param.name) or own.get(param.name, words)
    # The help shows which are the game's abbreviations.
    if re.search(rf"\b{re.escape(words.upper())}\b", f"{param.help} {model.__doc__}") and 1 < len(words) < 4:
        label = words.upper()
    return label[:1].upper() + label[1:]


def help_of(model: type[CommandModel], param: Param) -> str:
    """Without what only a terminal needs, or the label has said."""
    help = _HELP.get(f"{model.stored_name} {param.flag}") or _FOR_TERMINALS.sub("", param.help)
    help = help if param.key is None else _AS_A_PAIR.sub("", help)  # it has a box for each half
    return "" if help.lower() == f"the {label_of(model, param).lower()}." else help


def about(model: type[CommandModel]) -> tuple[str, list[str]]:
    """Its summary, and the other paragraphs of its help."""
    summary, *rest = (
        " ".join(each.split()) for each in cleandoc(model.__doc__ or model.stored_name).split("\n\n")
    )
    return summary, [told for each in rest if (told := _FOR_TERMINALS.sub("", each))]
