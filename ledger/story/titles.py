"""The heading of an entry. It is worked out with marks for characters, who may be renamed before it is read."""

import re
from collections.abc import Iterable
from typing import Any

from ledger.base.calendars.calendar import Calendar
from ledger.base.errors import Missing
from ledger.base.names import fold
from ledger.base.wording import counted, listed
from ledger.model.coins import all_coins, sum_text
from ledger.model.commands import AS_TYPED, Command, Typed
from ledger.model.money import is_written
from ledger.model.params import params_of
from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.syntax.values import write_field

_FIELD = re.compile(r"\{(?P<name>\w+)(?::(?P<noun>[\w ]+))?\}")
_PART = re.compile(rf"\[(?P<optional>[^\]]*)\]|{_FIELD.pattern}")
MARK = "\0"  # on each side of a character's id. No user's text can hold it
_SUM = "$"  # between the marks, before a sum of money


class _Marking:
    """As much of a state as a title needs."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar

    def name(self, who: int) -> str:
        return f"{MARK}{who}{MARK}"


def marked_title(entry: Entry, session: int, calendar: Calendar) -> str:
    spellings = [each for _, _, fields in entry.consequences for each in fields.values() if type(each) is str]
    marking: Any = _Marking(calendar)
    return _filled(entry.command, marking, spellings, session=session)


def _sum(marked: str, state: State) -> str:
    number, _, words = marked.partition(" ")
    amount = float(number)
    return words if is_written(amount, words, all_coins(state)) else sum_text(state, amount)


def named(marked: str, state: State) -> str:
    parts = marked.split(MARK)
    parts[1::2] = [
        _sum(each[1:], state) if each[0] == _SUM else state.name(int(each)) for each in parts[1::2]
    ]
    return "".join(parts)


def title_of(entry: Entry, session: int, *states: State) -> str:
    """With the names of the first state that knows its characters."""
    marked = marked_title(entry, session, states[0].calendar)
    for state in states:
        try:
            return named(marked, state)
        except Missing:
            continue
    return entry.kind


def _filled(command: Command, state: State, spellings: Iterable[str], **context: object) -> str:
    """A name typed as `the-shakes` is given as `spellings` has it."""
    proper = {fold(each): each for each in sorted(spellings, key=str.islower, reverse=True)}
    params = {param.name: param for param in params_of(type(command))}

    def shown(name: str) -> str:
        if name in context:
            return str(context[name])
        value = getattr(command, name)
        if name in params and params[name].kind is Typed.MONEY:
            words = vars(command).get(name + AS_TYPED) or ""
            return "" if value is None else f"{MARK}{_SUM}{value} {words}{MARK}"
        if name in params and params[name].kind is Typed.OWNER and not value and "purse" in command.holdings:
            return "the party"
        if name in params and params[name].kind is str and isinstance(value, str):
            return proper.get(fold(value), value)
        if name in params and not isinstance(value, bool):
            return listed(write_field(command, params[name], state, prose=True))
        return name.replace("_", " ") if value is True else str(value or "")

    def field(found: re.Match[str]) -> str:
        noun = found["noun"]
        return counted(getattr(command, found["name"]), noun) if noun else shown(found["name"])

    def part(found: re.Match[str]) -> str:
        optional = found["optional"]
        if optional is None:
            return field(found)
        return _FIELD.sub(field, optional) if all(shown(name) for name, _ in _FIELD.findall(optional)) else ""

    return re.sub("^the party", "The party", _PART.sub(part, command.title))
