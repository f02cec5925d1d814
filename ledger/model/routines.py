"""A question whose answer can also be played."""

from collections.abc import Callable, Iterator

from ledger.model.commands import Command, Query, option
from ledger.model.state import State


class Routine(Query):
    """With --record, the commands that it plays are one batch, and so one undo."""

    prompts = True

    record: bool = option("Play it, as one batch that undo takes back.", False)
    ask: bool = option("With --record, prompt for each die by name.", False)

    def play(self, present: Callable[[], State]) -> Iterator[Command | int]:
        """Yield commands, and moments to move the clock to. `present` gives the state after the latest.

        It is run again from the start after each answer at a prompt, so it has no chance of its own.
        """
        raise NotImplementedError
