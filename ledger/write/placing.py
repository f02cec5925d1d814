"""Where a request puts its entry: at the end of the story, or somewhere before it."""

from collections.abc import Iterator

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.calendars import DAY, day_start
from ledger.base.calendars.dates import Stated
from ledger.base.errors import BadInput, Overrulable
from ledger.core.corrections import Revising
from ledger.model.state import State
from ledger.store.index.history import History
from ledger.story.decide import FAR_AHEAD
from ledger.story.placing import Place, Stretch
from ledger.write.requests import Patch, Request


def by_own_clock(request: Request, state: State) -> State:
    if not state.timeline.others:
        return state
    return state.by_clock_of(request.whose(request.told).pc(state.timeline))


def is_correction(request: Request, state: State) -> bool:
    if request.command.starts_campaign:
        return False
    if isinstance(request.command, Revising) or request.before is not None:
        return True
    state = by_own_clock(request, state)
    past = request.on is not None and request.on.last < state.now
    if past and request.command.pins_date and request.session is None:
        raise BadInput(
            f"It is already {state.calendar.when(state.now)}, and time only runs forward."
        ).offering(
            Action("Mend the entry that set a wrong date", "amend", {"on": "DATE"}),
            Action("Or play another group's earlier days", "party split"),
        )
    return past or request.session not in (None, state.timeline.under_way)


def overruled_leap(request: Request, state: State) -> dict[str, str]:
    if request.on is None or request.told.pins_date:
        return {}
    days = request.on.moment // DAY - by_own_clock(request, state).now // DAY
    if days <= limits.DAYS_AHEAD:
        return {}
    date = state.calendar.date(request.on.moment)
    message = f"{date} is {days:,} days ahead, which looks like a slip."
    if request.remarks.force is None:
        raise Overrulable(message, FAR_AHEAD).offering(
            Action("If it is right, first set the clock", "time set", {"date": date})
        )
    return {FAR_AHEAD: message}


def first_block_touched(request: Request, subject: int | None, history: History, placed: set[int]) -> int:
    """How much of the story a correction needs. The entries that are `placed` by the same one are at hand already."""

    def blocks() -> Iterator[int]:
        yield len(history.blocks) - 1
        for number in {subject, request.before} - placed:
            if number is not None:
                if absence := history.order.absence(number):
                    raise BadInput(absence)
                yield history.block_of_row(history.order.row_of(number))
        if (on := request.on) and request.before is None:
            yield history.first_block(lambda block: block.latest >= day_start(on.moment))
        if (session := request.session) is not None:
            yield history.first_block(lambda block: block.session >= session)

    return history.block_before_span(min(blocks()))


def amended_place(stretch: Stretch, index: int, request: Patch) -> Place:
    """An amended entry moves only if it has to."""
    old, on, reading = stretch.entries[index], request.on, stretch.readings[index]
    if old.number == 1:
        if request.before is not None or request.session is not None:
            raise BadInput("#1 starts the campaign and cannot be moved.")
        return Place(0, on.moment if on else old.pin, False, old.group)
    if request.before == old.number:
        raise BadInput(f"#{old.number} cannot go before itself.")
    command = request.replacement or old.command
    whose = request.whose(command)
    if whose.group is None and reading.others and not set(whose.cast) & reading.members.keys():
        whose = whose._replace(group=old.group)
    if not request.is_placed:
        group = whose.group_at(reading)
        return Place(index, old.pin, old.inside and group == old.group, group)
    without, pc = stretch.spliced(index, index + 1, ()), whose.pc(reading)
    if on is None or request.before is not None or request.session is not None:
        place = without.place(on, request.before, request.session, whose)
        if on is not None or old.pin is None:
            return place
        # A pinned entry keeps its date if the new place allows it.
        following = old.pin if place.index == len(without.entries) else without.clock(place.index + 1, pc)
        fits = without.clock(place.index, pc) <= old.pin <= following
        return without.at(place.index, Stated(old.pin, True), whose, pc) if fits else place
    later = (
        each.pin for each in stretch.entries[index + 1 :] if each.pin is not None and each.group == old.group
    )
    carries, clock = request.shift or command.moves_time(), without.clock(index, pc)
    outruns = on.moment > next(later, on.moment)
    if old.inside:
        outruns |= not without.at(index, Stated(max(on.moment, clock), True), whose, pc).inside
    if on.last >= clock and (carries or not outruns):
        place = without.at(index, on, whose, pc)
        # An entry that set the clock goes on setting it: the advance after it still counts from it.
        return place._replace(inside=place.inside and (old.inside or (old.pin is None and not carries)))
    return without.place(on, None, None, whose)
