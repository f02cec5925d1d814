"""A command line sorted into its command's parameters, still as text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ValidationError

from ledger.base.calendars.occasions import occasion_called
from ledger.base.calendars.spans import months_and_seconds
from ledger.base.errors import BadInput
from ledger.base.names import match, quoted, suggestion
from ledger.base.texts import read_switch
from ledger.model.commands import AS_TYPED, Adjusting, Command, CommandModel, Typed
from ledger.model.params import Param, params_of
from ledger.model.routines import Routine
from ledger.model.state import State
from ledger.syntax.options import COMMON
from ledger.syntax.values import read_param
from ledger.syntax.words import sentence

_LABELLED = ("dice", "result", "choose")
# As a last argument these need no quotes, since the words that are left can be nothing else.
_PHRASES = (Typed.TEXT, Typed.SPAN, Typed.WHEN, Typed.MONEY)


@cache
def flags_of(model: type[CommandModel]) -> dict[str, Param]:
    params = (*COMMON[model.takes], *params_of(model))
    flags = {flag: param for param in params for flag in (param.flag, param.negation) if flag}
    return flags | {short: flags[flag] for short, flag in {"-f": "--file", **model.short_flags}.items()}


@dataclass(slots=True)
class Line:
    model: type[CommandModel]
    texts: dict[str, list[str]]  # by parameter name, the common options included
    becomes: "Line | None" = None  # an amendment's new command, from a front end that has it in fields

    @property
    def plays_routine(self) -> bool:
        return issubclass(self.model, Routine) and self.switch("record")

    @classmethod
    def of(cls, model: type[CommandModel], values: Mapping[str, object]) -> "Line":
        """From values by field. They are never parsed as words, so a name stays a name."""

        def texts(value: object) -> list[str]:
            if isinstance(value, Mapping):
                return [f"{key}={each}" for key, each in value.items()]
            if isinstance(value, list | tuple):
                return list(map(str, value))
            if value is None or value is False or value == "":
                return []
            return ["yes" if value is True else str(value)]

        return cls(model, {name: given for name, value in values.items() if (given := texts(value))})

    @classmethod
    def parse(cls, model: type[CommandModel], rest: Sequence[str], *, partial: bool = False) -> "Line":
        """From the words after the command's name."""
        line, flags = cls(model, {}), flags_of(model)
        loose: list[str] = []
        labelled: list[tuple[int, str]] = []
        remaining, listing = iter(rest), None
        prose = issubclass(model, Command) and bool(model.narrative_field)
        aside = ""  # an option that took one word out of the prose
        for word in remaining:
            after, listing = listing, None
            # A word processor turns two hyphens into a dash.
            flag, sign, value = re.sub("^[–—](?=[a-z])", "--", word).partition("=")
            if word == "--" and not (prose and loose):
                loose.extend(remaining)
            elif flag in flags:
                line._option(flags[flag], flag, value if sign else None, remaining)
                listing = flags[flag].name if flags[flag].name in _LABELLED else None
                aside = flag if prose and loose and flags[flag].kind is Typed.TEXT else aside
            elif word.startswith("-f") and model.takes != "recording":
                line._option(flags["-f"], "-f", word[2:], remaining)
            elif re.fullmatch(r"--[\w-]+", flag):
                raise BadInput(f"{model.stored_name} has no option {flag}.{suggestion(flag, flags)}")
            elif after and sign and re.fullmatch(r"\w[\w-]*", flag):
                labelled.append((len(loose), listing := after))
                loose.append(word)
            elif aside:
                raise BadInput(
                    f"{aside} takes one word, and {quoted(word)} follows. Put quotes round all of its words."
                )
            else:
                loose.append(word)
        # More labels may follow --dice, unless the command needs those words.
        needed = sum(not each.flag and each.required for each in params_of(model))
        for index, name in reversed(labelled) if len(loose) - len(labelled) >= needed else ():
            line.texts[name].append(loose.pop(index))
        line._arguments(loose)
        if not partial:
            line.require_all()
        return line

    def _option(self, param: Param, flag: str, value: str | None, remaining: Any) -> None:
        if param.kind is bool and value is None:
            value = "yes" if flag != param.negation else "no"
        elif param.kind is bool and value is not None:
            value = "yes" if read_switch(value, flag) == (flag != param.negation) else "no"
        elif value is None and ((value := next(remaining, None)) is None or value in flags_of(self.model)):
            raise BadInput(f"{flag} needs a value: {flag} {param.metavar}")
        is_repeated = not param.many and self.texts.get(param.name, [value]) != [value]
        if is_repeated and self.model.takes == "recording":
            raise BadInput(f"{param.flag} is given twice. Give it once.")
        self.texts.setdefault(param.name, []).append(str(value))

    def _arguments(self, loose: list[str]) -> None:
        arguments = [param for param in params_of(self.model) if not param.flag]
        for param in arguments:
            if loose and param is arguments[-1] and param.kind in _PHRASES and not param.many:
                prose = issubclass(self.model, Command) and param.name == self.model.narrative_field
                self.texts[param.name], loose = [sentence(loose) if prose else " ".join(loose)], []
            elif loose:
                count = len(loose) if param.many else 1
                self.texts[param.name], loose = list(map(str, loose[:count])), loose[count:]
        if loose:
            raise BadInput(
                f"{self.model.stored_name} has no use for {quoted(' '.join(loose))}. "
                f"Put quotes round a name or date with spaces. For example: {self.model.example}"
            )

    def require_all(self) -> None:
        lacking = [
            each.spelling for each in params_of(self.model) if each.required and each.name not in self.texts
        ]
        if lacking:
            raise BadInput(
                f"{self.model.stored_name} needs {' and '.join(lacking)}. For example: {self.model.example}"
            )

    def text(self, name: str) -> str | None:
        return self.texts[name][-1] if name in self.texts else None

    def switch(self, name: str) -> bool:
        return read_switch(self.text(name) or "no", name)

    def build(self, state: State | None, **filled: Any) -> Any:
        """The command itself. Names and dates are read against the state, if it takes any."""
        params = {param.name: param for param in params_of(self.model)}
        given = dict(self.texts)
        if state and self.model.walk_on and given.keys() >= {self.model.walk_on[0], self.model.walk_on[2]}:
            who, named, _ = self.model.walk_on
            if match(given[who][-1], (each.name for each in state.characters.values())) is None:
                given[named] = given.pop(who)
        for name in [name for name in given if state and f"{name}_months" in params]:
            # A span that repeats cannot be turned into days once and for all.
            assert state is not None
            if f"{name}_occasion" in params and occasion_called(given[name][-1], state.calendar):
                given[f"{name}_occasion"] = given.pop(name)
                continue
            months, seconds = months_and_seconds(given[name][-1], state.calendar)
            if months:
                given[f"{name}_months"] = [str(months)]
                given = {key: texts for key, texts in given.items() if key != name or seconds}
        if issubclass(self.model, Adjusting):
            filled["changes"] = _take_changes(given, [params[name] for name in self.model.adjusts])
        own = (name for name in given if name in params and name not in filled)
        fields = {name: read_param(params[name], given[name], state) for name in own}
        for name in [name for name in fields if name + AS_TYPED in self.model.model_fields]:
            if not (words := " ".join(given[name][-1].split())).replace(",", "").isdigit():
                fields[name + AS_TYPED] = words
        try:
            return self.model.model_validate(fields | filled)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = str(error["loc"][0]) if error["loc"] else ""
            what = params[name].spelling if name in params else self.model.stored_name
            trouble = re.sub(r"^(Input|Value error,|List|Dictionary) ", "", error["msg"])
            trouble = trouble.replace("greater than or equal to", "at least").replace(
                "less than or equal to", "at most"
            )
            raise BadInput(f"{what} {trouble.removesuffix(' after validation').rstrip('.')}.") from None


def _take_changes(given: dict[str, list[str]], params: Sequence[Param]) -> dict[str, dict[str, int]]:
    """Take out the values that have a sign."""
    changes: dict[str, dict[str, int]] = {}
    for param in (each for each in params if each.name in given):
        plain = []
        for text in given.pop(param.name):
            if not re.search(r"(^|=)\s*[-+−–][^=]*$", text):
                plain.append(text)
                continue
            value = read_param(param, [text], None)
            changes.setdefault(param.name, {}).update(value if param.key else {"": value})
        if plain or (param.required and param.name in changes):
            given[param.name] = plain or ["0"]
    return changes
