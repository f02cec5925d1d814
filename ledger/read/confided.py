"""The secrets that one character has been let in on."""

from collections.abc import Iterator
from itertools import islice

from ledger.core.secrets import Reveal
from ledger.read.entries import EntryView, Teller, entry_views
from ledger.read.viewpoint import Viewpoint
from ledger.store.index.blocks import PlacedEntry


def _confided(viewpoint: Viewpoint) -> Iterator[PlacedEntry | None]:
    history, who = viewpoint.history, viewpoint.viewer.who
    for index in history.blocks_over(viewpoint.positions, backward=True):
        for placed in reversed(history.placed(index)) if who in history.blocks[index].confidants else ():
            if placed.secret and who in (placed.secret[0] or ()) and placed.position in viewpoint.positions:
                if placed.kind == Reveal.stored_name:
                    yield viewpoint.entry(history.order.numbered([placed.number])[0].request.fields["entry"])
                else:
                    yield placed


def confided(viewpoint: Viewpoint, most: int) -> list[EntryView]:
    """The latest first, without those that everyone has since learnt."""
    teller, told = Teller(viewpoint.state, player=True), set()

    def still_secret() -> Iterator[PlacedEntry]:
        for placed in filter(None, _confided(viewpoint)):
            if placed.number not in told and viewpoint.sees(placed) and teller.audience(placed) is not None:
                told.add(placed.number)
                yield placed

    return list(entry_views(viewpoint, islice(still_secret(), most)))
