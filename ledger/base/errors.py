"""Every way the ledger says no. Nothing is written when one of these is raised."""

from collections.abc import Sequence
from typing import ClassVar, Self

from ledger.base.actions import Action
from ledger.base.wording import listed


class LedgerError(Exception):
    """A message that says what is wrong and what to do. Other commands that would mend it are its `remedies`."""

    exit_code: ClassVar[int] = 2

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        self.remedies: list[Action] = []
        self.entries: Sequence[int] = ()  # that stand in the way
        self.advice = ""  # the remedies, once a front end has put them in its own words

    def __str__(self) -> str:
        return f"{self.told}\n{self.advice}".rstrip()

    @property
    def told(self) -> str:
        return self.message

    def offering(self, *remedies: Action) -> Self:
        self.remedies += remedies
        return self

    def blaming(self, *entries: int) -> Self:
        self.entries = entries
        return self

    def locate(self, place: str) -> None:
        """Say where in a file the trouble is."""
        self.message = f"{place}: {self.message}"


class BadInput(LedgerError):
    """Input that is malformed or impossible, so that no GM can overrule it."""


class Missing(BadInput):
    """A character, sheet or thing that the campaign does not have."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


class Taken(BadInput):
    """A name that something else has already."""


class Refused(LedgerError):
    """A named rule said no, a check failed, or the GM has to decide something."""

    exit_code = 1

    def __init__(self, message: str, rule: str) -> None:
        super().__init__(message)
        self.rule = rule


class Overrulable(Refused):
    """A rule that `--force` would let pass."""

    @property
    def told(self) -> str:
        return f"{self.message} Overrule with --force REASON."


class JournalError(LedgerError):
    """The journal is missing, damaged, busy or too new."""

    exit_code = 3


def no_campaign() -> BadInput:
    return BadInput("There is no campaign yet.").offering(Action("Start one", "init"))


def too_new(what: str, writer: str = "campaign-ledger") -> JournalError:
    return JournalError(f"This journal holds {what}, which a newer {writer} wrote. Upgrade to open it.")


def refuse_together(**given: object) -> None:
    """For options that exclude each other, by name."""
    if len(flags := [f"--{name.strip('_').replace('_', '-')}" for name in given if given[name]]) > 1:
        raise BadInput(f"{listed(flags)} cannot be used together. Choose one.")
