"""A date as this campaign reads it."""

from ledger.base.calendars.dates import Stated, parse_date
from ledger.model.game import HouseRule
from ledger.model.state import State

DATE_ORDER = HouseRule("core.date-order", "ask", "How 3/4/2024 is read.", ("ask", "day-first", "month-first"))


def read_date(text: str, state: State, *, ahead: bool = False) -> Stated:
    return parse_date(
        text, state.calendar, state.now, order=DATE_ORDER.of(state), ahead=ahead and not state.looks_back
    )
