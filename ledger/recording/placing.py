"""Where a request puts its entry: at the end of the story, or somewhere before it."""

from collections.abc import Iterator

from ledger.base import limits
from ledger.base.errors import BadInput, Overrulable
from ledger.calendars import DAY, day_start
from ledger.calendars.dates import Stated
from ledger.core.corrections import Revising
from ledger.index.history import History
from ledger.model.state import State
from ledger.recording.requests import Request
from ledger.story.decide import FAR_AHEAD
from ledger.story.placing import Place, Stretch


def is_correction(request: Request, state: State) -> bool:
    if request.command.starts_campaign:
        return False
    if isinstance(request.command, Revising) or request.before is not None:
        return True
    past = request.on is not None and request.on.last < state.now
    if past and request.command.pins_date and request.session is None:
        raise BadInput(
            f"It is already {state.calendar.when(state.now)}, and time only runs forward. "
            "To mend a wrong date, amend the entry that set it: amend N --on DATE"
        )
    return past or request.session not in (None, state.timeline.under_way)


def overruled_leap(request: Request, state: State) -> dict[str, str]:
    if request.on is None or (request.replacement or request.command).pins_date:
        return {}
    days = request.on.moment // DAY - state.now // DAY
    if days <= limits.DAYS_AHEAD:
        return {}
    date = state.calendar.date(request.on.moment)
    message = f"{date} is {days:,} days ahead, which looks like a slip. If it is right, use time set first."
    if request.force is None:
        raise Overrulable(message, FAR_AHEAD)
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
            yield history.first_block(lambda block: block.moment >= day_start(on.moment))
        if (session := request.session) is not None:
            yield history.first_block(lambda block: block.session >= session)

    index = min(blocks())
    # The entries inside a `time advance` move with it.
    while index and history.blocks[index - 1].in_span:
        index -= 1
    return index


def amended_place(stretch: Stretch, index: int, request: Request) -> Place:
    """An amended entry moves only if it has to."""
    old, on = stretch.entries[index], request.on
    if old.number == 1:
        if request.before is not None or request.session is not None:
            raise BadInput("#1 starts the campaign and cannot be moved.")
        return Place(0, on.moment if on else old.pin, False)
    if request.before == old.number:
        raise BadInput(f"#{old.number} cannot go before itself.")
    if not request.is_placed:
        return Place(index, old.pin, old.inside)
    without = stretch.spliced(index, index + 1, ())
    if on is None or request.before is not None or request.session is not None:
        place = without.place(on, request.before, request.session)
        # A pinned entry keeps its date if the new place allows it.
        if on is not None or old.pin is None:
            return place
        following = old.pin if place.index == len(without.entries) else without.clock(place.index + 1)
        fits = without.clock(place.index) <= old.pin <= following
        return without.at(place.index, Stated(old.pin, True)) if fits else place
    next_pin = next((each.pin for each in stretch.entries[index + 1 :] if each.pin is not None), None)
    carries = request.shift or (request.replacement or old.command).moves_time()
    outruns = next_pin is not None and on.moment > next_pin
    if old.inside:
        outruns |= not without.at(index, Stated(max(on.moment, without.clock(index)), True)).inside
    if on.last >= without.clock(index) and (carries or not outruns):
        place = without.at(index, on)
        # An entry that set the clock goes on setting it: the advance after it still counts from it.
        return place._replace(inside=place.inside and (old.inside or (old.pin is None and not carries)))
    return without.place(on, None, None)
