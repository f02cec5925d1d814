"""One value, from text and back to text."""

import os
import re
from pathlib import Path
from typing import Any

from ledger.base import limits
from ledger.base.calendars.real import parse_day
from ledger.base.calendars.spans import long_span, parse_span, short_span
from ledger.base.errors import BadInput
from ledger.base.names import fold, match, pick, quoted
from ledger.base.texts import read_name, read_number, read_switch, read_text
from ledger.model.coins import all_coins, sum_text
from ledger.model.commands import AS_TYPED, CAMPAIGN, Adjusting, CommandModel, Typed
from ledger.model.dates import read_date
from ledger.model.money import is_written, read_money
from ledger.model.params import Kind, Param
from ledger.model.state import State
from ledger.model.subjects import called, characters_called
from ledger.model.world import PLACE


def read_owner(text: str, state: State) -> int | None:
    """A character, or None for the campaign itself."""
    taken = match(text, (each.name for each in state.characters.values()))
    return (
        None if not taken and fold(text) in (CAMPAIGN, "party", fold(state.title)) else state.called(text).id
    )


def read_path(text: str) -> Path:
    if "\0" in text or not text:
        raise BadInput(f"{quoted(text)} is not the name of a file. Give one.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on an unknown user)


def read_value(kind: Kind, text: str, what: str, state: State | None) -> Any:
    if isinstance(kind, tuple):
        return pick(text, kind, f"value for {what}")
    match kind:
        case Typed.WHO if state:
            return state.called(text).id
        case Typed.OWNER if state:
            return read_owner(text, state) or 0
        case Typed.SUBJECT | Typed.PLACE if state:
            return called(text, state, PLACE if kind is Typed.PLACE else None)
        case Typed.WHEN if state:
            return read_date(text, state, ahead=state.looks_ahead).seen_from(state.now)
        case Typed.MONEY if state:
            return read_money(text, all_coins(state))
        case Typed.SPAN if state:
            return parse_span(text, state.calendar, state.now)
        case Typed.ENTRY:
            return read_number(text.removeprefix("#"), what)
        case Typed.DIE:
            return read_number(re.sub("^1?[dD](?=[0-9])", "", text), what)
        case Typed.TEXT | Typed.CHARACTER | Typed.POINT:
            return read_text(text, what)
        case Typed.REAL_DAY:
            return parse_day(text)
        case Typed.PATH:
            return read_path(text)
    if kind is bool:
        return read_switch(text, what)
    return read_number(text, what) if kind is int else read_name(text, what)


def read_param(param: Param, texts: list[str], state: State | None) -> Any:
    what = param.spelling
    if len(texts) > limits.COUNT:
        raise BadInput(f"{what} is given more than the limit of {limits.COUNT:,} times.")
    if state and param.many and (param.kind, param.key) == (Typed.WHO, None):
        return [who for text in texts for who in characters_called(text, state)]
    if param.key is None:
        values = [read_value(param.kind, text, what, state) for text in texts]
        return values if param.many else values[-1]
    pairs = {}
    for text in texts:
        numeric = param.kind is int or param.key is Typed.WHO
        key, sign, value = text.rpartition("=") if numeric else text.partition("=")
        if not sign:
            raise BadInput(f"{what} takes {param.metavar}, not {quoted(text)}.")
        pairs[read_value(param.key, key, what, state)] = read_value(param.kind, value, f"{what} {key}", state)
    return pairs


def write_value(kind: Kind, value: Any, state: State, *, prose: bool = False) -> str:
    match kind:
        case Typed.WHO | Typed.PLACE:
            return state.name(value)
        case Typed.SUBJECT:
            return state.name(value) if value else "the party" if prose else "party"
        case Typed.OWNER:
            return state.name(value) if value else CAMPAIGN
        case Typed.MONEY:
            return sum_text(state, value)
        case Typed.WHEN:
            return state.calendar.when(value) if prose else write_moment(value, state)
        case Typed.SPAN:
            return (long_span if prose else short_span)(value, state.calendar.hours)
    return ("yes" if value else "no") if kind is bool else str(value)


def write_moment(moment: int, state: State) -> str:
    """A date that reads back as this very moment: today's midnight needs its time spelled out."""
    text = state.calendar.when(moment)
    return f"{text} 00:00" if moment < state.now and text == state.calendar.date(state.now) else text


def write_param(param: Param, value: Any, state: State, *, prose: bool = False) -> list[str]:
    if value is None:
        return []
    if param.key is not None:
        return [
            f"{write_value(param.key, key, state)}={write_value(param.kind, each, state, prose=prose)}"
            for key, each in value.items()
        ]
    return [write_value(param.kind, each, state, prose=prose) for each in (value if param.many else [value])]


def write_field(command: CommandModel, param: Param, state: State, *, prose: bool = False) -> list[str]:
    """With its changes, which have a sign. A sum is as it was typed."""
    words = vars(command).get(param.name + AS_TYPED)
    if words and is_written(getattr(command, param.name), words, all_coins(state)):
        return [words]
    texts = write_param(param, getattr(command, param.name), state, prose=prose)
    changes = command.changes.get(param.name, {}) if isinstance(command, Adjusting) else {}
    return [f"{changes['']:+}"] if "" in changes else texts + [f"{key}={by:+}" for key, by in changes.items()]


def is_given(command: CommandModel, param: Param) -> bool:
    changed = isinstance(command, Adjusting) and param.name in command.changes
    return changed or getattr(command, param.name) != param.default
