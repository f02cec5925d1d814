"""A message's advice is in the terminal's words. Here its flags and commands become links to fields and forms."""

import re
from collections.abc import Iterator
from contextlib import suppress

from markupsafe import Markup, escape

from cli.web.gm.labels import label_of
from cli.web.urls import form_url, line_of
from ledger.base.errors import LedgerError
from ledger.model.commands import CommandModel
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import flags_of

_ADVICE = re.compile(
    r"(?<![\w-])(?P<flag>--[a-z][a-z-]*)|`(?P<quoted>[^`]+)`"
    r"|(?:(?<=: )|(?<=[Uu]se )|(?<=with ))(?P<command>[a-z][^\n(,;]*?)(?=\.?$|\. | ?[(,;])",
    re.MULTILINE,
)


def _command_link(text: str) -> Markup | None:
    with suppress(LedgerError):
        if model := CATALOGUE.leading(text.split()):
            given, words = {}, model.stored_name
            with suppress(LedgerError):
                # Words in capitals only stand for a value.
                given = {name: texts for name, texts in line_of(text).texts.items() if not texts[0].isupper()}
                words = text
            link = Markup('<a href="{}">{}</a>').format(form_url(model.stored_name, given), words)
            return link + text[len(words) :]
    return None


def _pieces(message: str, model: type[CommandModel] | None) -> Iterator[str]:
    flags, place = flags_of(model) if model else {}, 0
    while found := _ADVICE.search(message, place):
        yield message[place : found.start()]
        link = _command_link(found["command"] or found["quoted"] or "")
        if model and (param := flags.get(found[0])):
            link = Markup('<a href="#field-{}">“{}”</a>').format(param.name, label_of(model, param))
        place = found.end() if link else found.start() + 1
        yield link or message[found.start()]
    yield message[place:]


def linked(message: str, model: type[CommandModel] | None = None) -> Markup:
    return Markup("").join(map(escape, _pieces(message, model)))


def without_advice(message: str) -> str:
    """For a place too small for it: the first sentence, if the rest names a command."""
    first, stop, rest = message.partition(". ")
    return first + stop.strip() if _ADVICE.search(rest) else message
