"""Moving the clock, and asking the calendar. An entry's place in time is in its heading, not in an event."""

from ledger.base import limits
from ledger.base.calendars import DAY
from ledger.base.wording import counted
from ledger.model import registry
from ledger.model.commands import Command, Query, Report, Span, Text, When, argument, option
from ledger.model.state import State
from ledger.model.table import Table

_ROLL = "Make each roll that falls due, as an entry on its own day."


def _let_games_see(t: Table) -> None:
    for hook in registry.hooks(t.state.games, "time passes"):
        hook(t, t.state.active())


class AdvanceTime(Command, name="time advance"):
    """Move the clock forward by a span.

    The entry is dated at the span's end. With --on, the span starts on that date.
    """

    example = "time advance 3d --roll"
    title = "Time passes: {span}"
    public = bookkeeping = True
    span: Span = argument('How long: 30d, "2 hours", 1d6h, "1 month".')
    roll: bool = option(_ROLL, False, exclude=True)

    def makes_due_rolls(self) -> bool:
        return self.roll

    def time_taken(self) -> int:
        return self.span

    def decide(self, t: Table) -> None:
        _let_games_see(t)


class SetTime(Command, name="time set"):
    """Move the clock forward to a date."""

    example = 'time set "10 Kelen 720 14:30"'
    title = "The clock is set"
    public = bookkeeping = True
    pins_date = looks_ahead = True
    date: Text | None = argument("The in-world date, with or without a time.", None)
    roll: bool = option(_ROLL, False, exclude=True)

    def makes_due_rolls(self) -> bool:
        return self.roll

    def decide(self, t: Table) -> None:
        _let_games_see(t)


class ShowTime(Query, name="time show"):
    """Show the date, with the season, the moon and what the games read in the sky."""

    example = "time show"

    def answer(self, state: State) -> Report:
        calendar, now = state.calendar, state.now
        sky: dict[str, object] = {
            "weekday": calendar.weekday(now),
            "season": calendar.season(now),
            "moon": calendar.moon(now),
        }
        if state.viewer is None and (holidays := calendar.holidays_on(now)):
            sky["holiday"] = ", ".join(holidays)
        for game in map(registry.game, state.games):
            sky |= game.sky(state) if game.sky else {}
        lines = [f"{key.capitalize()}: {value}" for key, value in sky.items() if value is not None]
        data = {"date": calendar.date(now), "time": calendar.time(now), "calendar": calendar.name, **sky}
        return Report(f"{calendar.date(now)}, {calendar.time(now)}", data, lines)


class AddDays(Query, name="time add"):
    """Work out the date so many days after another, or before it."""

    example = 'time add "10 Kelen 720" --days 30'
    date: When = argument("The date to count from.")
    days: int = option("How many days; negative counts back.", ge=-limits.SPAN_DAYS, le=limits.SPAN_DAYS)

    def answer(self, state: State) -> Report:
        date = state.calendar.date(self.date + self.days * DAY)
        return Report(date, {"date": date})


class DaysBetween(Query, name="time between"):
    """Count the days from one date to another."""

    example = 'time between "10 Kelen 720" "1 Nuzyael 721"'
    start: When = argument("The first date.")
    end: When = argument("The second date.")

    def answer(self, state: State) -> Report:
        days = self.end // DAY - self.start // DAY
        return Report(counted(days, "day"), {"days": days})
