"""The templates, which escape all that is put into them, and the helpers that they use."""

from collections.abc import Iterable
from itertools import islice
from math import cos, tau
from typing import TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined

from cli.web.hints import linked
from cli.web.urls import filled_in, form_url, line_of, url
from ledger.base import limits
from ledger.base.calendars import DAY
from ledger.base.calendars.months import day_number, phases
from ledger.base.calendars.spans import from_now
from ledger.base.wording import counted, listed
from ledger.model import registry
from ledger.model.money import write_money
from ledger.model.paths import shown
from ledger.model.views import roles, secrecy_mark
from ledger.read.changes import by_owner
from ledger.read.panels import sheet_views

T = TypeVar("T")
MOST_LISTED = 200


def moon_path(age: float) -> str:
    """The lit part of a disc of radius 1, which grows from the right."""
    waxing, bulge = age < 0.5, cos(tau * age)
    return f"M0 -1A1 1 0 0 {waxing:d} 0 1A{abs(bulge):.2f} 1 0 0 {waxing == (bulge < 0):d} 0 -1"


def at_most(items: Iterable[T]) -> list[T]:
    return list(islice(items, MOST_LISTED))


def kinds_of(result: object) -> list[str]:
    """The names by which a template may know how to show it, the most particular first."""
    return [kind.__name__ for kind in type(result).__mro__]


TEMPLATES = Environment(
    loader=PackageLoader("cli.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_HELPERS = (
    at_most,
    by_owner,
    counted,
    filled_in,
    kinds_of,
    linked,
    listed,
    moon_path,
    roles,
    secrecy_mark,
    shown,
    write_money,
)
TEMPLATES.filters |= {each.__name__: each for each in _HELPERS}
TEMPLATES.globals |= {
    each.__name__: each for each in (day_number, form_url, from_now, line_of, phases, sheet_views, url)
}
TEMPLATES.globals |= {
    "DAY": DAY,
    "MOST_BYTES": limits.JOURNAL_FILE_BYTES,
    "MOST_LISTED": MOST_LISTED,
    "game": registry.game,
}


def rendered(template: str, **context: object) -> str:
    # A file's name may hold bytes that are not text.
    return TEMPLATES.get_template(template).render(context).encode(errors="replace").decode()
