"""What commands, their fields and rolls, and the house rules are called on the screen."""

import re
from inspect import cleandoc

from ledger.base.wording import capitalised
from ledger.model import registry
from ledger.model.commands import CommandModel
from ledger.model.params import Param

# By flag, or by a field's name.
_LABELS = {
    "who": "Character",
    "source": "File",
    "expression": "Dice",
    "span": "How long",
    "after": "Or after",
    "--as-recorded": "As recorded at entry",
    "--attr": "Attributes",
    "--before": "Before entry",
    "--choose": "Choices",
    "--dry-run": "Preview first",
    "--force": "Overrule",
    "--gm-note": "For your eyes only",
    "--map": "Columns",
    "--npc": "NPC",
    "--of": "Whose",
    "--on": "In-world date",
    "--player": "As players see it",
    "--result": "Known results",
    "--roll-rest": "Roll missing dice",
}
# By command and field.
_OWN_LABELS = {
    "amend replacement": "In its place",
    "import rows command": "Each row is",
    "harn plan pcs": "For whom",
    "import obsidian only": "Only these folders",
    "import obsidian shown": "Players may read",
    "item add to": "Who has it",
    "item give source": "Whose it is",
    "item lose source": "Whose it is",
    "lore alias aliases": "Also called",
    "note text": "Note",
    "tie a": "Who or what",
    "tie verb": "How",
    "tie b": "To whom or what",
    "untie a": "Who or what",
    "untie b": "To whom or what",
    "roll by": "Rolled by",
    "rules set key": "House rule",
    "purse gain name": "Purse",
    "purse spend name": "Purse",
    "time advance roll": "Make the rolls that fall due",
    "time set roll": "Make the rolls that fall due",
    "timer add at": "On",
}
_HELP = {
    "init game": "Tick each one that you play. More can be added later.",
    "init calendar": "Left empty, HârnMaster has Tuzyn Reckoning and other games count days. "
    "For your world's own, upload a Seasons & Stars or Simple Calendar file.",
    "init date": "The day in the world on which it starts, such as 1 Kelen 720. Left empty, it is the calendar's first.",
    "harn plan pcs": "With none ticked, the whole party.",
    "import obsidian source": "A zip of the vault's folder. After the preview you can choose among its folders.",
    "import obsidian only": "With none ticked, the whole vault.",
    "import obsidian shown": "All else is for your eyes only.",
    "rules set key": "",
    "rules set value": "",
    "game add game": "",
    "log kind": "A word for it, such as roll or note.",
    "search kind": "A word for it, such as roll or note.",
    "import rows mappings": "A column's heading, an equals sign, and the field that it fills.",
    "as_of": "As things stood on a day, or after a session.",
}
_PREPOSITIONS = ("--as", "--at", "--for", "--from", "--in", "--with")  # they read well only in a line
_FOR_TERMINALS = re.compile(
    r"; - (reads|is) standard input| It may be repeated\.|,? in quotes(?=\.)"
    r"| ?At a terminal[^.]*\.|^Without -f .*| log --thread NAME tells one\.|(?<=\.) --thread NAME ties.*"
)
_AS_A_PAIR = re.compile(r", (such )?as \S+=\S*[^\s.;]")


def words_for(name: str) -> str:
    """Of a flag or a field, whatever its command."""
    words = re.sub(r"\bmod\b", "modifier", re.sub("[-_]", " ", name).strip())
    return _LABELS.get(name) or capitalised(words)


def label_of(model: type[CommandModel], param: Param) -> str:
    if own := _OWN_LABELS.get(f"{model.stored_name} {param.name}"):
        return own
    if most := re.match(r"Maximum \w+", param.help):  # or it would pass for the present value
        return most[0]
    name = param.flag if param.flag and param.flag not in _PREPOSITIONS else param.name
    game = registry.game_of(model.stored_name)
    label = words_for(name)
    if game and name not in _LABELS:
        label = capitalised(registry.game(game).labels.get(param.name, label))
    # The help shows which are the game's abbreviations.
    short = set(re.findall(r"\b[A-Z]{2,3}\b", f"{param.help} {model.__doc__}"))
    return " ".join(word.upper() if word.upper() in short else word for word in label.split())


def help_of(model: type[CommandModel], param: Param) -> str:
    """Without what only a terminal needs, or the label has said."""
    help = _HELP.get(f"{model.stored_name} {param.name}", _HELP.get(param.name, param.help))
    help = _FOR_TERMINALS.sub("", help).replace("DATE, session:N or entry:N", "date, or a session")
    help = help if param.key is None else _AS_A_PAIR.sub("", help)  # it has a box for each half
    return "" if help.lower().removeprefix("the ") == f"{label_of(model, param).lower()}." else help


def about(model: type[CommandModel]) -> tuple[str, list[str]]:
    """Its summary, and the other paragraphs of its help."""
    summary, *rest = (
        _FOR_TERMINALS.sub("", " ".join(each.split()))
        for each in cleandoc(model.__doc__ or model.stored_name).split("\n\n")
    )
    return summary, list(filter(None, rest))


def roll_name(label: str) -> str:
    """`defender-ones` is Defender ones, and `fp` is FP."""
    words = re.sub(r"-(?=[a-z]+$)", " ", label)
    return words.upper() if re.fullmatch("[a-z]{2}", words) else capitalised(words)


def rule_name(key: str) -> str:
    return capitalised(
        re.sub(r"\b[a-z]p\b", lambda short: short[0].upper(), key.partition(".")[2].replace("-", " "))
    )
