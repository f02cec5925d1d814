"""A command as a line that would run it again, and as the heading of its entry."""

import re

from ledger.kernel.command import Command
from ledger.kernel.state import State
from ledger.syntax.params import params_of
from ledger.syntax.values import write_param
from ledger.wording import listed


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


def title_of(command: Command, state: State, **context: object) -> str:
    params = {param.name: param for param in params_of(type(command))}

    def shown(name: str) -> str:
        if name in context:
            return str(context[name])
        value = getattr(command, name)
        if name in params and not isinstance(value, bool):
            return listed(write_param(params[name], value, state, prose=True))
        return name.replace("_", " ") if value is True else str(value or "")

    def fill(found: re.Match[str]) -> str:
        if found[2]:
            return shown(found[2])
        if not all(map(shown, re.findall(r"\{(\w+)\}", found[1]))):
            return ""
        return re.sub(r"\{(\w+)\}", lambda field: shown(field[1]), found[1])

    return re.sub(r"\[([^\]]*)\]|\{(\w+)\}", fill, command.title)
