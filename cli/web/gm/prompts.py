"""A question for the table, as the GM is asked it: whose roll it is, and what for."""

import re
from contextlib import suppress
from typing import NamedTuple

from cli.web.gm.forms import Form
from cli.web.gm.labels import roll_name
from ledger.base.errors import Missing
from ledger.base.wording import capitalised, counted
from ledger.model.answers import NeedsAnswer
from ledger.model.events import label_owner, label_text
from ledger.model.state import State
from ledger.syntax.answers import split_values

# The field that names the other side, by the first word of its rolls' labels.
_OTHERS = {
    "defender": "defender",
    "rival": "rival",
    "opposing": "against",
    "defence": "target",
    "fortitude": "victim",
}
_SAID_ALREADY = re.compile(
    r"^(a |the )?\d*d\d+s?\b(?= for| against|,|$),? ?|, as (in )?\S+( or \S+)?(?=;|$)|,? with --\S+"
)


class Prompt(NamedTuple):
    whose: str
    name: str
    purpose: str


def prompt_of(question: NeedsAnswer, form: Form, state: State) -> Prompt:
    first, _, part = question.label.partition("-")
    declared = form.model.choices if question.kind == "choice" else form.model.dice
    if label_owner(question.label) is None:
        key, name = question.label, roll_name(question.label)
        cast = [each.name for each in form.cast(state)]
        names = form.texts.get(_OTHERS[first], []) if first in _OTHERS else cast
        whose = names[0] if names else ""
    else:
        key, name, whose = f"NAME-{part}".removesuffix("-"), roll_name(part), ""
        with suppress(Missing):
            whose = label_text(first, state)
    help = _SAID_ALREADY.sub("", declared.get(key, ""))
    # A card is only "the card", and most help names its roll itself.
    is_plain = question.kind == "choice" or question.label in ("card", "roll", "test")
    is_named = is_plain or name.lower() in help.lower()
    purpose = ": ".join(
        filter(None, ["" if is_named else name, help.removeprefix("the card drawn").strip("; ")])
    )
    return Prompt(whose, name, purpose and f"{capitalised(purpose)}.")


def miscounted(question: NeedsAnswer, reply: str) -> str:
    """Left to the rules, a die too many would be kept for the next roll of that name."""
    wanted, given = re.fullmatch(r"(\d+)d\d+", question.wanted), len(split_values(reply))
    if not (wanted and reply) or given == int(wanted[1]):
        return ""
    return f"That is {counted(given, 'number')}, and this roll has {counted(int(wanted[1]), 'die', 'dice')}."
