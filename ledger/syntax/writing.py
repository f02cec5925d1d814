"""A command as a line that would run it again, and as the heading of its entry."""

import re
from collections.abc import Iterable

from ledger.kernel.command import Command
from ledger.kernel.state import State
from ledger.names import fold
from ledger.syntax.params import params_of
from ledger.syntax.values import write_param
from ledger.wording import counted, listed

_FIELD = re.compile(r"\{(?P<name>\w+)(?::(?P<noun>[\w ]+))?\}")
_PART = re.compile(rf"\[(?P<optional>[^\]]*)\]|{_FIELD.pattern}")


def command_words(command: Command, state: State) -> tuple[list[str], list[str]]:
    """Its arguments and its options."""
    arguments: list[str] = []
    options: list[str] = []
    params = params_of(type(command))
    given = [param for param in params if getattr(command, param.name) != param.default]
    last = max((params.index(param) for param in given if not param.flag), default=-1)
    for place, param in enumerate(params):
        value = getattr(command, param.name)
        if not param.flag:
            arguments += write_param(param, value, state) if place <= last else []
        elif param in given and param.kind is bool and not param.many:
            options.append(param.flag if value else param.negation)
        elif param in given:
            for text in write_param(param, value, state):
                options += option_words(param.flag, text)
    return arguments, options


def option_words(flag: str, text: str) -> list[str]:
    return [f"{flag}={text}"] if re.match("-[-f]", text) else [flag, text]


def line_words(command: Command, arguments: list[str], options: list[str]) -> list[str]:
    name = command.stored_name.split()
    if any(re.match("-[-f]|[–—]", word) for word in arguments):
        return [*name, *options, "--", *arguments]
    return [*name, *arguments, *options]


def title_of(command: Command, state: State, spellings: Iterable[str], **context: object) -> str:
    """A name typed as `the-shakes` is given as `spellings` has it."""
    proper = {fold(each): each for each in sorted(spellings, key=str.islower, reverse=True)}
    params = {param.name: param for param in params_of(type(command))}

    def shown(name: str) -> str:
        if name in context:
            return str(context[name])
        value = getattr(command, name)
        if name in params and params[name].kind is str and isinstance(value, str):
            return proper.get(fold(value), value)
        if name in params and not isinstance(value, bool):
            return listed(write_param(params[name], value, state, prose=True))
        return name.replace("_", " ") if value is True else str(value or "")

    def field(found: re.Match[str]) -> str:
        noun = found["noun"]
        return counted(getattr(command, found["name"]), noun) if noun else shown(found["name"])

    def part(found: re.Match[str]) -> str:
        optional = found["optional"]
        if optional is None:
            return field(found)
        return _FIELD.sub(field, optional) if all(shown(name) for name, _ in _FIELD.findall(optional)) else ""

    return _PART.sub(part, command.title)
