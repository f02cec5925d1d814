"""Every way the ledger says no. Nothing is written when one of these is raised."""

from typing import ClassVar


class LedgerError(Exception):
    """A message that says what is wrong and what to do."""

    exit_code: ClassVar[int] = 2

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message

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

    def __str__(self) -> str:
        return f"{self.message} Overrule with --force REASON."


class JournalError(LedgerError):
    """The journal is missing, damaged, busy or too new."""

    exit_code = 3


def too_new(what: str, writer: str = "campaign-ledger") -> JournalError:
    return JournalError(f"This journal holds {what}, which a newer {writer} wrote. Upgrade to open it.")
