"""Doing at start-up what would make the first pages slow."""

from contextlib import suppress

from cli.web.gm.palette import shelves
from cli.web.screen import Screen
from cli.web.templating import TEMPLATES
from ledger.base.errors import LedgerError


def warm_up(screen: Screen) -> None:
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)
    with suppress(LedgerError):  # a page will say it
        shelves(screen.workspace.campaign().latest.state.games)
