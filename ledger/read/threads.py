"""The threads, and how far each has come."""

from dataclasses import dataclass

from ledger.base.markdown import BRIEF, opening
from ledger.base.results import Listing, Result
from ledger.model.commands import option
from ledger.model.holdings import Thread
from ledger.model.views import with_mark
from ledger.model.visibility import known_to
from ledger.read.entries import entry_views
from ledger.read.viewpoint import Reading, Viewpoint

_LOOK_BACK = 2_000  # entries, so that a thread which has long lain idle does not slow the list


@dataclass(frozen=True)
class ThreadView(Result):
    name: str
    open: bool
    about: list[str]
    entry: int
    opened: str
    closed: str | None
    latest: str | None  # the last entry tied to it, if that is recent
    known_to: list[str] | None  # for the GM, of a secret


@dataclass(frozen=True)
class Threads(Listing):
    threads: list[ThreadView]


def thread_views(viewpoint: Viewpoint, *, closed_too: bool = False) -> list[ThreadView]:
    state, date = viewpoint.state, viewpoint.state.calendar.date
    recent = viewpoint.positions[-_LOOK_BACK:] if state.threads else range(0)
    tied = {each.thread: each for each in viewpoint.seen(recent) if each.thread}
    latest = {
        view.placed.thread: f"#{view.number}, " * (not viewpoint.player)
        + with_mark(f"{view.date}: {view.parted[0]}{opening(view.parted[1], BRIEF // 2)}", view.known_to)
        for view in entry_views(viewpoint, tied.values(), lambda _: ())
    }

    def told(thread: Thread) -> ThreadView:
        return ThreadView(
            name=thread.name,
            open=not thread.closed,
            about=[state.name(who) for who in thread.about if state.has(who)],
            entry=thread.origin.entry,
            opened=date(thread.origin.at),
            closed=date(thread.closed.at) if thread.closed else None,
            latest=latest.get(thread.name),
            known_to=known_to(thread.origin.entry, state) if thread.origin.secret else None,
        )

    return [told(thread) for thread in state.threads.values() if closed_too or not thread.closed]


class ListThreads(Reading, name="thread list"):
    """List the open threads. log --thread NAME tells one."""

    example = "thread list --all"
    everything: bool = option("The closed ones too.", False, flag="all")

    def read(self, viewpoint: Viewpoint) -> Result:
        return Threads(thread_views(viewpoint, closed_too=self.everything))
