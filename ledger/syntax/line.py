"""A command line sorted into its form's parameters, still as text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ValidationError

from ledger import games
from ledger.errors import BadInput
from ledger.kernel.command import FORMS, Form, Query
from ledger.kernel.game import Rulebook
from ledger.kernel.state import State
from ledger.names import quoted, suggestion
from ledger.syntax.params import READING, RECORDING, Param, params_of
from ledger.syntax.values import read_param, read_switch


def _rulebook(name: str) -> Rulebook:
    first = name.partition(" ")[0]
    return games.load(first if first in games.GAMES else "core")


def form_called(name: str) -> type[Form] | None:
    if name not in FORMS:
        _rulebook(name).load_topic_of(name)
    return FORMS.get(name)


def leading_form(words: Sequence[str]) -> type[Form] | None:
    """The form that the first words name. No command's name is the start of another's."""
    names = [" ".join(words[:length]) for length in range(1, min(len(words), 4) + 1)]
    known = next((FORMS[name] for name in names if name in FORMS), None)
    return known or next(filter(None, map(form_called, names)), None)


def find_form(words: Sequence[str]) -> tuple[type[Form], list[str]]:
    """The form that the first words name, and the words left."""
    if not words:
        raise BadInput("There is no command here. Write one, such as: character add Bran")
    if form := leading_form(words):
        return form, list(words[form.stored_name.count(" ") + 1 :])
    _rulebook(words[0]).load_topics()
    near = [name for name in FORMS if name.startswith(f"{words[0]} ")]
    typed = " ".join(words[: 2 if near else 1])
    advice = suggestion(typed, near or sorted({name.split()[0] for name in FORMS} | set(games.GAMES)))
    raise BadInput(f"{quoted(typed)} is not a command that records an entry.{advice}")


@cache
def flags_of(form: type[Form]) -> dict[str, Param]:
    params = (*(READING if issubclass(form, Query) else RECORDING), *params_of(form))
    flags = {flag: param for param in params for flag in (param.flag, param.negation) if flag}
    return flags | {"-f": flags["--file"]}


@dataclass
class Line:
    form: type[Form]
    texts: dict[str, list[str]]  # by parameter name, the common options included

    @classmethod
    def parse(cls, words: Sequence[str], *, partial: bool = False) -> "Line":
        form, rest = find_form(words)
        line, flags = cls(form, {}), flags_of(form)
        loose: list[str] = []
        remaining = iter(rest)
        for word in remaining:
            # A word processor turns two hyphens into a dash.
            flag, sign, value = re.sub("^[–—](?=[a-z])", "--", word).partition("=")
            if word == "--":
                loose.extend(remaining)
            elif flag in flags:
                line._option(flags[flag], flag, value if sign else None, remaining)
            elif re.fullmatch(r"--[\w-]+", flag):
                raise BadInput(f"{form.stored_name} has no option {flag}.{suggestion(flag, flags)}")
            else:
                loose.append(word)
        line._arguments(loose)
        if not partial:
            line.require_all()
        return line

    def _option(self, param: Param, flag: str, value: str | None, remaining: Any) -> None:
        if param.kind is bool and value is None:
            value = "yes" if flag == param.flag else "no"
        elif param.kind is bool and value is not None:
            value = "yes" if read_switch(value, flag) == (flag == param.flag) else "no"
        elif value is None and ((value := next(remaining, None)) is None or value in flags_of(self.form)):
            raise BadInput(f"{flag} needs a value: {flag} {param.metavar}")
        if not param.many and self.texts.get(param.name, [value]) != [value]:
            raise BadInput(f"{param.flag} is given twice. Give it once.")
        self.texts.setdefault(param.name, []).append(value)

    def _arguments(self, loose: list[str]) -> None:
        for param in params_of(self.form):
            if not param.flag and loose:
                count = len(loose) if param.many else 1
                self.texts[param.name], loose = loose[:count], loose[count:]
        if loose:
            raise BadInput(
                f"{self.form.stored_name} has no use for {quoted(' '.join(loose))}. "
                f"Put quotes round a name or date with spaces. For example: {self.form.example}"
            )

    def require_all(self) -> None:
        lacking = [
            each.spelling for each in params_of(self.form) if each.required and each.name not in self.texts
        ]
        if lacking:
            raise BadInput(
                f"{self.form.stored_name} needs {' and '.join(lacking)}. For example: {self.form.example}"
            )

    def text(self, name: str) -> str | None:
        return self.texts[name][-1] if name in self.texts else None

    def switch(self, name: str) -> bool:
        return read_switch(self.text(name) or "no", name)

    def build(self, state: State, **filled: Any) -> Any:
        """The form itself, with names and dates read against a state."""
        params = {param.name: param for param in params_of(self.form)}
        fields = {
            name: read_param(params[name], texts, state)
            for name, texts in self.texts.items()
            if name in params
        }
        try:
            return self.form.model_validate(fields | filled)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = str(error["loc"][0]) if error["loc"] else ""
            what = params[name].spelling if name in params else self.form.stored_name
            trouble = re.sub(r"^(Input|Value error,|List|Dictionary) ", "", error["msg"])
            trouble = trouble.replace("greater than or equal to", "at least").replace(
                "less than or equal to", "at most"
            )
            raise BadInput(f"{what} {trouble.removesuffix(' after validation').rstrip('.')}.") from None
