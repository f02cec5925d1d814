"""Real-world dates: when a session was played, and when an entry was recorded."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from ledger.base.errors import BadInput
from ledger.base.names import quoted

_FORMATS = ("YYYY-M-D", "YYYY/M/D", "D MMMM YYYY", "D MMM YYYY", "MMMM D YYYY", "MMM D YYYY")


def parse_day(text: str) -> str:
    """An ISO date. Day-first and month-first numbers are refused, since they cannot be told apart."""
    import pendulum

    plain = re.sub(r"[ T]00:00(:00)?$", "", " ".join(text[:100].replace(",", " ").split())).title()
    if plain in ("Today", "Yesterday"):
        return (date.today() - timedelta(plain == "Yesterday")).isoformat()
    if re.search(r"\d{4}", plain):
        for form in _FORMATS:
            with suppress(ValueError):
                return pendulum.from_format(plain, form).date().isoformat()
    raise BadInput(f'{quoted(text)} is not a real-world date. Write it like 2026-01-10 or "10 Jan 2026".')


@lru_cache(maxsize=1)  # the entries of one batch share a stamp
def local_day(recorded: str) -> str:
    """The date on the GM's own wall when an entry was recorded."""
    # The system knows every zone that it can be set to, and pendulum does not.
    return datetime.fromisoformat(recorded).astimezone().date().isoformat()
