"""The table: a command's only source of chance and choices, and the only way it changes anything."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar, cast

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.errors import BadInput, Overrulable
from ledger.base.names import pick, quoted
from ledger.model.answers import AnswerSource, NeedsAnswer
from ledger.model.events import Event, Recalled, label_text
from ledger.model.sheets import GameState, Sheet
from ledger.model.state import State
from ledger.model.tracks import events_of, too_soon, whose

S = TypeVar("S", bound=str)


def _subject(part: GameState) -> dict[str, int]:
    return {"who": part.who} if isinstance(part, Sheet) else {}


class Table:
    def __init__(self, state: State, answers: AnswerSource, forced: bool = False) -> None:
        self.state = state
        self._answers = answers
        self._forced = forced
        self.events: list[Event] = []
        self.lines: list[str] = []
        self.warnings: list[str] = []
        self.remedies: list[Action] = []
        self.facts: dict[str, object] = {}
        self.overruled: dict[str, str] = {}

    def emit(self, event: Event) -> None:
        """Record an effect. It is applied at once, so the next step sees it."""
        self.events.append(event)
        event.apply(self.state)

    def say(self, line: str, *remedies: Action) -> None:
        """Add a line of working, which a GM can check against the book."""
        self.lines.append(line)
        self.remedies += remedies

    def warn(self, line: str, *remedies: Action) -> None:
        """Point out something that the GM must not miss. Scripts and imports show these too."""
        self.warnings.append(line)
        self.remedies += remedies

    def report(self, **facts: object) -> None:
        """Add keys to the entry's JSON. Players see only `level`, `outcome`, `total` and `successes`.

        Say how a roll came out with one of those, since a correction lists the entries where that changes.
        """
        self.facts.update(facts)

    def refuse(self, rule: str, message: str, *remedies: Action) -> None:
        """Refuse by a named rule. This returns if the GM has overruled it, so the command must carry on."""
        if not self._forced:
            raise Overrulable(message, rule).offering(*remedies)
        self.overruled.setdefault(rule, message)

    def afford(self, cost: int, held: int, rule: str, message: str, *remedies: Action) -> int:
        """What to take for a cost. More than is held is refused; if overruled, all that is held goes."""
        if cost > held:
            self.refuse(rule, message, *remedies)
        return min(cost, held)

    def change(self, part: GameState, field: str, by: int) -> int:
        """Move a track as far as its bounds allow, and return how far that was."""
        event, held = events_of(type(part))[field], getattr(part, field)
        top = event.rule.ceiling(held)
        if moved := max(event.rule.least - held, by if top is None else min(by, top - held)):
            self.emit(event(by=moved, **_subject(part)))
        return int(moved)

    def use(self, part: GameState, field: str) -> None:
        """Do what is allowed once in so many days. A use by any group of a split party counts."""
        event, state = events_of(type(part))[field], self.state
        aside = (state.character(part.who) if isinstance(part, Sheet) else state).parked.get(part.game)
        uses, (label, days) = [*getattr(part, field), *getattr(aside, field, ())], event.rule
        if message := too_soon(state, f"{whose(part, state)} used {label}", uses, days):
            self.refuse(f"{part.game}.{field.replace('_', '-')}", message)
        self.emit(event(days=days, **_subject(part)))

    def roll(self, label: str, count: int, sides: int) -> list[int]:
        """A label may be asked for again; its values are used in order."""
        if count > limits.DICE:
            raise BadInput(f"That needs {count:,} dice. The limit is {limits.DICE:,} in one roll.")
        rolls = self._answers.roll(label, count, sides, self.state) if count > 0 else []
        self.events.extend(rolls)
        return [face for rolled in rolls for face in rolled.faces]

    def die(self, label: str, sides: int) -> int:
        return self.roll(label, 1, sides)[0]

    def has_dice(self, label: str) -> bool:
        """Whether dice or cards for the label were typed or recorded, and are still unused."""
        return self._answers.has_dice(label)

    def how_many(self, label: str, most: int, question: str) -> int | None:
        """How many optional dice to take. None if they were given with no choice, and so speak for themselves."""
        if self.has_dice(label) and not self._answers.has_choice(label):
            return None
        return int(self.choose(label, [str(count) for count in range(most + 1)], "0", question))

    def roll_if_known(self, label: str, count: int, sides: int) -> list[int] | None:
        """For dice that change no value: they are neither demanded nor invented for a roll that was played."""
        return (
            self.roll(label, count, sides) if self.has_dice(label) or self._answers.may_roll(label) else None
        )

    def draw(self, label: str, cards: Sequence[str], read: Callable[[str], str] | None = None) -> str:
        """One of the cards left. `read` turns what the GM typed into a card's name, or raises `BadInput`."""
        drawn = self._answers.draw(label, cards, read, self.state)
        self.events.append(drawn)
        return drawn.card

    def choose(self, label: str, options: Sequence[S] | Mapping[S, str], default: S, question: str = "") -> S:
        """A choice that comes after the dice. The default should be the one that spends nothing.

        A mapping gives each option's button its words, as `The Tower: +10 to Combat`.
        """
        try:
            chosen = self._answers.choose(label, list(options), default, question, self.state)
        except NeedsAnswer as asked:
            asked.meanings = dict(options.items()) if isinstance(options, Mapping) else {}
            raise
        self.events.append(chosen)
        return cast(S, chosen.option)

    def result(self, label: str, outcomes: Sequence[S]) -> S | None:
        """What came of a roll whose dice are lost, if the GM gave it with `--result`. Ask before rolling."""
        text = self._answers.result(label)
        if text is None:
            return None
        outcome = pick(text, outcomes, f"result for {label_text(label, self.state)}")
        self.events.append(Recalled(label=label, result=outcome))
        return outcome

    def result_number(self, label: str, low: int, high: int) -> int | None:
        """As `result`, for points or a total."""
        text = self._answers.result(label)
        if text is None:
            return None
        if not re.fullmatch("[+-]?[0-9]{1,12}", text) or not low <= int(text) <= high:
            name = label_text(label, self.state)
            raise BadInput(f"The result for {name} is a number from {low} to {high}, not {quoted(text)}.")
        self.events.append(Recalled(label=label, result=str(int(text))))
        return int(text)
