"""A command as a line that would run it again."""

import re

from ledger.model.commands import Command
from ledger.model.params import params_of
from ledger.model.state import State
from ledger.syntax.values import write_param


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
