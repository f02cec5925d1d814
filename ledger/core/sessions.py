"""Sessions and scenes, at whose edges each game does its own upkeep."""

from ledger.base.actions import Action
from ledger.base.calendars import HOUR
from ledger.base.errors import BadInput
from ledger.model import registry
from ledger.model.commands import ANY_LABEL, Command, RealDay, Who, option
from ledger.model.events import Event, TimelineEvent
from ledger.model.sheets import running
from ledger.model.state import Character, State
from ledger.model.table import Table
from ledger.model.timeline import Timeline

_GAMES_DICE = {ANY_LABEL: "any that a game's upkeep calls for"}


class SessionStarted(TimelineEvent, name="core.session-started"):
    public = True

    def move(self, timeline: Timeline, entry: int) -> None:
        timeline.start_session()


class SessionEnded(TimelineEvent, name="core.session-ended"):
    public = True

    def move(self, timeline: Timeline, entry: int) -> None:
        timeline.end_session()


class AbsenceNoted(Event, name="core.absence-noted"):
    absent: list[int]

    def apply(self, state: State) -> None:
        state.timeline.absent = tuple(self.absent)


class GroupEntered(Event, name="core.group-entered"):
    """The entry's next events are another group's."""

    group: str

    def apply(self, state: State) -> None:
        state.enter(self.group)


def _present(state: State) -> list[Character]:
    return [each for each in state.active() if each.id not in state.timeline.absent]


def _observe(t: Table, *occasions: str, present: list[Character] | None = None) -> None:
    present = _present(t.state) if present is None else present
    for occasion in occasions:
        for hook in registry.hooks(t.state.games, occasion):
            hook(t, present)


def _point_out_brief_effects(t: Table) -> None:
    """Only the GM moves the clock, so an effect that lasts minutes easily outlives its scene."""
    for character, effect in running(t.state):
        has_left = character and character.retired
        if effect.until is not None and effect.until - effect.origin.at <= HOUR and not has_left:
            whose = f"{character.name}: " if character else ""
            end = t.state.calendar.when(effect.until)
            t.warn(
                f"{whose}{effect.describe(t.state)} still runs, until {end}.",
                Action("If it is over", "time advance"),
            )


class _SessionEdge(Command):
    public = crosses_groups = bookkeeping = True
    caption_field = "caption"
    caption: str | None = option("What the session is called.", None, flag="title", metavar="TEXT")
    absent: list[Who] = option("A character whose player is away, and who makes no rolls for it.", [])
    secret_title: bool = option("Keep its title from the players.", False)
    upkeep: bool = option(
        "The games' rolls and resets. Leave them out of a session played without the ledger.", True
    )


class StartSession(_SessionEdge, name="session start"):
    """Start the next session of play."""

    example = 'session start --title "The Drowned Bell" --absent Vessa --played 2026-01-10'
    title = "Session {session} starts[ (played {played})]"
    session_edge = "start"
    played_field = "played"
    dice = _GAMES_DICE
    played: RealDay | None = option("The real date on which it is played.", None)

    def foreseen(self) -> list[TimelineEvent]:
        return [SessionStarted()]

    def decide(self, t: Table) -> None:
        if t.state.in_session:
            raise BadInput(f"Session {t.state.session} has not ended.").offering(
                Action("End it", "session end"),
                Action("Or end it before entry N", "session end", {"before": "N"}),
            )
        t.emit(SessionStarted())
        if self.absent:
            t.emit(AbsenceNoted(absent=self.absent))
        if t.state.timeline.others:
            t.say(f"It is played by {t.state.timeline.group}.")
        if self.upkeep:
            _observe(t, "session start", "session start once", "scene start", "scene start once")


class EndSession(_SessionEdge, name="session end"):
    """End the scene and the session, and make the rolls that are due at its end.

    If the party is split, they are made for the group in play and for any that left it during the session.
    """

    example = "session end --dice Bran=6 --absent Vessa"
    title = "Session {session} ends"
    session_edge = "end"
    dice = {"NAME": "a character's end-of-session dice", **_GAMES_DICE}
    results = {"NAME": "the points that a character gained"}
    also: list[str] = option("Another group that played in it, and makes its rolls too.", [], metavar="GROUP")

    def foreseen(self) -> list[TimelineEvent]:
        return [SessionEnded()]

    def decide(self, t: Table) -> None:
        if not t.state.in_session:
            raise BadInput("No session is under way.").offering(
                Action("Start one", "session start"),
                Action("Or start it before entry N", "session start", {"before": "N"}),
            )
        if self.upkeep:
            self._keep_up(t)
        t.emit(SessionEnded())

    def _keep_up(self, t: Table) -> None:
        timeline = t.state.timeline
        own = timeline.group
        everyone: dict[int, Character] = {}
        groups = dict.fromkeys([*map(timeline.group_called, self.also), *timeline.began_session_with(own)])
        for group in (*(each for each in groups if each != own), own):
            if group != timeline.group:
                t.emit(GroupEntered(group=group))
            present = {each.id: each for each in _present(t.state) if each.id not in self.absent}
            _observe(t, "scene end", "session end", present=list(present.values()))
            _point_out_brief_effects(t)
            everyone |= present
        _observe(t, "scene end once", "session end once", present=list(everyone.values()))
        for group in timeline.took_part:
            if group not in groups:
                t.warn(
                    f"{group} played in this session too, and made no rolls. To include them: --also {group}"
                )


class EndScene(Command, name="scene end"):
    """End the scene, and start the next."""

    example = "scene end"
    title = "The scene ends"
    bookkeeping = True
    dice = _GAMES_DICE

    def decide(self, t: Table) -> None:
        _observe(t, "scene end", "scene end once", "scene start", "scene start once")
        _point_out_brief_effects(t)
