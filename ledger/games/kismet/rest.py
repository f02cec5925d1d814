"""Sleeping off Exhaustion, a stage for each full 8 hours."""

from collections.abc import Iterator

from ledger.game import (
    DAY,
    HOUR,
    Action,
    BadInput,
    Command,
    Due,
    Event,
    Span,
    State,
    Table,
    Who,
    argument,
    lists_due,
    long_span,
    option,
    short_span,
)
from ledger.games.kismet.creatures import living
from ledger.games.kismet.exhaustion import recover
from ledger.games.kismet.sheet import KismetSheet

FULL_SLEEP = 8 * HOUR


class Slept(Event, name="kismet.slept"):
    who: int
    seconds: int

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        sheet.resists, sheet.sleep_due = 0, state.now + self.seconds + DAY
        sheet.rest_from = sheet.rest_until = state.now + self.seconds


class RestLeft(Event, name="kismet.rest-left"):
    """So much of the end of a rest has yet to be counted."""

    who: int
    seconds: int

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        sheet.rest_from = sheet.rest_until - self.seconds


def _next_sleep(sheet: KismetSheet) -> int | None:
    """When the rest under way next takes a stage off. Sleep with no stage to remove is not saved up."""
    if sheet.rest_from is None or not sheet.exhaustion or sheet.must_trust_fate:
        return None
    wasted = max(0, (sheet.tired_since - sheet.rest_from) // FULL_SLEEP)
    end = sheet.rest_from + (wasted + 1) * FULL_SLEEP
    return end if end <= sheet.rest_until else None


class Rest(Command, name="kismet rest"):
    """Sleep off a stage of Exhaustion for each full 8 hours.

    It also resets the DL to resist Exhaustion. Record it as the rest begins, then move the clock with
    `time advance --roll`, which counts the sleep that follows each Infection Roll.
    """

    example = "kismet rest Azag Giles"
    title = "Rest[ for {characters}]"

    characters: list[Who] = argument("Those who rest; the party if none is named.", [])
    span: Span = option("How long; 8 hours unless given.", FULL_SLEEP, flag="for", gt=0)

    def decide(self, t: Table) -> None:
        enough = self.span >= FULL_SLEEP
        t.say(
            f"It takes {long_span(self.span)}{'' if enough else ', too short to remove Exhaustion'}.",
            Action("Move the clock", "time advance", {"span": short_span(self.span), "roll": True}),
        )
        for sheet in KismetSheet.named_or_party(t.state, self.characters):
            if sheet.dead and not self.characters:
                continue
            name = t.state.name(living(t, sheet.who).who)
            if sheet.must_trust_fate:
                fate = Action("Record how it went", "kismet fate", {"who": name})
                t.refuse("kismet.fate-owed", f"{name} must first Trust Fate.", fate)
            if enough:
                self._sleep(t, sheet, name)

    def _sleep(self, t: Table, sheet: KismetSheet, name: str) -> None:
        now = t.state.now
        if sheet.rest_from is not None and now < sheet.rest_from:
            t.refuse(
                "kismet.still-resting",
                f"{name}'s last rest runs until {t.state.calendar.when(sheet.rest_from)}.",
                Action("Move the clock", "time advance", {"span": short_span(sheet.rest_from - now)}),
            )
        # Only the sleep before the next Infection Roll is sure. The rest is counted as it comes.
        sure = min([self.span, *(each.next_roll - now for each in sheet.diseases.values())])
        sleeps = max(1, min(sure // FULL_SLEEP, sheet.exhaustion))
        t.emit(Slept(who=sheet.who, seconds=self.span))
        recover(t, sheet, sleeps)
        if sure < self.span and (left := self.span - sleeps * FULL_SLEEP) >= FULL_SLEEP:
            t.emit(RestLeft(who=sheet.who, seconds=left))
            t.say(
                f"{name} has an Infection Roll before the rest ends, so later sleep is counted as it comes."
            )


class Sleep(Command, name="kismet sleep"):
    """Count the next 8 hours of a long rest. `time advance --roll` does this for you."""

    example = "kismet sleep Azag"
    title = "{who} sleeps on"

    who: Who = argument("The one who rests.")

    def decide(self, t: Table) -> None:
        sheet, name = living(t, self.who), t.state.name(self.who)
        if (end := _next_sleep(sheet)) is None:
            raise BadInput(f"{name} has no rest under way with a stage to remove.").offering(
                Action("Begin one", "kismet rest", {"characters": [name]})
            )
        if end > t.state.now:
            t.refuse("kismet.still-resting", f"{name}'s 8 hours end on {t.state.calendar.when(end)}.")
        t.emit(RestLeft(who=self.who, seconds=sheet.rest_until - end))
        recover(t, sheet, 1)


@lists_due
def long_rests(state: State) -> Iterator[Due]:
    for sheet in KismetSheet.living(state):
        if (end := _next_sleep(sheet)) is not None:
            yield Due(end, "Rest removes a stage of Exhaustion", sheet.who, Sleep(who=sheet.who))
