"""The story entry by entry, with what each one changed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ledger.kernel.events import Creation, event_class
from ledger.kernel.state import State
from ledger.names import dotted
from ledger.story.entry import Entry
from ledger.story.replay import apply
from ledger.views.changes import Change, Snapshot, by_owner, changes, lapses, snapshot
from ledger.views.entries import EntryView, entry_view
from ledger.views.screen import screened
from ledger.views.vantage import Vantage


class Coming(NamedTuple):
    """An entry that is about to be applied."""

    entry: Entry
    moment: int
    session: int | None
    secret: bool  # marked so, or naming a secret character or thing
    private: bool  # secret, or only of NPCs' sheets


class Step(NamedTuple):
    entry: Entry
    moment: int
    session: int | None
    changes: list[Change]
    state: State  # the true state after the entry; it moves on with the next step

    def view(self, vantage: Vantage) -> EntryView:
        return entry_view(
            self.entry, self.moment, self.session, self.changes, vantage.state, player=vantage.player
        )


class _Secrecy:
    """Also catches entries that name a thing which was made secret only later, by an amendment."""

    def __init__(self) -> None:
        # The event that made each, its owner and its name.
        self._things: set[tuple[str, int | None, str]] = set()

    def judge(self, entry: Entry, state: State) -> tuple[bool, bool]:
        cast = [state.characters[who] for who in entry.involved if who in state.characters]
        made = {
            (name, fields.get("who"), dotted(fields["name"]))
            for name, _, fields in entry.consequences
            if "name" in fields and issubclass(event_class(name), Creation)
        }
        secret = entry.secret or any(each.secret for each in cast)
        self._things = self._things | made if secret else self._things - made
        if self._things and not secret:
            hidden = {name for _, who, name in self._things if who is None or who in entry.involved}
            typed = [value for value in entry.order["fields"].values() if isinstance(value, str)]
            # A path names things between its dots.
            secret = any(name in value for value in map(dotted, typed) for name in hidden)
        named = [state.characters[who] for who in entry.effects.get("cast", ())]
        backstage = bool(named) and all(each.npc for each in cast) and not entry.command.reveals_no_sheet
        return secret, secret or backstage


def walk(vantage: Vantage) -> Iterator[tuple[Coming, State]]:
    """Each entry with the state before it. The entry is applied when the next is asked for, unless it has been."""
    state, secrecy = State(), _Secrecy()
    for entry in vantage.entries():
        starts = entry.kind == "session start"
        session = state.session + starts if state.in_session or starts else None
        moment = max(state.now, state.time.after(entry.pin, entry.span))
        secret, private = secrecy.judge(entry, state) if vantage.player else (False, False)
        yield Coming(entry, moment, session, secret, private), state
        if state.entry != entry.number:
            apply(state, entry)


def _reaches_everyone(entry: Entry) -> bool:
    return entry.kind in ("rules set", "character rename", "game add") or any(
        "who" not in fields for _, _, fields in entry.consequences
    )


def steps(
    vantage: Vantage, wanted: Callable[[Coming], bool] = lambda _: True, *, with_private: bool = False
) -> Iterator[Step]:
    """Changes are worked out only for the entries wanted, since comparing views costs far more than replay."""
    seen = screened if vantage.player else lambda state: state
    names = {who: each.name for who, each in vantage.state.characters.items()}
    views: Snapshot | None = None
    for coming, state in walk(vantage):
        entry = coming.entry
        if (coming.private and not with_private) or not wanted(coming):
            views = None
            continue
        views = views or snapshot(seen(state))
        lapsed = []
        if coming.moment != state.now and not entry.kind.startswith(("time ", "init")):
            state.pass_time(entry.pin, None, entry.inside)
            earlier, views = views, snapshot(seen(state))
            lapsed = lapses(earlier, views, names)
        everyone = coming.moment != state.now or _reaches_everyone(entry)
        apply(state, entry)
        after = snapshot(seen(state), None if everyone else entry.involved)
        yield Step(entry, coming.moment, coming.session, lapsed + changes(views, after, names), state)
        views |= after


def secret_moves(vantage: Vantage, character: str | None = None) -> list[str]:
    """For the GM: where a secret entry moved a total that players can see."""
    name = vantage.character(character).name if character else None
    return [
        f"#{step.entry.number} is secret, but players can see what it did. {line}"
        for step in steps(vantage, lambda coming: coming.secret, with_private=True)
        for line in by_owner(each for each in step.changes if name in (None, each["character"]))
    ]
