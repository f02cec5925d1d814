"""Where the table's answers come from: the GM's typing, an earlier record, or the random source."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from ledger.base.errors import BadInput
from ledger.base.names import match, pick, quoted, suggestion
from ledger.base.wording import counted, listed
from ledger.model.events import Answer, Chosen, Drawn, Recalled, Rolled, Source, label_text
from ledger.model.state import State

# For one label: how many of the values before it still count, and those that follow them.
Reply = tuple[int, list[str]]


def with_replies(values: list[str], replies: Iterable[Reply]) -> list[str]:
    for used, following in replies:
        values = values[:used] + following
    return values


@dataclass
class TypedAnswers:
    """What the GM typed, by label. Dice under the empty label go to the first roll."""

    dice: dict[str, list[str]] = field(default_factory=dict)
    results: dict[str, str] = field(default_factory=dict)
    choices: dict[str, list[str]] = field(default_factory=dict)
    rolled: set[str] = field(default_factory=set)  # labels whose dice the ledger rolled for a preview

    @property
    def was_played(self) -> bool:
        return bool(self.dice or self.results)


class NeedsAnswer(BadInput):
    """The table was asked something that nobody has answered. At a terminal the GM is asked."""

    def __init__(
        self,
        message: str,
        kind: Literal["dice", "choice", "spare"],
        label: str,
        question: str,
        used: int = 0,
        default: str = "",
        options: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.kind, self.label, self.question, self.default = kind, label, question, default
        self.options = options  # of a choice, or the cards that are left
        self.meanings: Mapping[str, str] = {}  # of options that do not speak for themselves
        self.so_far: Sequence[str] = ()  # the working up to here
        self.wanted = self.trouble = ""  # of dice: `4d10`, and what was wrong with those that were given
        self.used = used  # how many of the label's typed values were good
        self.reused: list[str] = []  # the label's values that came from the record, which a reply follows
        self.rolled: list[Answer] = []  # the ledger's own answers so far, which a second try must reuse


class AnswerSource:
    """The answers for one entry. Without `chance`, it rolls nothing."""

    def __init__(
        self,
        given: TypedAnswers | None = None,
        recorded: Iterable[Answer] = (),
        *,
        chance: Random | None = None,
        roll_missing: bool = False,
        roll_labels: frozenset[str] = frozenset(),
        ask_choices: bool = False,
        replies: Mapping[str, list[Reply]] | None = None,
    ) -> None:
        given = given or TypedAnswers()
        self._dice, self._rolled_before = dict(given.dice), given.rolled
        self._results = dict(given.results)
        self._choices = {label: list(options) for label, options in given.choices.items()}
        self._used: dict[str, int] = defaultdict(int)
        self._replies = dict(replies or {})
        self._latest_reply: dict[str, int] = {}  # where it starts among the label's values
        self._reused: dict[str, list[str]] = defaultdict(list)
        self._recorded, self._chance = list(recorded), chance
        self._roll_missing, self._roll_labels, self._ask_choices = roll_missing, roll_labels, ask_choices
        self.fresh: list[Answer] = []  # rolled or drawn by the ledger just now

    @property
    def idle_choices(self) -> list[str]:
        return [label for label, options in self._choices.items() if options]

    def has_dice(self, label: str) -> bool:
        typed = len(self._dice.get(label) or self._dice.get("", ())) > self._used[label]
        return typed or any(
            each.label == label and isinstance(each, Rolled | Drawn) for each in self._recorded
        )

    def has_choice(self, label: str) -> bool:
        return bool(self._choices.get(label))

    def may_roll(self, label: str) -> bool:
        return self._chance is not None and (self._roll_missing or label in self._roll_labels)

    def _hear(self, label: str) -> None:
        """Dice given at a prompt count only once they are asked for, so every try takes the same way to them."""
        if replies := self._replies.pop(label, None):
            self._dice[label] = with_replies(self._dice.get(label, []), replies)
            self._latest_reply[label] = replies[-1][0]

    def _typed(self, label: str, count: int) -> list[str]:
        if "" in self._dice and label not in self._dice:
            self._dice[label] = self._dice.pop("")
        self._hear(label)
        start = self._used[label]
        return self._dice.get(label, [])[start : start + count]

    def _typed_source(self, label: str) -> Source:
        return "ledger" if label in self._rolled_before else "typed"

    def _take(self, wanted: Callable[[Answer], bool]) -> Answer | None:
        for place, each in enumerate(self._recorded):
            if wanted(each):
                return self._recorded.pop(place)
        return None

    def _lacks(self, label: str, name: str, wanted: str, trouble: str = "") -> NeedsAnswer:
        message = trouble or (
            f"The rules call for {name} ({wanted}), which was not given. "
            f'Add --dice "{name}=…", or --roll-rest to leave it to the ledger.'
        )
        question = f"{trouble} {name} ({wanted})".strip()
        lack = NeedsAnswer(message, "dice", label, question, self._used[label])
        lack.wanted, lack.trouble, lack.reused = wanted, trouble, self._reused[label]
        return lack

    def roll(self, label: str, count: int, sides: int, state: State) -> list[Rolled]:
        if typed := self._typed(label, count):
            faces = self._faces(typed, label, count, sides, label_text(label, state))
            self._used[label] += count
            return [Rolled(label=label, sides=sides, faces=faces, source=self._typed_source(label))]
        rolls, left = [], count
        while left and isinstance(
            old := self._take(lambda each: each.label == label and getattr(each, "sides", 0) == sides), Rolled
        ):
            if len(old.faces) > left:
                self._recorded.insert(0, old.model_copy(update={"faces": old.faces[left:]}))
                old = old.model_copy(update={"faces": old.faces[:left]})
            rolls.append(old)
            left -= len(old.faces)
        if left:
            if self._chance is None or not self.may_roll(label):
                raise self._lacks(label, label_text(label, state), f"{count}d{sides}")
            faces = [self._chance.randint(1, sides) for _ in range(left)]
            rolls.append(Rolled(label=label, sides=sides, faces=faces, source="ledger"))
            self.fresh.append(rolls[-1])
        self._reused[label] += [str(face) for rolled in rolls for face in rolled.faces]
        return rolls

    def _faces(self, typed: list[str], label: str, count: int, sides: int, name: str) -> list[int]:
        wanted = f"{count}d{sides}"
        if len(typed) < count:
            trouble = f"The rules call for {wanted} as {name}, but it has {counted(len(typed), 'value')}."
            raise self._lacks(label, name, wanted, trouble)
        faces = []
        for text in typed:
            face = int(text) if re.fullmatch("[0-9]{1,9}", text) else -1
            if (sides, text) in ((10, "0"), (100, "00"), (100, "000")):
                face = sides
            if not 1 <= face <= sides:
                trouble = f"A d{sides} cannot show {text[:20]}, given for {name}. Its faces are 1 to {sides}."
                raise self._lacks(label, name, wanted, trouble)
            faces.append(face)
        return faces

    def draw(
        self, label: str, cards: Sequence[str], read: Callable[[str], str] | None, state: State
    ) -> Drawn:
        name = label_text(label, state)
        if typed := self._typed(label, 1):
            try:
                card = read(typed[0]) if read else pick(typed[0], cards, "card")
            except BadInput as error:
                raise self._lacks(label, name, "a card", error.message).offering(*error.remedies) from None
            if card not in cards:
                raise self._lacks(label, name, "a card", f"{card} is not among the cards left to draw.")
            self._used[label] += 1
            return Drawn(label=label, card=card, source=self._typed_source(label))
        if isinstance(old := self._take(lambda each: each.label == label and isinstance(each, Drawn)), Drawn):
            if old.card not in cards:
                raise BadInput(f"{old.card} is not among the cards left to draw.")
            self._reused[label].append(old.card)
            return old
        if self._chance is None or not self.may_roll(label):
            lack = self._lacks(label, name, "a card")
            lack.options = cards
            raise lack
        self.fresh.append(drawn := Drawn(label=label, card=self._chance.choice(cards), source="ledger"))
        return drawn

    def choose(self, label: str, options: Sequence[str], default: str, question: str, state: State) -> Chosen:
        source: Source = "typed"
        name = label_text(label, state)
        if typed := self._choices.get(label):
            text = typed.pop(0)
            option = match(text, options)
            if option is None:
                message = f"{quoted(text)} is not open as {name}.{suggestion(text, options)}"
                raise NeedsAnswer(
                    message, "choice", label, f"{message} {name}", self._used[f"?{label}"], default, options
                )
            self._used[f"?{label}"] += 1
        elif isinstance(
            old := self._take(lambda each: each.label == label and isinstance(each, Chosen)), Chosen
        ):
            if (option := match(old.option, options)) is not None:
                source = old.source
            else:
                self._recorded.append(old)
                option, source = default, "ledger"
        elif self._ask_choices and len(options) > 1:
            question = question or name
            raise NeedsAnswer(question, "choice", label, question, self._used[f"?{label}"], default, options)
        else:
            option, source = default, "ledger"
        return Chosen(label=label, option=option, source=source)

    def result(self, label: str) -> str | None:
        if label in self._results:
            return self._results.pop(label)
        old = self._take(lambda each: each.label == label and isinstance(each, Recalled))
        return old.result if isinstance(old, Recalled) else None

    def finish(self, state: State) -> list[Answer]:
        """Refuse typed dice that the rules did not call for, and hand back the spare answers."""
        for label, values in self._dice.items():
            values = with_replies(values, self._replies.get(label, ()))
            if len(values) > (used := self._used[label]):
                name = label_text(label, state) or "--dice"
                called = [
                    label_text(each, state) for each, count in self._used.items() if count and each[0] != "?"
                ]
                if used:
                    start = self._latest_reply.get(label, 0)
                    wanted, given = counted(used - start, "value"), len(values) - start
                    message = f"The rules call for {wanted} as {name}, but it has {given}."
                    raise NeedsAnswer(message, "dice", label, f"{message} {name}", start)
                rolls = f"only {listed(called)}" if called else "no dice"
                message = f"The rules call for {rolls} here, so {name} is not needed."
                raise NeedsAnswer(f"{message} Leave it out.", "spare", label, f"{message} Leave it out?")
        for label in self._results:
            raise BadInput(
                f"The rules do not call for {label_text(label, state)} here. Leave out its --result."
            )
        # A choice may be given before the dice show whether it comes up.
        unasked = [(label, option) for label, options in self._choices.items() for option in options]
        # Dice that a new choice has left out would be taken again at the next recheck.
        spare = [
            each for each in self._recorded if not (isinstance(each, Rolled) and self._used[f"?{each.label}"])
        ]
        return spare + [Chosen(label=label, option=option, source="typed") for label, option in unasked]
