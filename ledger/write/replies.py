"""What the GM has said at a prompt while one command is tried again and again."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING

from ledger.model.answers import AnswerSource, NeedsAnswer, Reply, with_replies
from ledger.model.events import Answer, Chosen
from ledger.syntax.answers import split_values

if TYPE_CHECKING:  # every command loads this, and one that reads needs none of them
    from ledger.story.splice import Mode
    from ledger.write.requests import Request


@dataclass
class PromptReplies:
    interactive: bool = False
    rolled: list[Answer] = field(default_factory=list)
    left_to_ledger: set[str] = field(default_factory=set)
    dice: dict[str, list[Reply]] = field(default_factory=dict)
    choices: dict[str, list[Reply]] = field(default_factory=dict)
    mode: "Mode | None" = None
    shift: bool = False
    # A routine has replies for each of its steps, and a seed for its dice.
    steps: list["PromptReplies"] = field(default_factory=list)
    seed: int = 0
    stopped: bool = False

    def of_step(self, number: int) -> "PromptReplies":
        if number == len(self.steps):
            self.steps.append(PromptReplies(self.interactive))
        return self.steps[number]

    def stop(self) -> bool:
        """Have a routine end before the step that is asking. False if it has played nothing."""
        if len(self.steps) > 1:
            self.steps[-1].stopped = True
        return len(self.steps) > 1

    def answer(self, question: NeedsAnswer, reply: str) -> None:
        """With no reply the ledger rolls, takes the default choice, or leaves spare dice out."""
        if self.steps:
            self.steps[-1].answer(question, reply)
            return
        self.rolled += question.rolled
        if question.kind == "choice":
            self.choices.setdefault(question.label, []).append((question.used, [reply or question.default]))
            return
        values = split_values(reply) if question.kind == "dice" else []
        self.dice.setdefault(question.label, []).extend(
            [(question.used, question.reused), (question.used + len(question.reused), values)]
        )
        if question.kind == "dice" and not values:
            self.left_to_ledger.add(question.label)

    def answer_source(
        self, request: "Request", chance: Random, earlier: list[Answer] | None = None
    ) -> AnswerSource:
        """The answers for a new entry, or for an amended one that had `earlier` ones."""
        given = request.answers
        if self.choices:
            chosen = {
                label: with_replies(given.choices.get(label, []), replies)
                for label, replies in self.choices.items()
            }
            given = replace(given, choices=given.choices | chosen)
        rolls = {*given.dice, *given.results, *self.dice}
        if "" in rolls and earlier:
            rolls.add(next((each.label for each in earlier if not isinstance(each, Chosen)), ""))
        kept = [
            each
            for each in earlier or ()
            if each.label not in (given.choices if isinstance(each, Chosen) else rolls)
        ]
        typed = (getattr(each, "source", "typed") == "typed" for each in kept if not isinstance(each, Chosen))
        was_played = request.answers.was_played or request.ask or any(typed)
        return AnswerSource(
            given,
            [*kept, *self.rolled],
            chance=chance,
            roll_missing=request.roll_rest or not was_played,
            roll_labels=frozenset(self.left_to_ledger),
            ask_choices=self.interactive,
            replies=self.dice,
        )
