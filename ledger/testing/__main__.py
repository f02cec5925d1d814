"""Usage: python -m ledger.testing GAME FILE. It pins what is new in a game."""

import sys
from pathlib import Path

from ledger.base.errors import LedgerError
from ledger.model import registry
from ledger.testing import freeze

if len(sys.argv) != 3:
    sys.exit(__doc__)
if sys.argv[1] not in ("core", *registry.names()):
    sys.exit(
        f"No game called {sys.argv[1]} is installed. Install its package, or choose from {', '.join(registry.names())}."
    )
try:
    freeze(sys.argv[1], Path(sys.argv[2]))
except LedgerError as error:
    sys.exit(error.message)
