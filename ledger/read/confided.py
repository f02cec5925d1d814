"""The secrets that one character has been let in on."""

from collections.abc import Iterator
from itertools import islice

from ledger.core.secrets import Reveal
from ledger.read.entries import EntryView, Teller, entry_views
from ledger.read.viewpoint import StoryPoint, Viewpoint
from ledger.store.index.blocks import PlacedEntry


def _confided(viewpoint: Viewpoint) -> Iterator[PlacedEntry]:
    history, who = viewpoint.history, viewpoint.viewer.who
    for index in history.blocks_over(viewpoint.positions, backward=True):
        for placed in reversed(history.placed(index)) if who in history.blocks[index].confidants else ():
            if (
                not placed.secret
                or who not in (placed.secret[0] or ())
                or placed.position not in viewpoint.positions
            ):
                continue
            if placed.kind != Reveal.stored_name:
                yield placed
                continue
            number = history.order.numbered([placed.number])[0].request.fields["entry"]
            if not history.order.absence(number):
                yield history.placed_at(viewpoint.span_of(StoryPoint(entry=number)).start)


def confided(viewpoint: Viewpoint, most: int) -> list[EntryView]:
    """The latest first, without those that everyone has since learnt."""
    teller, told = Teller(viewpoint.state, player=True), set()

    def still_secret() -> Iterator[PlacedEntry]:
        for placed in _confided(viewpoint):
            if placed.number not in told and viewpoint.sees(placed) and teller.audience(placed) is not None:
                told.add(placed.number)
                yield placed

    return list(entry_views(viewpoint, islice(still_secret(), most)))
