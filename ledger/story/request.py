"""A command line, read against the campaign as it stands."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ledger import games
from ledger.calendars import DAY
from ledger.calendars.builtin import BUILT_IN
from ledger.calendars.calendar import Calendar
from ledger.calendars.dates import Stated, parse_date
from ledger.errors import BadInput
from ledger.kernel.command import Command, Typed
from ledger.kernel.events import Answer
from ledger.kernel.state import State
from ledger.kernel.supply import Given
from ledger.names import fold, match, quoted
from ledger.syntax.answers import read_given
from ledger.syntax.line import Line
from ledger.syntax.params import RECORDING, values_of
from ledger.syntax.values import read_param

Mode = Literal["keep", "recompute"]
_OPTIONS = {param.name: param for param in RECORDING if param.name not in ("on", "file", "json")}


@dataclass
class Conversation:
    """What has been settled with the GM at a terminal while one command is tried again and again."""

    interactive: bool = False
    rolled: list[Answer] = field(default_factory=list)
    left_to_ledger: set[str] = field(default_factory=set)
    # By label: how many of the values first typed still count, and those that follow them.
    dice: dict[str, list[tuple[int, list[str]]]] = field(default_factory=dict)
    choices: dict[str, list[tuple[int, list[str]]]] = field(default_factory=dict)
    mode: Mode | None = None
    shift: bool = False

    def amend(self, given: Given) -> Given:
        for typed, later in ((given.dice, self.dice), (given.choices, self.choices)):
            for label, replies in later.items():
                if typed is given.dice and label not in typed and "" in typed:
                    typed[label] = typed.pop("")
                for used, values in replies:
                    typed[label] = typed.get(label, [])[:used] + values
        return given


@dataclass
class Request:
    line: Line
    command: Command
    on: Stated | None = None
    before: int | None = None
    session: int | None = None
    mode: Mode | None = None
    shift: bool = False
    note: str | None = None
    secret: bool | None = None
    force: str | None = None
    roll_rest: bool = False
    ask: bool = False
    dry_run: bool = False

    def is_secret(self, state: State) -> bool:
        """Unless the GM says otherwise, an entry that names a secret thing is secret, and so is all that it makes."""
        if self.secret is not None:
            return self.secret
        words = [value for value in vars(self.command).values() if isinstance(value, str)]
        return bool(words) and state.names_a_secret(values_of(self.command, Typed.WHO), words)

    def given(self, command: Command, state: State) -> Given:
        return read_given(self.line.texts, type(command), state)


def read_request(line: Line, state: State) -> Request:
    options = {
        name: read_param(_OPTIONS[name], texts, state)
        for name, texts in line.texts.items()
        if name in _OPTIONS
    }
    for one, other in (("keep", "recompute"), ("before", "session")):
        if one in options and other in options:
            raise BadInput(f"--{one} and --{other} cannot be used together. Choose one.")
    date, calendar, now = line.text("on"), state.calendar, state.now
    filled: dict[str, Any] = {}
    if line.form.stored_name == "init":
        calendar = state.calendar if state.title and "calendar" not in line.texts else _calendar(line)
        now = state.now if state.title else calendar.opening_day * DAY
        filled = {"definition": calendar, "calendar": None}
    if getattr(line.form, "pins_date", False):
        if date and "date" in line.texts:
            raise BadInput(f"{line.form.stored_name} has a date of its own. Leave out --on.")
        date = line.text("date") or date or (None if state.title else "today")
        if date is None and line.form.stored_name != "init":
            raise BadInput(f"{line.form.stored_name} needs a DATE. For example: {line.form.example}")
        filled["date"] = None
    plain = {name: value for name, value in options.items() if name in Request.__annotations__}
    return Request(
        line,
        line.build(state, **filled),
        on=None if date is None else parse_date(date, calendar, now),
        mode="keep" if options.get("keep") else "recompute" if options.get("recompute") else None,
        **plain,
    )


def _calendar(line: Line) -> Calendar:
    name = line.text("calendar")
    if name is None:
        played = (
            games.load(game) for each in line.texts.get("game", ()) if (game := match(each, games.GAMES))
        )
        name = next((game.calendar for game in played if game.calendar), "days")
    if fold(name) in BUILT_IN:
        return BUILT_IN[fold(name)]()
    from ledger.exchange.calendar_files import read_calendar

    if not name.lstrip().startswith("{") and not Path(name[:250]).exists():
        raise BadInput(
            f"The calendar {quoted(name)} is neither tuzyn, gregorian nor days, nor a file that exists."
        )
    return read_calendar(name)
