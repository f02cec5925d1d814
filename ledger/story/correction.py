"""Backdating, voiding and amending: one edit to the story, with all its consequences."""

from collections.abc import Callable
from dataclasses import dataclass

from ledger.errors import Refused
from ledger.kernel.command import Typed
from ledger.kernel.state import State
from ledger.story.entry import Entry, Json, present
from ledger.story.placing import Outline, Place, clock_readings
from ledger.story.recheck import Difference, Recheck
from ledger.story.replay import replay
from ledger.story.request import Mode
from ledger.syntax.params import values_of


@dataclass
class Edit:
    """Take out the entry at one index, put in a new one, or both."""

    remove: int | None = None
    place: Place | None = None  # its index counts without the removed entry
    span: int | None = None  # of the new entry
    decide: Callable[[State], Entry] | None = None
    decided: bool = True  # False where the new entry keeps the old one's results
    accepts: bool = False  # the GM accepts those results, whatever the rules now make of them


@dataclass
class Correction:
    entry: Entry | None  # the new or amended entry
    revision: Json
    state: State
    differences: list[Difference]
    could_shift: bool  # the clock moved and pinned dates follow
    unshifted: list[int]  # after --shift, the later entries whose commands hold dates of their own


def correct(outline: Outline, edit: Edit, mode: Mode | None, *, shift: bool, may_roll: bool) -> Correction:
    old = list(outline.entries)
    story = list(old)
    removed = None if edit.remove is None else story.pop(edit.remove)
    if edit.place:
        pending = Entry(0, "", "", "", "", present(span=edit.span)).pinned(edit.place.pin, edit.place.inside)
        story.insert(edit.place.index, pending)
    touched = [index for index in (edit.remove, edit.place and edit.place.index) if index is not None]
    moved = len(set(touched)) == 2
    if removed and removed.span is not None and (moved or edit.span is None):
        _release_span(story, touched[0] + (touched[-1] < touched[0]))
    could_shift = not moved and _shift(outline, story, edit, shift)
    _refuse_backward(outline, story, could_shift)

    first = next(
        (index for index, entry in enumerate(story) if index >= len(old) or entry is not old[index]),
        len(story),
    )
    was_at = {entry.number: moment for entry, moment in zip(old, outline.moments, strict=True)}
    check = Recheck(replay(old[:first]), old[first:], was_at, old[:first], mode == "keep", may_roll)
    entry, rest = None, story[first:]
    if edit.place and edit.decide:
        check.walk(story[first : edit.place.index])
        check.insert(entry := edit.decide(check.desk.state))
        rest = story[edit.place.index + 1 :]
    check.walk(rest)

    as_played = {each.number: each for each in old}
    versions = {each.number: each for each in story if each.number and each is not as_played[each.number]}
    versions |= check.replacements
    revision: Json = {}
    if removed and entry:
        versions[entry.number] = entry
        check.mended += [entry.number] * edit.decided
    elif removed:
        revision["void"] = removed.number
    if entry and edit.place and (moved or not removed):
        following = story[edit.place.index + 1 : edit.place.index + 2]
        revision |= present(place=entry.number, before=following[0].number if following else None)
    revision |= present(
        replace=[each.stored() for each in versions.values()],
        accepted=[
            each.entry.number for each in check.differences if each.standing not in ("moved", "recomputed")
        ]
        + ([removed.number] if removed and edit.accepts else []),
        mended=check.mended,
    )
    unshifted = [each.number for each in rest if values_of(each.command, Typed.WHEN)] if shift else []
    return Correction(
        entry, revision, check.desk.state, check.differences, could_shift and not shift, unshifted
    )


def _release_span(story: list[Entry], index: int) -> None:
    """Entries that were inside a `time advance` that is gone now move the clock themselves."""
    for earlier in range(index - 1, 0, -1):
        entry = story[earlier]
        if entry.inside and entry.number:
            story[earlier] = entry.pinned(entry.pin, False)
        elif entry.number and (entry.pin is not None or entry.span is not None):
            break


def _shift(outline: Outline, story: list[Entry], edit: Edit, shift: bool) -> bool:
    """Whether there are pinned dates that `--shift` moves. If it is given, they are moved."""
    if edit.place and edit.place.inside:
        return False
    # The last entry that the edit leaves behind it, in the new story and in the old.
    new_last = edit.place.index if edit.place else (edit.remove or 0) - 1
    old_last = new_last - 1 if edit.remove is None else edit.remove
    *_, (clock, _) = clock_readings(story[: new_last + 1])
    gap = clock - outline.moments[old_last]
    pinned = [index for index in range(new_last + 1, len(story)) if story[index].pin is not None]
    if shift and gap:
        for index in pinned:
            story[index] = story[index].pinned((story[index].pin or 0) + gap, story[index].inside)
    return bool(gap and pinned)


def _refuse_backward(outline: Outline, story: list[Entry], could_shift: bool) -> None:
    for entry, (clock, backward) in zip(story, clock_readings(story), strict=True):
        if backward:
            which = f"#{entry.number}" if entry.number else "the entry"
            dated = "would end" if entry.pin is None else f"is pinned to {outline.calendar.when(entry.pin)},"
            remedy = (
                "Add --shift to move later pinned dates along." if could_shift else "Amend those dates first."
            )
            raise Refused(
                f"Time would run backward: {which} {dated} before the {outline.calendar.when(clock)} "
                f"that the story has reached by then. {remedy}",
                "core.time-backward",
            )
