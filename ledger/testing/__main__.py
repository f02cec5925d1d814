"""Usage: python -m ledger.testing GAME FILE. It pins what is new in a game."""

import sys
from pathlib import Path

from ledger.testing import freeze

if len(sys.argv) != 3:
    sys.exit(__doc__)
freeze(sys.argv[1], Path(sys.argv[2]))
