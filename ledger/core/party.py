"""A party that splits: each group plays on its own clock, until they meet again."""

from dataclasses import dataclass

from ledger.base.actions import Action
from ledger.base.calendars.spans import long_span
from ledger.base.errors import BadInput
from ledger.base.names import match, unused
from ledger.base.results import present
from ledger.base.wording import listed
from ledger.model.audience import EVERYONE
from ledger.model.commands import Command, Query, Report, Who, argument, option
from ledger.model.due import due_here
from ledger.model.events import TimelineEvent
from ledger.model.state import State
from ledger.model.table import Table
from ledger.model.timeline import MAIN, Timeline


class PartySplit(TimelineEvent, name="core.party-split"):
    public = True

    group: str
    leaving: list[int]

    def move(self, timeline: Timeline, entry: int) -> None:
        timeline.split(self.group, self.leaving, entry)

    def apply(self, state: State) -> None:
        state.by_group[self.group] = state.per_group()
        for stay in state.world.stay(state.timeline.group, state.now):
            state.world.tie(stay._replace(group=self.group, since=state.now))
        super().apply(state)


class PartySwitched(TimelineEvent, name="core.party-switched"):
    public = True

    group: str

    def move(self, timeline: Timeline, entry: int) -> None:
        timeline.in_play = match(self.group, timeline.clocks) or timeline.in_play
        timeline.enter(timeline.in_play)

    def apply(self, state: State) -> None:
        state.enter(self.group)
        super().apply(state)


class PartyJoined(TimelineEvent, name="core.party-joined"):
    public = True

    group: str
    into: str

    def move(self, timeline: Timeline, entry: int) -> None:
        group, into = (match(name, timeline.clocks) or name for name in (self.group, self.into))
        timeline.join(group, into, entry)

    def apply(self, state: State) -> None:
        clocks = state.timeline.clocks
        if {self.group, self.into} <= clocks.keys():
            # A downtime or a battle is as the group that is further on has it.
            state.enter(max(self.into, self.group, key=lambda name: clocks[name].now))
            super().apply(state)
            for name in (self.group, self.into):
                state.by_group.pop(name, None)
            world = state.world
            left = world.stay(self.group, state.now)
            world.end(left, state.entry, state.now)
            for stay in left if not world.stay(self.into, state.now) else ():
                world.tie(stay._replace(group=self.into, since=state.now))
            state.lapse()


def _pcs_of(state: State, group: str) -> list[str]:
    members = (state.characters[who] for who, each in state.timeline.members.items() if each == group)
    return [each.name for each in members if not each.retired]


class SplitParty(Command, name="party split"):
    """Send some player characters off as a group with its own clock. The rest are main.

    If you forgot to, add --before N with the first entry of the time apart.
    """

    example = "party split north Bran Maude"
    title = "{characters} go their own way, as {group}"
    public = True
    reveals_no_sheet = regroups = True
    group: str = argument("A name for those who leave.")
    characters: list[Who] = argument("Who they are.", metavar="NAME")

    def foreseen(self) -> list[TimelineEvent]:
        return [PartySplit(group=self.group, leaving=self.characters)]

    def decide(self, t: Table) -> None:
        state, timeline = t.state, t.state.timeline
        for character in map(state.character, self.characters):
            if character.npc:
                raise BadInput(
                    f"{character.name} is an NPC, whom any group can meet. Name only player characters."
                )
        group, source = unused(timeline.clocks, self.group, "group"), timeline.group
        if not set(_pcs_of(state, source)) - set(map(state.name, self.characters)):
            raise BadInput(f"That would leave nobody in {source}. Leave out those who stay.")
        t.emit(PartySplit(group=group, leaving=list(dict.fromkeys(self.characters))))
        t.say(f"{source} is now {listed(_pcs_of(state, source))}.")
        switch = Action("To play the others", "party switch", {"group": group})
        t.say(f"An entry that names no PC is {timeline.in_play}'s.", switch)


class SwitchParty(Command, name="party switch"):
    """Choose the group in play. An entry that names a player character belongs to that character's group anyway."""

    example = "party switch north"
    title = "The story turns to {group}"
    public = bookkeeping = True
    idle_options = ("in_group",)
    group: str = argument("The group.")

    def foreseen(self) -> list[TimelineEvent]:
        return [PartySwitched(group=self.group)]

    def decide(self, t: Table) -> None:
        t.emit(PartySwitched(group=(group := t.state.timeline.group_called(self.group))))
        t.say(f"{listed(_pcs_of(t.state, group))}, on {t.state.calendar.when(t.state.now)}.")


class JoinParty(Command, name="party join"):
    """Bring two groups together. The earlier clock moves up to the later."""

    example = "party join north --roll"
    title = "{group} rejoins {into}"
    public = True
    regroups = True
    group: str = argument("The group that is given up.")
    into: str = option("The group that it joins.", MAIN, metavar="GROUP")
    roll: bool = option(
        "Make each roll that falls due on the way, as an entry on its own day.", False, exclude=True
    )

    def foreseen(self) -> list[TimelineEvent]:
        return [PartyJoined(group=self.group, into=self.into)]

    def makes_due_rolls(self) -> bool:
        return self.roll

    def catches_up(self, timeline: Timeline) -> tuple[str, int]:
        clocks = timeline.clocks
        earlier, later = sorted(self._groups(timeline), key=lambda name: clocks[name].now)
        return earlier, clocks[later].now

    def _groups(self, timeline: Timeline) -> tuple[str, str]:
        if not timeline.others:
            raise BadInput("The party is together.").offering(Action("Part it", "party split"))
        group, into = timeline.group_called(self.group), timeline.group_called(self.into)
        if group == into:
            raise BadInput(f"{group} cannot join itself. Name the other group, or give it with --into.")
        return group, into

    def decide(self, t: Table) -> None:
        (group, into), (earlier, end) = self._groups(t.state.timeline), self.catches_up(t.state.timeline)
        behind, when = t.state.entered(earlier), t.state.calendar.when
        if behind.now < end:
            t.say(f"{earlier} waits {long_span(end - behind.now)}, from {when(behind.now)}.")
            for due in due_here(behind):
                if due.at is not None and due.at <= end and (due.roll or due.at > behind.now):
                    name = behind.name(due.who) if due.who else ""
                    whose = "" if name in due.text else f"{name}: "
                    (t.warn if due.roll else t.say)(
                        f"{when(due.at)}: {whose}{due.text}{' (secret)' * due.secret}"
                    )
        t.emit(PartyJoined(group=group, into=into))


@dataclass(frozen=True)
class GroupList(Report):
    def data(self) -> object:
        return self.facts["groups"]


class ListParty(Query, name="party list"):
    """List the groups, each with its date and its characters."""

    example = "party list"

    def answer(self, state: State) -> Report:
        timeline, groups, rows = state.timeline, [], [("group", "date", "characters")]
        for name, clock in timeline.clocks.items():
            # How far another group has come is part of what it did.
            known = name == timeline.group or state.viewer in (None, EVERYONE)
            date, time = (
                (state.calendar.date(clock.now), state.calendar.time(clock.now)) if known else (None, None)
            )
            playing, names = name == timeline.group, _pcs_of(state, name)
            if state.screened and not (names or playing):
                continue
            place = next((state.name(stay.b) for stay in state.world.stay(name, clock.now) if known), None)
            group = {"name": name, "date": date, "time": time, "characters": names, "in_play": playing}
            groups.append(group | present(place=place))
            when = state.calendar.when(clock.now) + f", at {place}" * bool(place) if known else "elsewhere"
            rows.append((name + " (in play)" * (playing and bool(timeline.others)), when, listed(names)))
        title = f"The party is in {len(groups)} groups" if len(groups) > 1 else "The party is together"
        return GroupList(title, {"groups": groups}, table=rows)
