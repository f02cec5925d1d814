"""How any two subjects stand to each other, and where the party is."""

from collections.abc import Iterable

from ledger.base.actions import Action
from ledger.base.errors import BadInput, Missing
from ledger.base.names import fold, match, quoted
from ledger.base.wording import article, listed
from ledger.model.commands import Command, Place, Subject, When, argument, option
from ledger.model.events import Event
from ledger.model.state import State
from ledger.model.subjects import kind_of
from ledger.model.table import Table
from ledger.model.world import HELD, IN, ITEM, MEMBER, PARTY, PLACE, Tie


class _OnTie(Event):
    on_sheets = False

    a: int
    verb: str
    b: int


class Tied(_OnTie, name="core.tied"):
    since: int | None = None
    until: int | None = None

    def apply(self, state: State) -> None:
        world, since = state.world, state.now if self.since is None else self.since
        group = state.timeline.group if self.a == PARTY and self.verb == IN else ""
        tie = Tie(self.a, self.verb, self.b, state.entry, since, self.until, group=group)
        if tie.holds(state.now):  # nothing is in two places
            earlier = world.current(state.now, self.verb, a=self.a, b=None if self.verb == IN else self.b)
            world.end((each for each in earlier if each.group == group), state.entry, since)
        world.tie(tie)


class Untied(_OnTie, name="core.untied"):
    def apply(self, state: State) -> None:
        state.world.end(_between(state, self.a, self.b, self.verb), state.entry, state.now)


def _between(state: State, a: int, b: int, verb: str | None) -> list[Tie]:
    return [
        tie
        for tie in state.world.around(a)
        if (tie.a, tie.b) == (a, b)
        and tie.holds(state.now)
        and tie.group in ("", state.timeline.group)
        and (fold(tie.verb) == fold(verb) if verb else tie.verb != HELD)
    ]


def make_tie(t: Table, a: int, verb: str, b: int, since: int | None = None, until: int | None = None) -> None:
    state, name = t.state, t.state.name
    if a == b:
        raise BadInput(f"{name(a)} cannot be tied to itself. Name two different things.")
    if verb == HELD or (verb == IN and kind_of(a, state) == ITEM):
        giving = Action("Hand it over", "item give", {"item": name(a), "holder": name(b)})
        raise BadInput(f"{name(a)} is wherever its holder is.").offering(giving)
    if verb == IN and kind_of(b, state) != PLACE:
        joining = Action("To make a member", "tie", {"a": name(a), "b": name(b), "verb": MEMBER})
        raise BadInput(f"{name(b)} is {article(kind_of(b, state))}, not a place.").offering(joining)
    if until is None or until > state.now:
        if verb == IN and a in (chain := state.world.within(b, state.now)):
            circle = ", which is in ".join(map(name, chain[1 : chain.index(a) + 1]))
            raise BadInput(f"That would make a circle of places: {name(b)} is in {circle}.")
        for tie in _between(state, a, b, verb):
            error = BadInput(f"That is so already, since #{tie.entry}: {name(a)}, {tie.verb} {name(b)}.")
            secret = not state.knowledge.knows_of(0, tie.entry)
            raise error.offering(*[Action("Let the players know", "reveal", {"entry": tie.entry})] * secret)
    t.emit(Tied(a=a, verb=verb, b=b, since=since, until=until))


class _Tying(Command):
    reveals_no_sheet = of_the_world = crosses_groups = True

    a: Subject = argument("Who or what is tied.")
    b: Subject = argument("To whom, or to what.")


class MakeTie(_Tying, name="tie"):
    """Say how one character, place, faction or thing stands to another.

    It reads as a sentence. The ledger understands "in" and "member of", and keeps any other words as they are.
    """

    example = 'tie Bran "The Red Hand" --as "member of"'
    title = "{a} {stands} {b}[, since {since}][, until {until}]"

    verb: str = option('How: "member of", "in", "owes", "sister of".', flag="as", metavar="WORDS")
    since: When | None = option(
        "When it began, if that was before today. It may be before the campaign.", None
    )
    until: When | None = option("When it ended, or will end.", None)

    @property
    def stands(self) -> str:
        """The verb, with the words that a sentence needs."""
        verb = fold(self.verb)
        if verb == MEMBER:
            return f"is a {MEMBER}"
        needs_is = verb == IN or (verb.endswith(" of") and not verb.startswith("is "))
        return f"is {self.verb}" if needs_is else self.verb

    def decide(self, t: Table) -> None:
        since, when = t.state.now if self.since is None else self.since, t.state.calendar.when
        if since > t.state.now:
            raise BadInput(f"{when(since)} has not come yet. Record the tie when it begins.")
        if self.until is not None and self.until < since:
            raise BadInput(
                f"It would end before it began, on {when(since)}. Give the day that it began, too."
            )
        make_tie(t, self.a, match(self.verb, (IN, MEMBER, HELD)) or self.verb, self.b, self.since, self.until)


class Untie(_Tying, name="untie"):
    """End a tie. It stays in the history of both."""

    example = 'untie Bran "The Red Hand"'
    title = "{a} and {b}: no longer {how}"

    verb: str | None = option("Which, if they have several.", None, flag="as", metavar="WORDS")

    @property
    def how(self) -> str:
        return quoted(self.verb) if self.verb else "tied"

    def _ties(self, state: State) -> list[Tie]:
        return _between(state, self.a, self.b, self.verb) or _between(state, self.b, self.a, self.verb)

    def stands_on(self, state: State) -> Iterable[int]:
        return (tie.entry for tie in self._ties(state))

    def decide(self, t: Table) -> None:
        ties, pair = self._ties(t.state), f"{t.state.name(self.a)} and {t.state.name(self.b)}"
        if not ties or ties[0].verb == HELD:
            raise Missing(f"{pair} have no {'such ' * bool(self.verb)}tie.", f"#{abs(self.a or self.b)}")
        if len(ties) > 1:
            given = {"a": t.state.name(self.a), "b": t.state.name(self.b)}
            raise BadInput(f"{pair} have several ties: {listed(tie.verb for tie in ties)}.").offering(
                *(Action(f"End {quoted(tie.verb)}", "untie", given | {"verb": tie.verb}) for tie in ties)
            )
        t.emit(Untied(a=ties[0].a, verb=ties[0].verb, b=ties[0].b))


class Go(Command, name="party go"):
    """Say where the party now is. If it is split, this moves the group in play."""

    example = 'party go "The Old Mill"'
    title = "The party goes to {place}"
    of_the_world = True

    place: Place = argument("The place.")

    def decide(self, t: Table) -> None:
        make_tie(t, PARTY, IN, self.place)
