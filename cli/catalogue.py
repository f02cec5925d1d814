"""The library's commands, with the two that only a terminal has."""

from ledger.model.topics import Topics
from ledger.syntax.catalogue import Catalogue

_OWN = {"shell": ("shell",), "demo": ("demo",)}
CATALOGUE = Catalogue(Topics("cli", list(_OWN), _OWN))
