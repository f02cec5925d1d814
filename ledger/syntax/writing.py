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
from ledger.syntax.words import join


def line_of(command: Command, state: State) -> Line:
    """With the arguments that stand before the last one given."""
    params = params_of(type(command))
    given = [param for param in params if is_given(command, param)]
    last = max((params.index(param) for param in given if not param.flag), default=-1)
    wanted = [
        param for place, param in enumerate(params) if param in given or (not param.flag and place <= last)
    ]
    texts = {param.name: write_field(command, param, state) for param in wanted}
    return Line(type(command), {name: words for name, words in texts.items() if words})


def typed(command: Command, state: State) -> str:
    return join(words_of_line(line_of(command, state)))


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
    """Words that parse to the same line."""
    return line_words(line.model, *parts_of(line))


def parts_of(line: Line) -> tuple[list[str], list[str]]:
    """Its arguments and its options. An argument that is left out before another takes its default."""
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
            if param.kind is not bool or param.many:
                options += option_words(param.flag, text)
            elif flag := param.flag if read_switch(text, param.flag) else param.negation:
                options.append(flag)
    return arguments, options


def _default(param: Param) -> str:
    if param.default is None:
        raise BadInput(f"Give {param.spelling}, or leave out what follows it.")
    return str(param.default)
