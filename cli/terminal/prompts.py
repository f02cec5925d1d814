"""Asking the GM for what a command lacks. Questions are put between tries, so the journal is never locked meanwhile."""

import re

from cli import terminal
from cli.context import CliContext
from ledger.app.dispatch import perform
from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.model.answers import NeedsAnswer
from ledger.model.commands import Command
from ledger.model.events import Drawn, Rolled, label_text
from ledger.syntax.answers import write_answers
from ledger.syntax.line import Line
from ledger.syntax.writing import words_of_line
from ledger.write.call import Call
from ledger.write.recorded import NeedsDecision
from ledger.write.replies import PromptReplies


def perform_asking(line: Line, context: CliContext) -> Result | None:
    at_terminal = line.model.prompts and terminal.is_interactive() and not line.switch("json")
    replies = PromptReplies(interactive=at_terminal or line.switch("ask"))
    call = Call(replies)
    while True:
        try:
            return perform(line, context, call)
        except NeedsAnswer as question:
            if not replies.interactive:
                raise
            try:
                _ask(question, _purpose(question, line), replies, at_terminal)
            except (KeyboardInterrupt, NeedsAnswer):
                if not replies.stop():  # a routine's dice stand
                    raise
        except NeedsDecision as preview:
            _show_preview(preview, line.switch("json"))
            if not (at_terminal and not line.switch("dry_run") and _decide(preview, replies)):
                preview.message += _hint(preview, line, context) if issubclass(line.model, Command) else ""
                raise


def _purpose(question: NeedsAnswer, line: Line) -> str:
    """What the command says that the dice are for."""
    purpose = line.model.dice.get(re.sub(r"^@\d+", "NAME", question.label))
    return f", {purpose}" if purpose and question.kind == "dice" else ""


def _ask(question: NeedsAnswer, purpose: str, replies: PromptReplies, at_terminal: bool) -> None:
    prompts = {
        "dice": "[Enter lets the ledger roll]",
        "choice": f"({'/'.join(question.options)}) [{question.default}]",
        "spare": "[y/N]",
    }
    try:
        reply = terminal.ask(f"{question.question}{purpose} {prompts[question.kind]}:")
    except EOFError:
        if at_terminal:
            raise KeyboardInterrupt from None
        raise question from None
    if question.kind == "spare" and not reply.lower().startswith("y"):
        raise BadInput("Nothing was recorded.")
    replies.answer(question, reply)


def _show_preview(preview: NeedsDecision, as_json: bool) -> None:
    from cli.terminal.display.receipts import receipt_parts
    from ledger.app.receipts import Receipt

    receipt = Receipt.of_preview(preview)
    if as_json:
        terminal.write_json(receipt)
    # The list is the reason for the refusal, so it goes where errors go.
    terminal.show(*receipt_parts(receipt), "", aside=True)


def _decide(preview: NeedsDecision, replies: PromptReplies) -> bool:
    shift = ", (s)hift later dates too" if preview.correction.could_shift else ""
    question = f"(k)eep results as played, (r)ecompute them{shift}, or Enter to cancel:"
    try:
        reply = terminal.ask(question).lower()[:1]
    except EOFError:
        return False
    replies.rolled = preview.rolled
    if reply == "s" and shift:
        replies.shift = True
    elif reply in ("k", "r"):
        replies.mode = "keep" if reply == "k" else "recompute"
    return replies.mode is not None or (reply == "s" and bool(shift))


def _hint(preview: NeedsDecision, line: Line, context: CliContext) -> str:
    """The command again with the dice just rolled for it, so that the preview is what gets recorded."""
    texts = {name: given for name, given in line.texts.items() if name not in ("dry_run", "file")}
    if preview.rolled:
        state = preview.correction.state
        dice = [answer for answer in preview.rows[-1].entry.answers if isinstance(answer, Rolled | Drawn)]
        rolled = {each.label for each in dice} - {each.label for each in dice if each.source == "typed"}
        texts |= write_answers(dice, state)
        texts["rolled"] = sorted(label_text(label, state) for label in rolled)
    program = ["campaign", "-f", context.file] if context.file else ["campaign"]
    ways = (words_of_line(Line(line.model, texts | {mode: ["yes"]})) for mode in ("keep", "recompute"))
    hint = "".join(f"\n  {terminal.command_line(program + words)}" for words in ways)
    return hint + "\nAdd --shift as well to move later pinned dates along." * preview.correction.could_shift
