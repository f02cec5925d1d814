"""Checking the books against a paper sheet."""

import json
import re
from typing import Any

from ledger.base.actions import Action
from ledger.base.errors import Refused
from ledger.base.names import fold
from ledger.model.commands import CAMPAIGN, Command, Owner, Text, argument
from ledger.model.paths import shown, value_at
from ledger.model.table import Table


def _number(text: str) -> int | None:
    plain = text.strip().replace("−", "-")
    return int(plain) if re.fullmatch("[+-]?[0-9]{1,30}", plain) else None


def _agrees(value: Any, text: str) -> bool:
    if type(value) is int:
        return value == _number(text)
    spellings = [shown(value), json.dumps(value, ensure_ascii=False)]
    if isinstance(value, float):
        spellings.append(f"{value:g}")
    return fold(text) in map(fold, spellings)


class Check(Command, name="check"):
    """Assert a value, as against a paper sheet. It is recorded if it holds.

    Corrections and audits check it again.
    """

    example = "check Bran harn.fp 7"
    title = "Check: {name}'s {path} is {value}"
    asserts = bookkeeping = True
    name: Owner = argument(f'A character, or "{CAMPAIGN}" for what the whole table keeps.')
    path: Text = argument("A dotted path into the JSON of show.")
    value: Text = argument("What it should be.")

    def decide(self, t: Table) -> None:
        actual = value_at(t.state, self.name or None, self.path)
        if not _agrees(actual, self.value):
            gap = ""
            if type(actual) is int and (expected := _number(self.value)) is not None:
                apart = actual - expected
                gap = f": {abs(apart)} {'more' if apart > 0 else 'less'}"
            name = t.state.name(self.name) if self.name else CAMPAIGN
            raise Refused(
                f"{name}'s {self.path} is {shown(actual)}, not {self.value}{gap}.", "core.check"
            ).offering(Action("See how it got there", "why", {"name": name, "path": self.path}))
