"""The templates and styles of a sheet, an entry and a recap, for the screen and the exported page alike.

Only the GM's screen gives them a `visit`, and without one they draw no button and no link to another page.
With `player` they leave out the entries' numbers and who else knows a secret.
A name leads to the page that `pages`, or the visit's, gives it.
"""

from functools import cache
from math import cos, tau

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from ledger.app.drawing import notes
from ledger.base.calendars.months import phases
from ledger.base.markdown import opening, plain_words
from ledger.base.wording import capitalised, counted, listed
from ledger.model.views import roles, secrecy_mark
from ledger.read.changes import by_owner
from ledger.read.panels import sheet_views


def moon_path(age: float) -> str:
    """The lit part of a disc of radius 1, which grows from the right."""
    waxing, bulge = age < 0.5, cos(tau * age)
    return f"M0 -1A1 1 0 0 {waxing:d} 0 1A{abs(bulge):.2f} 1 0 0 {waxing == (bulge < 0):d} 0 -1"


def _pages(context: Context) -> notes.Pages:
    found: notes.Pages = visit.pages if (visit := context["visit"]) else context.get("pages", notes.NO_PAGES)
    return found


@pass_context
def drawn(context: Context, prose: str, whole: bool = False) -> notes.Drawn:
    return notes.drawn(prose, _pages(context), whole=whole)


@pass_context
def page_link(context: Context, name: str) -> Markup:
    return _pages(context).link(name)


@cache
def templates_of(package: str) -> Environment:
    """Its own beside the shared ones. They escape all that is put into them."""
    made = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__name__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = (by_owner, capitalised, counted, listed, moon_path, roles, secrecy_mark)
    made.filters |= {helper.__name__: helper for helper in helpers}
    made.globals |= {"phases": phases, "sheet_views": sheet_views, "visit": None, "player": False}
    made.filters |= {each.__name__: each for each in (drawn, opening, page_link, plain_words)}
    return made
