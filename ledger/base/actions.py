"""Something that a GM can do next. A terminal prints it as a command, and the screen draws a button."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Action:
    """A command with some of its fields filled in."""

    label: str
    command: str
    given: Mapping[str, object] = field(default_factory=dict)  # by field
    who: str = "who"  # on a sheet, the field that takes its character
    key: str = ""  # the field that takes the name of the figure beside it
    at_once: bool = False  # it needs nothing more, so no form is shown
    asks: Sequence[str] = ()  # the one to three fields to show in place; by default those that it lacks
