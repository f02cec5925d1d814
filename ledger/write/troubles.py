"""All that is wrong with a file, told at once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.base.errors import BadInput, LedgerError, Refused


class Where(NamedTuple):
    """A line of a script, or a row of an import."""

    order: int
    text: str


Trouble = tuple[Where, LedgerError]


def as_one_error(troubles: Iterable[Trouble], footer: Sequence[str] = ()) -> LedgerError:
    """It is a refusal only if all of them are."""
    errors = []
    for where, error in sorted(troubles, key=lambda trouble: trouble[0].order):
        error.locate(where.text)
        errors.append(error)
    if len(errors) == 1 and not footer:
        return errors[0]
    message = "\n".join([*map(str, errors), *footer])
    refusals = [error for error in errors if isinstance(error, Refused)]
    whole = Refused(message, refusals[0].rule) if len(refusals) == len(errors) else BadInput(message)
    return whole.offering(*(remedy for error in errors for remedy in error.remedies))
