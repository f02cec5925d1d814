"""The days to come, as they will be if nobody does anything."""

from collections.abc import Iterator

from ledger.game import DAY, State, day_start
from ledger.games.harn import chances, zodiac
from ledger.games.harn.records import WINDOW_DAYS
from ledger.games.harn.sheet import HarnSheet, HarnTable


def day_of(state: State, moment: int) -> int:
    """Today is 0."""
    return moment // DAY - state.now // DAY


def foresee(state: State, last: int) -> list[State]:
    """A state for each day up to the last. Days that are alike share one."""
    recoveries = {
        sheet.who: max(1, day_of(state, sheet.next_shock_test) + chances.days_of_shock(state, sheet) - 1)
        for sheet in HarnSheet.active(state)
        if sheet.aural_shock
    }
    changes, days = {*_changes(state, last), *recoveries.values()}, [state]
    for day in range(1, last + 1):
        if day not in changes:
            days.append(days[-1])
            continue
        days.append(later := _copy(days[-1]))
        later.pass_time(day_start(state.now, day), None, False)
        for who in (who for who, recovery in recoveries.items() if recovery == day):
            HarnSheet.of(later, who).aural_shock = 0
    return days


def _changes(state: State, last: int) -> Iterator[int]:
    for sheet in HarnSheet.at_all_times(state):
        for each in sheet.lapsing():
            # Another group may have played a later day, which binds the days before it too.
            began = day_of(state, each.origin.at)
            yield from (began, began + 1, began - WINDOW_DAYS + 1) if began > 0 else ()
            if each.until is not None:
                yield day_of(state, each.until - 1) + 1
    positions = [zodiac.position_on(day_start(state.now, day)) for day in range(last + 1)]
    yield from (day for day in range(1, last + 1) if positions[day] != positions[day - 1])


def _copy(state: State) -> State:
    """Of Hârn's part alone, and only as deep as time changes it."""
    characters = {
        who: each.model_copy(
            update={
                field: {
                    game: part.model_copy() for game, part in getattr(each, field).items() if game == "harn"
                }
                for field in ("sheets", "parked")
            }
        )
        for who, each in state.characters.items()
        if "harn" in each.sheets
    }
    parts = {"games": {"harn": HarnTable.of(state).model_copy()}, "parked": {}, "characters": characters}
    return state.model_copy(update={**parts, "timeline": state.timeline.model_copy()})
