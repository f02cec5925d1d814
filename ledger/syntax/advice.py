"""Remedies in the words of the command line."""

from collections.abc import Iterable

from ledger.base.actions import Action
from ledger.base.errors import LedgerError
from ledger.model.params import params_of
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.words import join
from ledger.syntax.writing import words_of_line


def advice(remedies: Iterable[Action]) -> str:
    """`Make one: harn sheet Bran`. What a command still needs stands in capitals."""
    lines = []
    for action in remedies:
        words = action.command.split()
        if model := CATALOGUE.named(action.command):
            lacking = {each.name: each.metavar for each in params_of(model) if each.required}
            words = words_of_line(Line.of(model, lacking | dict(action.given)))
        lines.append(f"{action.label}: {join(words)}")
    return "\n".join(dict.fromkeys(lines))


def advised(error: LedgerError) -> str:
    error.advice = advice(error.remedies)
    return str(error)
