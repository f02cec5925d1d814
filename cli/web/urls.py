"""Addresses of pages and forms."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.words import split


def url(path: str, query: Mapping[str, object] | None = None) -> str:
    given = urlencode(
        {name: value for name, value in (query or {}).items() if value not in (None, "")}, doseq=True
    )
    return quote(path) + f"?{given}" * bool(given)


def form_url(command: str, given: Mapping[str, object] | None = None) -> str:
    return url(f"/do/{command.replace(' ', '/')}", given)


def line_of(text: str) -> Line:
    """Such as a roll that is due. What it lacks, its form will ask for."""
    return CATALOGUE.parse(split(text, comments=False), partial=True)
