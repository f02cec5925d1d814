"""Counters: silver, rations, anything that is gained and spent."""

from ledger.base.names import unused
from ledger.model.commands import Adjusting, Command, Who, argument, option
from ledger.model.events import Creation, Event
from ledger.model.holdings import Counter
from ledger.model.state import State
from ledger.model.table import Table


class CounterAdded(Creation, name="core.counter-added"):
    who: int | None = None
    value: int = 0

    def apply(self, state: State) -> None:
        counter = Counter(origin=state.origin, name=self.name, value=self.value)
        state.holdings(self.who).counters[self.name] = counter


class CounterChanged(Event, name="core.counter-changed"):
    who: int | None = None
    name: str
    by: int

    def apply(self, state: State) -> None:
        if counter := state.holdings(self.who).counters.get(self.name):
            counter.value = state.bound(counter.value + self.by, 0, None, self.name)


class CounterSet(Event, name="core.counter-set"):
    who: int | None = None
    name: str
    value: int

    def apply(self, state: State) -> None:
        if counter := state.holdings(self.who).counters.get(self.name):
            counter.value = self.value


class CounterRemoved(Event, name="core.counter-removed"):
    who: int | None = None
    name: str

    def apply(self, state: State) -> None:
        state.holdings(self.who).counters.pop(self.name, None)


class _OnCounter(Command):
    holdings = ("counters",)
    name: str = argument("The counter.")
    of: Who | None = option("Whose it is; otherwise the campaign's.", None)

    def counter(self, state: State) -> Counter:
        counter: Counter = state.thing("counter", self.name, self.of)
        return counter


class AddCounter(_OnCounter, name="counter add"):
    """Start counting something."""

    example = "counter add silver 40 --of Bran"
    title = "New counter: {name}[ of {of}]"
    bookkeeping = True
    value: int = argument("Where it starts.", 0, ge=0)

    def decide(self, t: Table) -> None:
        name = unused(t.state.holdings(self.of).counters, self.name, "counter")
        t.emit(CounterAdded(who=self.of, name=name, value=self.value))


class GainCounter(_OnCounter, name="counter gain"):
    """Add to a counter."""

    example = "counter gain silver 12 --of Bran"
    title = "{amount} {name} gained[ by {of}]"
    amount: int = argument("How much.", 1, ge=1)

    def decide(self, t: Table) -> None:
        t.emit(CounterChanged(who=self.of, name=self.counter(t.state).name, by=self.amount))


class SpendCounter(_OnCounter, name="counter spend"):
    """Take from a counter."""

    example = "counter spend rations 3"
    title = "{amount} {name} spent[ by {of}]"
    amount: int = argument("How much.", 1, ge=1)

    def decide(self, t: Table) -> None:
        counter = self.counter(t.state)
        short = f"{counter.name} stands at {counter.value}, so {self.amount} cannot be spent."
        if spent := t.afford(self.amount, counter.value, "core.counter-short", short):
            t.emit(CounterChanged(who=self.of, name=counter.name, by=-spent))


class SetCounter(_OnCounter, Adjusting, name="counter set"):
    """Give a counter a value outright."""

    example = "counter set silver 35 --of Bran"
    title = "{name}[ of {of}] set to {value}"
    adjusts = ("value",)
    value: int = argument("Its new value.", ge=0)

    def held(self, state: State, field: str, key: str) -> int:
        return self.counter(state).value

    def decide(self, t: Table) -> None:
        t.emit(CounterSet(who=self.of, name=self.counter(t.state).name, value=self.value))


class RemoveCounter(_OnCounter, name="counter remove"):
    """Stop counting something."""

    example = "counter remove rations"
    title = "Counter removed: {name}[ of {of}]"

    def decide(self, t: Table) -> None:
        t.emit(CounterRemoved(who=self.of, name=self.counter(t.state).name))
