"""A command as a line that would run it again."""

import re
from collections.abc import Callable
from functools import partial
from itertools import dropwhile

from ledger.base.errors import BadInput
from ledger.base.results import present
from ledger.base.texts import read_switch
from ledger.model.commands import Command
from ledger.model.params import Param, params_of
from ledger.model.state import State
from ledger.syntax.line import Line
from ledger.syntax.options import COMMON
from ledger.syntax.values import is_given, write_field
from ledger.syntax.words import join


def line_of(command: Command, state: State) -> Line:
    """With the arguments that stand before the last one given."""
    params, given = params_of(type(command)), partial(is_given, command)
    arguments = _up_to_last([each for each in params if not each.flag], given)
    texts = {
        each.name: write_field(command, each, state) for each in params if each in arguments or given(each)
    }
    return Line(type(command), present(**texts))


def typed(command: Command, state: State) -> str:
    return join(words_of_line(line_of(command, state)))


def words_of_line(line: Line) -> list[str]:
    """Words that parse to the same line. An argument that is left out before another takes its default."""
    own, name, options = params_of(line.model), line.model.stored_name.split(), list[str]()
    wanted = _up_to_last([each for each in own if not each.flag], lambda each: each.name in line.texts)
    arguments = [text for each in wanted for text in line.texts.get(each.name) or [_default(each)]]
    for param in (each for each in (*own, *COMMON[line.model.takes]) if each.flag):
        for text in line.texts.get(param.name, ()):
            if param.kind is not bool or param.many:
                options += [f"{param.flag}={text}"] if re.match("-[-f]", text) else [param.flag, text]
            elif flag := param.flag if read_switch(text, param.flag) else param.negation:
                options.append(flag)
    if any(re.match("-[-f]|[–—]", word) for word in arguments):
        return [*name, *options, "--", *arguments]
    return [*name, *arguments, *options]


def _up_to_last(params: list[Param], is_wanted: Callable[[Param], bool]) -> list[Param]:
    return list(dropwhile(lambda each: not is_wanted(each), reversed(params)))[::-1]


def _default(param: Param) -> str:
    if param.default is None:
        raise BadInput(f"Give {param.spelling}, or leave out what follows it.")
    return str(param.default)
