"""The clocks, the groups and the sessions. Every date and session number that the ledger gives is read off this."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.base.actions import Action
from ledger.base.errors import Refused
from ledger.base.names import find
from ledger.model.records import Record

MAIN = "main"

# Earlier than any date that can be typed, so that `init` may start the clock anywhere.
_DAWN_OF_TIME = -(2**60)


class GroupClock(NamedTuple):
    """A group that waits while another plays."""

    now: int
    span_start: int | None
    chapter: int
    unheard: tuple[int, ...]


class Timeline(Record):
    """Where the story stands. Entries are folded in the order played, and no group's clock runs backward.

    Its dicts are replaced and never changed, so a shallow copy is a true one.
    """

    now: int = _DAWN_OF_TIME
    span_start: int | None = None  # where the coming `time advance` starts, once an entry is inside it
    session: int = 0  # the latest to have started
    in_session: bool = False
    absent: tuple[int, ...] = ()  # those whose players were away when this session started
    group: str = MAIN  # whose clock `now` is: that of the latest entry
    in_play: str = MAIN  # whose an entry is that names no PC
    others: dict[str, GroupClock] = {}
    members: dict[int, str] = {}  # each PC's group
    last_members: dict[str, int] = {}  # one of each group that has joined another
    took_part: tuple[str, ...] = ()  # the groups that have had entries in this session
    parted: tuple[tuple[str, str], ...] = ()  # each group that split off in this session, and from which
    # A chapter is what one group does between two splits or joins. It is 0 while the party is whole.
    chapter: int = 0
    unheard: tuple[int, ...] = ()  # the chapters of which this group knows nothing

    def asked(self, pin: int | None, span: int | None) -> int:
        """The moment that an entry asks for, which is before `now` if it would turn time back."""
        if span is None:
            return self.now if pin is None else pin
        start = pin if pin is not None else self.span_start
        return (self.now if start is None else start) + span

    def would_run_backward(self, pin: int | None, span: int | None) -> bool:
        # A pinned `time advance` may start before the entries inside it, but not before any other.
        reached = self.now if span is None or self.span_start is None else self.span_start
        return self.asked(pin, span) < self.now or (pin is not None and pin < reached)

    def move(self, pin: int | None, span: int | None, inside: bool) -> None:
        moment = self.asked(pin, span)
        if not inside:
            self.span_start = None if pin is not None or span is not None else self.span_start
        elif self.span_start is None:
            self.span_start = self.now
        self.now = max(self.now, moment)

    def start_session(self) -> None:
        self.session += 1
        self.in_session, self.in_play, self.took_part = True, self.group, (self.group,)
        self.parted = self.absent = ()

    def end_session(self) -> None:
        self.in_session, self.absent = False, ()

    @property
    def under_way(self) -> int | None:
        """The session that is being played."""
        return self.session if self.in_session else None

    def session_of_entry(self, was_under_way: int | None) -> int | None:
        """The session of the entry just applied. One that ends a session belongs to it."""
        return self.session if self.in_session else was_under_way

    @property
    def clocks(self) -> dict[str, GroupClock]:
        """Every group's, `main` first."""
        clocks = self.others | {self.group: GroupClock(self.now, self.span_start, self.chapter, self.unheard)}
        return {name: clocks[name] for name in sorted(clocks, key=lambda name: (name != MAIN, name))}

    @property
    def earliest(self) -> int:
        return min(self.now, *(each.now for each in self.others.values())) if self.others else self.now

    @property
    def latest(self) -> int:
        return max(self.now, *(each.now for each in self.others.values())) if self.others else self.now

    def now_of(self, group: str) -> int:
        return self.others[group].now if group in self.others else self.now

    def clock_of(self, who: int | None) -> int:
        """A PC's own, which never runs backward whichever groups they pass through."""
        return self.now_of(self.members[who]) if who in self.members else self.earliest

    def group_called(self, name: str) -> str:
        return find(
            {each: each for each in self.clocks}, name, "group", Action("See the groups", "party list")
        )

    def member_of(self, group: str) -> int | None:
        """A PC by whom a group can be followed through the story."""
        return next(
            (who for who, each in self.members.items() if each == group), self.last_members.get(group)
        )

    def group_of(self, cast: Iterable[int]) -> str | None:
        """That of the PCs whom an entry names."""
        groups = list(dict.fromkeys(self.members[who] for who in cast if who in self.members))
        if len(groups) > 1:
            raise Refused(
                f"This names characters of both {groups[0]} and {groups[1]}, who are apart. "
                "Record it for each group by itself.",
                "core.two-groups",
            ).offering(
                Action("Or first bring them together", "party join", {"group": groups[1], "into": groups[0]})
            )
        return groups[0] if groups else None

    def began_session_with(self, group: str) -> list[str]:
        """It, and the groups that have left it since the session began."""
        groups = [group]
        for left, source in self.parted:
            if source in groups and left in self.others:
                groups.append(left)
        return groups

    def enter(self, group: str) -> None:
        if group in self.others:
            self._take(self.clocks, group)

    def entered(self, group: str) -> "Timeline":
        """As `enter`, on a copy."""
        (timeline := self.model_copy()).enter(group)
        return timeline

    def _take(self, clocks: dict[str, GroupClock], group: str) -> None:
        self.group, self.others = group, {name: each for name, each in clocks.items() if name != group}
        self.now, self.span_start, self.chapter, self.unheard = clocks[group]

    def split(self, group: str, leaving: Iterable[int], entry: int) -> None:
        """They leave the group of this entry."""
        clocks = {
            name: each._replace(unheard=(*each.unheard, entry, -entry)) for name, each in self.others.items()
        }
        clocks[self.group] = GroupClock(self.now, self.span_start, -entry, (*self.unheard, entry))
        clocks[group] = GroupClock(self.now, None, entry, (*self.unheard, -entry))
        self.members = self.members | {who: group for who in leaving if who in self.members}
        self.parted += ((group, self.group),) * self.in_session
        self._take(clocks, self.group)

    def join(self, group: str, into: str, entry: int) -> None:
        """The earlier clock moves up to the later, and each tells the other all that it knows."""
        clocks = self.clocks
        if group == into or not {group, into} <= clocks.keys():
            return
        one, other = clocks.pop(group), clocks.pop(into)
        unheard = tuple(chapter for chapter in one.unheard if chapter in other.unheard)
        clocks = {name: each._replace(unheard=(*each.unheard, entry)) for name, each in clocks.items()}
        clocks[into] = GroupClock(max(one.now, other.now), None, entry if clocks else 0, unheard)
        if (last := self.member_of(group)) is not None:
            self.last_members = self.last_members | {group: last}
        self.members = {who: into if each == group else each for who, each in self.members.items()}
        self.in_play = into if self.in_play == group else self.in_play
        self.took_part = tuple(dict.fromkeys(into if each == group else each for each in self.took_part))
        self._take(clocks, into)
