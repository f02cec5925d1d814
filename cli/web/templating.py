"""The screen's templates, and the helpers that they use."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from cli.web.gm.labels import rule_name
from cli.web.gm.rolls import rolls_of
from cli.web.gm.sheet_edits import additions, edit_of, sheet_command
from cli.web.urls import action_query, form_url, line_of, url
from cli.web.wording import linked, plain
from ledger.app.drawing import templates_of
from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.calendars import DAY
from ledger.base.calendars.months import day_number
from ledger.base.calendars.spans import from_now
from ledger.model.money import write_money
from ledger.model.paths import shown
from ledger.model.registry import game

T = TypeVar("T")
MOST_LISTED = 200


def at_most(items: Iterable[T]) -> list[T]:
    return list(islice(items, MOST_LISTED))


def kinds_of(result: object) -> list[str]:
    """The names by which a template may know how to show it, the most particular first."""
    return [kind.__name__ for kind in type(result).__mro__]


TEMPLATES = templates_of("cli.web")
TEMPLATES.filters |= {f.__name__: f for f in (at_most, kinds_of, shown, write_money)}
TEMPLATES.filters |= {f.__name__: f for f in (linked, plain, rule_name)}
TEMPLATES.globals |= {f.__name__: f for f in (day_number, form_url, from_now, game, line_of, url)}
TEMPLATES.globals |= {
    f.__name__: f for f in (Action, action_query, additions, edit_of, rolls_of, sheet_command)
}
TEMPLATES.globals |= {"DAY": DAY, "MOST_BYTES": limits.JOURNAL_FILE_BYTES, "MOST_LISTED": MOST_LISTED}


def rendered(template: str, **context: object) -> str:
    # A file's name may hold bytes that are not text.
    return TEMPLATES.get_template(template).render(context).encode(errors="replace").decode()
