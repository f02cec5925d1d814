"""The entries that name a subject. Prose is matched as it is read, so a name finds the notes from before it was added."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from ledger.base.names import fold, keys_in, keys_of, stands_in
from ledger.base.prose import links_in
from ledger.model import registry
from ledger.model.subjects import answering_to
from ledger.read.viewpoint import Viewpoint
from ledger.store.index.blocks import PlacedEntry
from ledger.store.index.history import History

_RUN = 32  # blocks that can be passed over at one look


def prose_of(placed: PlacedEntry, player: bool = False) -> str:
    return "\n".join(
        filter(None, (placed.text, placed.note, placed.caption, None if player else placed.gm_note))
    )


def is_of_the_world(placed: PlacedEntry) -> bool:
    return not registry.game_of(placed.kind) and registry.command_class(placed.kind).of_the_world


def _tied(placed: PlacedEntry, prose: str) -> Sequence[int]:
    """Its subjects. A character's rolls and bookkeeping are in the log, and are no mention of them."""
    if placed.kind.startswith("session "):  # it names those who were absent
        return ()
    of_characters_too = prose or is_of_the_world(placed)
    return placed.involved if of_characters_too else [each for each in placed.involved if each < 0]


def _marks(history: History, index: int, count: int = 1) -> str:
    """The ids and words of so many blocks up to one, and whether they have links."""

    def work_out() -> str:
        if count > 1:
            marks = {
                mark for each in range(index + 1 - count, index + 1) for mark in _marks(history, each).split()
            }
        else:
            placed = history.placed(index)
            prose = " ".join(map(prose_of, placed))
            marks = {f"#{who}" for each in placed for who in _tied(each, prose_of(each))}
            marks |= keys_in(prose) | {"[[" * ("[[" in prose)}
        return f" {' '.join(marks)}  "

    return history.piece(index, f"names {count}", work_out, str)


def _in_blocks_with(viewpoint: Viewpoint, keys: Sequence[str]) -> Iterator[PlacedEntry]:
    """The entries of the blocks that are worth reading, the latest first."""
    history, positions = viewpoint.history, viewpoint.positions
    for run, blocks in groupby(history.blocks_over(positions, backward=True), lambda index: index // _RUN):
        last = (run + 1) * _RUN - 1
        if last >= len(history.blocks) or any(map(_marks(history, last, _RUN).__contains__, keys)):
            for index in (each for each in blocks if any(map(_marks(history, each).__contains__, keys))):
                yield from (each for each in reversed(history.placed(index)) if each.position in positions)


def mentions(viewpoint: Viewpoint, subject: int | None, names: Sequence[str]) -> Iterator[PlacedEntry]:
    """The latest first."""
    keys = [f" #{subject} ", *(f" {key} " for name in names for key in keys_of(name))]

    def names_it(placed: PlacedEntry) -> bool:
        prose = prose_of(placed, viewpoint.player)
        if subject in placed.involved and subject in _tied(placed, prose):
            return True
        return bool(prose) and any(stands_in(name, prose) for name in names)

    # Asked twice, since the viewer may see less of an entry than there is.
    return filter(names_it, viewpoint.among(filter(names_it, _in_blocks_with(viewpoint, keys))))


def gear_entries(viewpoint: Viewpoint, name: str) -> list[PlacedEntry]:
    """A game's gear is known only by its name, which its events hold."""
    history, found = viewpoint.history, []

    def named(index: int) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, entry in enumerate(history.entries_of(index), history.start_of(index)):
            for each in {fold(own["name"]) for _, _, own in entry.events if type(own.get("name")) is str}:
                positions[each].append(position)
        return positions

    for index in history.blocks_over(viewpoint.positions):
        found += history.piece(index, "things", partial(named, index), dict).get(fold(name), [])
    return list(viewpoint.among(history.placed_at(each) for each in found if each in viewpoint.positions))


def all_mentions(viewpoint: Viewpoint) -> dict[int, list[PlacedEntry]]:
    """For every subject at once, in story order."""
    found, state = defaultdict(list), viewpoint.state
    for placed in viewpoint.seen():
        prose = prose_of(placed, viewpoint.player)
        for subject in {
            *_tied(placed, prose),
            *(each for each, _ in (state.world.named_in(prose) if prose else ())),
        }:
            found[subject].append(placed)
    return found


def stubs(viewpoint: Viewpoint) -> list[str]:
    """The names that notes link, and that nothing has."""
    linked: dict[str, str] = {}
    for placed in reversed(list(viewpoint.among(_in_blocks_with(viewpoint, [" [[ "])))):
        for name in links_in(prose_of(placed, viewpoint.player)):
            linked.setdefault(fold(name), name)
    return [name for name in linked.values() if not answering_to(name, viewpoint.state)]
