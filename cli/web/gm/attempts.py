"""A command on its way from a form to the journal. It is kept here, so that no click or refresh repeats or rerolls it."""

import shutil
from collections import OrderedDict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Literal

from markupsafe import Markup

from cli.web.gm.forms import Form
from cli.web.gm.marks import Mark
from cli.web.workspace import ScreenWorkspace
from ledger.app.dispatch import perform
from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.model.answers import NeedsAnswer
from ledger.model.commands import Command
from ledger.syntax.line import Line
from ledger.write.call import Call
from ledger.write.replies import PromptReplies

MOST_KEPT = 200
Stage = Literal["new", "question", "decision", "preview", "refused", "overrulable", "moved", "done"]


@dataclass
class Attempt:
    key: str
    form: Form
    folder: Path  # for its files
    seed: int
    head: str = ""  # the mark that the GM had seen; a form that starts a campaign has none
    back: str = "/"
    rolls_all: bool = False
    said: list[tuple[NeedsAnswer, str | None]] = field(
        default_factory=list
    )  # None: the ledger rolls the rest
    steps: dict[int, int] = field(default_factory=dict)  # of a routine: how far it was at each question
    decided: set[str] = field(default_factory=set)  # keep, recompute, shift, and confirm after a preview
    stage: Stage = "new"
    question: NeedsAnswer | None = None
    trouble: str = ""  # with the latest answer, which is asked for again
    is_idle: bool = False  # its preview would record nothing
    told: Markup = field(default_factory=Markup)  # what came of the latest try
    undone_by: Literal["undo", "redo", None] = None  # while the journal is still at `head`

    def line(self) -> Line:
        line = self.form.line()
        switches = self.decided - {"confirm"}
        if self.rolls_all or any(reply is None for _, reply in self.said):
            switches.add("roll_rest")
        elif issubclass(line.model, Command) and line.model.dice:
            switches.add("ask")
        if self.form.uploads and not issubclass(line.model, Command):
            switches.add("dry_run")
        line.texts |= {name: ["yes"] for name in switches}
        if "confirm" in self.decided:
            line.texts.pop("dry_run", None)
        return line

    def perform(self, line: Line, workspace: ScreenWorkspace) -> Result | None:
        """The same answers bring the same dice, however often it is tried."""
        line.require_all()
        replies = PromptReplies(interactive=line.model.prompts)
        for place, (question, reply) in enumerate(self.said):
            for step in range(self.steps.get(place, 0)):
                replies.of_step(step)
            replies.answer(question, reply or "")
        # Dice that are rolled already are taken from the replies, so the stream must not begin again for the next.
        chance = Random(f"{self.seed} {len(replies.rolled)}")
        call = Call(replies, chance, Mark.read(self.head).hash, self.folder, self.form.proposed)
        try:
            return perform(line, workspace, call)
        finally:
            self.steps[len(self.said)] = len(replies.steps)

    def answer(self, step: int, reply: str | None) -> None:
        """An earlier question may be answered again, after the browser's Back."""
        asked = [*(question for question, _ in self.said), self.question]
        if not 0 <= step < len(asked) or (question := asked[step]) is None:
            raise BadInput("That question is no longer open. Fill the form in again.")
        self.said[step:], self.decided = [(question, reply)], set()

    def ask(self, question: NeedsAnswer) -> None:
        if question.trouble and self.said and self.said[-1][0].label == question.label:
            self.ask_again(question.trouble)
        else:
            self.stage, self.trouble = "question", question.trouble
            self.question = question.with_traceback(None)

    def ask_again(self, trouble: str) -> None:
        self.stage, self.question, self.trouble = "question", self.said.pop()[0], trouble

    def clear_away(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


class Attempts:
    """The latest, by the key of their form."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Attempt] = OrderedDict()

    def find(self, key: str) -> Attempt | None:
        return self._kept.get(key)

    def keep(self, attempt: Attempt) -> None:
        self._kept[attempt.key] = attempt
        self._kept.move_to_end(attempt.key)
        if len(self._kept) > MOST_KEPT:
            self._kept.popitem(last=False)[1].clear_away()
