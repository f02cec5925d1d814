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


def label_of(model: type[CommandModel], param: Param) -> str:
    words = (param.flag[2:] or param.name).replace("-", " ").replace("_", " ")
    game = registry.game_of(model.stored_name)
    label = (
        _LABELS.get(param.flag or param.name)
        or (game and registry.game(game).labels.get(param.name))
        or words
    )
    # The help shows which are the game's abbreviations.
    if re.search(rf"\b{re.escape(words.upper())}\b", f"{param.help} {model.__doc__}") and 1 < len(words) < 4:
        label = words.upper()
    return label[:1].upper() + label[1:]


def about(model: type[CommandModel]) -> tuple[str, list[str]]:
    """Its summary, and the other paragraphs of its help."""
    summary, *rest = (
        " ".join(each.split()) for each in cleandoc(model.__doc__ or model.stored_name).split("\n\n")
    )
    return summary, rest
