"""Giving later entries to their groups, once a correction has split or joined the party before them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.base.errors import Refused
from ledger.base.wording import listed
from ledger.model import registry
from ledger.model.params import cast_of
from ledger.story.entry import Entry
from ledger.story.placing import Stretch, Whose, after

_MOST_NAMED = 10


def regroups(entry: Entry | None) -> bool:
    return entry is not None and not registry.game_of(entry.kind) and entry.traits.regroups


def whose(entry: Entry) -> Whose:
    return Whose(() if not registry.game_of(entry.kind) and entry.traits.crosses_groups else entry.cast)


def regrouped(stretch: Stretch, start: int, new: set[str]) -> Stretch:
    """An entry goes with the PCs that it names. One that names none stays where it was, if it can.

    A session in which only the PCs of a `new` group are named was that group's, and goes to it whole.
    """
    timeline, entries = stretch.readings[start], []
    evenings = _evenings(stretch, start, new)
    for index, entry in enumerate(stretch.entries[start:], start):
        kept = evenings.get(_session_at(stretch, index), entry.group)
        try:
            group = timeline.group_of(whose(entry).cast) or (
                kept if kept in timeline.clocks else timeline.in_play
            )
        except Refused:
            group = entry.group
        entries.append(entry if group == entry.group else replace(entry, group=group))
        timeline = after(timeline, entries[-1])
    return stretch.spliced(start, len(stretch.entries), list(freed(entries))[::-1])


def torn(stretch: Stretch) -> list[int]:
    """The entries that name PCs of two groups."""

    def named(entry: Entry) -> Sequence[int]:
        # A game's command may have filled in characters whom the GM left to the context.
        may_have_more = registry.game_of(entry.kind) and len(entry.involved) > 1
        return cast_of(entry.command) if may_have_more else whose(entry).cast

    return [
        entry.number
        for entry, reading in zip(stretch.entries, stretch.readings, strict=False)
        if reading.others
        and len({reading.members[who] for who in named(entry) if who in reading.members}) > 1
    ]


def refuse_torn(stretch: Stretch) -> None:
    if numbers := torn(stretch):
        named = listed((f"#{number}" for number in numbers), most=_MOST_NAMED)
        raise Refused(
            f"These entries would name characters of two groups: {named}. If the party had met again by then, "
            f"run a script of two lines: party split with its --before N, then party join GROUP --before {numbers[0]}",
            "core.two-groups",
        ).blaming(*numbers[:_MOST_NAMED])


def _session_at(stretch: Stretch, index: int) -> int | None:
    return stretch.readings[index + 1].session_of_entry(stretch.readings[index].under_way)


def _evenings(stretch: Stretch, start: int, new: set[str]) -> dict[int | None, str]:
    named: dict[int | None, set[str]] = defaultdict(set)
    for index, entry in enumerate(stretch.entries[start:], start):
        members = stretch.readings[index].members
        named[_session_at(stretch, index)].update(members[who] for who in whose(entry).cast if who in members)
    named.pop(None, None)
    return {session: min(groups) for session, groups in named.items() if len(groups) == 1 and groups <= new}


def freed(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Last first. An entry that was inside what is now another group's `time advance` moves its own clock."""
    spans: dict[str, bool] = {}
    for entry in reversed(entries):
        if entry.inside and not spans.get(entry.group):
            entry = entry.pinned(entry.pin, False)
        if not entry.inside and (entry.pin is not None or entry.span is not None):
            spans[entry.group] = entry.span is not None
        yield entry
