"""Two tellings of a story, as one. Entries that both have are the frame, and the rest go in by their dates."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ledger.base.calendars import DAY, day_start
from ledger.model.timeline import Timeline
from ledger.story.entry import Entry
from ledger.story.placing import Stretch, after
from ledger.story.splice import in_order, shifted


class Strand(NamedTuple):
    """An entry, and how it stood in its own copy."""

    number: int
    theirs: bool
    moment: int
    in_session: bool  # before it
    edge: str | None
    takes_time: bool
    left_open: bool  # it starts a session that has not ended
    recorded: str
    apart: bool  # the party is split, before it
    reunites: bool  # it joins two groups, or starts a session that does


def strands(stretch: Stretch, numbers: Sequence[int], *, theirs: bool) -> list[Strand]:
    last, steps = stretch.readings[-1].under_way, list(pairwise(stretch.readings))
    reunions = {now.under_way for was, now in steps if len(now.others) < len(was.others)}
    return [
        Strand(
            number,
            theirs,
            now.now,
            was.in_session,
            entry.session_edge,
            entry.span is not None,
            entry.session_edge == "start" and now.under_way == last,
            entry.recorded,
            bool(was.others),
            len(now.others) < len(was.others)
            or (entry.session_edge == "start" and now.under_way in reunions),
        )
        for number, entry, (was, now) in zip(numbers, stretch.entries, steps, strict=True)
    ]


def _rank(one: Strand, other: Strand, in_session: bool) -> tuple[object, ...]:
    """The lower goes first. Sessions stay whole, so what was written between two falls in one only by its date."""
    too_soon = one.reunites and other.apart  # what the groups did apart comes before they meet
    if in_session:
        ends_early = one.edge == "end" and other.in_session and other.edge != "end"
        waits = ends_early or one.edge == "start" or (one.takes_time and not one.in_session)
        return waits, too_soon, one.moment, not one.in_session, one.recorded
    return one.left_open, too_soon, one.moment, one.edge == "start", one.recorded


def _interleaved(ours: list[Strand], theirs: list[Strand], in_session: bool) -> Iterator[Strand]:
    runs = ours[::-1], theirs[::-1]
    while all(runs):
        one, other = (run[-1] for run in runs)
        strand = runs[_rank(other, one, in_session) < _rank(one, other, in_session)].pop()
        in_session = strand.edge == "start" if strand.edge else in_session
        yield strand
    yield from reversed(runs[0] or runs[1])


def _anchored(story: Sequence[Strand], frame: Sequence[Strand]) -> Iterator[tuple[int | None, Strand]]:
    """Each that is not in the frame goes after all of it that it followed, but for what we moved to another day."""
    place = {strand.number: index for index, strand in enumerate(frame)}
    shared = [place[strand.number] for strand in story if strand.number in place]
    staying, reached = in_order(shared), -1
    for strand in story:
        if (index := place.get(strand.number)) is None:
            yield frame[reached].number if reached >= 0 else None, strand
        elif index == shared[-1]:
            reached = len(frame) - 1
        elif index in staying or frame[index].moment == strand.moment:
            reached = max(reached, index)


def woven(
    ours: Sequence[Strand], theirs: Sequence[Strand], frame: set[int], in_session: bool
) -> list[Strand]:
    shared = [strand for strand in ours if strand.number in frame]
    runs: dict[int | None, tuple[list[Strand], list[Strand]]] = defaultdict(lambda: ([], []))
    for side, story in enumerate((ours, theirs)):
        for anchor, strand in _anchored(story, shared):
            runs[anchor][side].append(strand)
    found = list(_interleaved(*runs[None], in_session))
    for strand in shared:
        within = strand.edge == "start" if strand.edge else strand.in_session
        found += [strand, *_interleaved(*runs[strand.number], within)]
    # Someone whom both added comes in where either first needs them.
    return list({strand.number: strand for strand in found}.values())


def _tucked(order: Sequence[Strand], entries: Mapping[int, Entry]) -> Iterator[Entry]:
    """Last first. A dated entry lies inside the other copy's `time advance` that covers it, as a backdated one would."""
    spans: dict[str, Strand | None] = {}
    for strand in reversed(order):
        entry = entries[strand.number]
        span = spans.get(entry.group)
        if entry.span is not None:
            spans[entry.group] = strand
        elif entry.pin is not None:
            inside = span is not None and (
                entry.inside or (span.theirs != strand.theirs and entry.pin <= span.moment)
            )
            entry = entry if inside == entry.inside else replace(entry, inside=inside)
            spans[entry.group] = span if inside else None
        yield entry


def dated(
    order: Sequence[Strand], entries: Mapping[int, Entry], timeline: Timeline, *, shift: bool
) -> list[Entry]:
    """With `shift`, a date that the other copy's time has passed moves on by whole days, and its copy's later ones too."""
    story, gaps = list(_tucked(order, entries))[::-1], defaultdict[tuple[bool, str], int](int)
    inside: dict[str, list[int]] = defaultdict(list)
    for index, strand in enumerate(order):
        entry, own = story[index], (strand.theirs, story[index].group)
        timeline = timeline.entered(entry.group)
        moved = (gaps[own] and shifted(entry, gaps[own], day_start(strand.moment))) or entry
        if shift and moved.pin is not None and timeline.would_run_backward(moved.pin, moved.span):
            gaps[own] += -((moved.pin - timeline.now) // DAY) * DAY
            moved = shifted(entry, gaps[own], day_start(strand.moment)) or entry
        elif moved.pin is None and timeline.would_run_backward(None, moved.span):
            # The span is too short for what has come to lie inside it, and so follows that.
            timeline.span_start = None
            for earlier in inside[entry.group]:
                story[earlier] = replace(story[earlier], inside=False)
        inside[entry.group] = [*inside[entry.group], *[index] * moved.inside] * (moved.span is None)
        story[index], timeline = moved, after(timeline, moved)
    return story
