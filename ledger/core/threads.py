"""Threads: the story's loose ends."""

from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.base.names import find, match
from ledger.model.commands import Command, Subject, argument, option
from ledger.model.events import Creation, Event
from ledger.model.holdings import Thread
from ledger.model.state import State
from ledger.model.table import Table


class ThreadOpened(Creation, name="core.thread-opened"):
    about: list[int] = []

    def apply(self, state: State) -> None:
        thread = state.threads.setdefault(self.name, Thread(origin=state.origin, name=self.name))
        thread.about, thread.closed = list(dict.fromkeys([*thread.about, *self.about])), None


class ThreadClosed(Event, name="core.thread-closed"):
    name: str

    def apply(self, state: State) -> None:
        if thread := state.threads.get(self.name):
            thread.closed = state.origin


def thread_called(state: State, name: str) -> Thread:
    return find(state.threads, name, "thread", Action("Open it", "thread open", {"name": name}))


class _OnThread(Command):
    holdings = ("threads",)
    reveals_no_sheet = crosses_groups = True
    name: str = argument("The thread.")


class OpenThread(_OnThread, name="thread open"):
    """Note a loose end, or open a closed one again. --thread NAME ties any entry to it."""

    example = 'thread open "The forged letter" --about Maude'
    title = "A thread opens: {name}"
    about: list[Subject] = option("A character, place or thing that it concerns.", [])

    def decide(self, t: Table) -> None:
        name = match(self.name, t.state.threads) or self.name
        if name in t.state.threads and not t.state.threads[name].closed:
            raise BadInput(f"The thread {name} is open already. Tie an entry to it with --thread.")
        t.emit(ThreadOpened(name=name, about=self.about))


class CloseThread(_OnThread, name="thread close"):
    """Tie up a loose end."""

    example = 'thread close "The forged letter" --note "The steward confessed"'
    title = "A thread closes: {name}"

    def decide(self, t: Table) -> None:
        if (thread := thread_called(t.state, self.name)).closed:
            raise BadInput(f"The thread {thread.name} is closed already.")
        t.emit(ThreadClosed(name=thread.name))
