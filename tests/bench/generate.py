"""Campaigns of any length, played through the real commands."""

import re
from contextlib import closing, suppress
from random import Random

from ledger import BadInput, Campaign, Refused
from ledger.store.index.opening import open_file
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.words import split
from ledger.write.call import Call
from ledger.write.transaction import transaction
from tests import random_play
from tests.support import GAMES

BATCH = 5_000
SECRET_SHARE = 0.04  # of all moves; with the entries that refer to those, about one in twenty


def begin(path, games=GAMES, casts=1):
    """With more `casts`, each character has so many doubles, who have sheets and take no part."""
    script = random_play.setup(games)
    names = "|".join(re.findall(r"^character add (\w+)", script, re.MULTILINE))
    own = [line for line in script.splitlines() if re.match(rf"(character add|\w+ sheet) ({names})\b", line)]
    doubles = [re.sub(rf"\b({names})\b", rf"\g<1>{cast}", line) for cast in range(1, casts) for line in own]
    retired = [f"character retire {name}{cast}" for cast in range(1, casts) for name in names.split("|")]
    Campaign.create(path, "\n".join([script, *doubles, *retired]), dice=Random(0)).close()


def grow(path, entries, games=GAMES):
    """Play on until the journal has so many entries. Moves that the rules refuse are passed over."""
    with closing(open_file(path)) as campaign:
        rng = campaign.chance = Random(campaign.latest.head.number)
        while (latest := campaign.latest.head.number) < entries:
            # The last entries are recorded one by one, as at the table.
            stop = latest + 1 if latest >= entries - 20 else min(entries - 20, latest + BATCH)
            with transaction(campaign, Call()) as work:
                while work.pending.head().number < stop:
                    words = split(random_play.move(rng, list(games)))
                    secret = rng.random() < SECRET_SHARE
                    with suppress(BadInput, Refused):
                        work.add(work.read(CATALOGUE.parse(words + ["--secret"] * secret)))
