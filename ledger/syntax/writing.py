"""A command as a line that would run it again."""

import re

from ledger.base.errors import BadInput
from ledger.base.texts import read_switch
from ledger.model.commands import Command, CommandModel
from ledger.model.params import Param, params_of
from ledger.model.state import State
from ledger.syntax.line import Line
from ledger.syntax.options import COMMON
from ledger.syntax.values import is_given, write_field


def command_words(command: Command, state: State) -> tuple[list[str], list[str]]:
    """Its arguments and its options."""
    arguments: list[str] = []
    options: list[str] = []
    params = params_of(type(command))
    given = [param for param in params if is_given(command, param)]
    last = max((params.index(param) for param in given if not param.flag), default=-1)
    for place, param in enumerate(params):
        value = getattr(command, param.name)
        if not param.flag:
            arguments += write_field(command, param, state) if place <= last else []
        elif param in given and param.kind is bool and not param.many:
            options.append(param.flag if value else param.negation)
        elif param in given:
            for text in write_field(command, param, state):
                options += option_words(param.flag, text)
    return arguments, options


def option_words(flag: str, text: str) -> list[str]:
    return [f"{flag}={text}"] if re.match("-[-f]", text) else [flag, text]


def line_words(
    command: CommandModel | type[CommandModel], arguments: list[str], options: list[str]
) -> list[str]:
    name = command.stored_name.split()
    if any(re.match("-[-f]|[–—]", word) for word in arguments):
        return [*name, *options, "--", *arguments]
    return [*name, *arguments, *options]


def words_of_line(line: Line) -> list[str]:
    """Words that parse to the same line. An argument that is left out before another takes its default."""
    own = params_of(line.model)
    last = max(
        (place for place, each in enumerate(own) if not each.flag and each.name in line.texts), default=-1
    )
    arguments = [
        text
        for each in own[: last + 1]
        if not each.flag
        for text in line.texts.get(each.name) or [_default(each)]
    ]
    options: list[str] = []
    for param in (each for each in (*own, *COMMON[line.model.takes]) if each.flag):
        for text in line.texts.get(param.name, ()):
            if param.kind is not bool:
                options += option_words(param.flag, text)
            elif flag := param.flag if read_switch(text, param.flag) else param.negation:
                options.append(flag)
    return line_words(line.model, arguments, options)


def _default(param: Param) -> str:
    if param.default is None:
        raise BadInput(f"Give {param.spelling}, or leave out what follows it.")
    return str(param.default)
