"""Asking the GM for what a command lacks. Questions are put between tries, so the journal is never locked meanwhile."""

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
from ledger.write.call import Call
from ledger.write.recorded import NeedsDecision
from ledger.write.replies import PromptReplies


def perform_asking(line: Line, words: list[str], context: CliContext) -> Result | None:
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
                _ask(question, replies, at_terminal)
            except (KeyboardInterrupt, NeedsAnswer):
                if not replies.stop():  # a routine's dice stand
                    raise
        except NeedsDecision as preview:
            _show_preview(preview, line.switch("json"))
            if not (at_terminal and not line.switch("dry_run") and _decide(preview, replies)):
                preview.message += _hint(preview, words, context) if issubclass(line.model, Command) else ""
                raise


def _ask(question: NeedsAnswer, replies: PromptReplies, at_terminal: bool) -> None:
    prompts = {
        "dice": "[Enter lets the ledger roll]",
        "choice": f"({'/'.join(question.options)}) [{question.default}]",
        "spare": "[y/N]",
    }
    try:
        reply = terminal.ask(f"{question.question} {prompts[question.kind]}:")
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

    receipt = Receipt.of_batch(preview.rows, preview.correction.state)
    receipt.preview = True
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


def _hint(preview: NeedsDecision, words: list[str], context: CliContext) -> str:
    """The command again with the dice just rolled for it, so that the preview is what gets recorded."""
    cut = words.index("--") if "--" in words else len(words)
    options, arguments = [word for word in words[:cut] if word != "--dry-run"], words[cut:]
    if preview.rolled:
        dice = [answer for answer in preview.rows[-1].entry.answers if isinstance(answer, Rolled | Drawn)]
        options = _without_dice(options) + write_answers(dice, preview.correction.state)
        typed = {answer.label for answer in dice if answer.source == "typed"}
        for label in dict.fromkeys(answer.label for answer in dice if answer.label not in typed):
            options += ["--rolled", label_text(label, preview.correction.state)]
    journal = ["-f", context.file] if context.file and context.file not in words else []
    lines = [
        f"  {terminal.command_line(['campaign', *journal, *options, mode, *arguments])}"
        for mode in ("--keep", "--recompute")
    ]
    if preview.correction.could_shift:
        lines.append("Add --shift as well to move later pinned dates along.")
    return "\n" + "\n".join(lines)


def _without_dice(words: list[str]) -> list[str]:
    return [
        word
        for previous, word in zip(["", *words], words, strict=False)
        if "--dice" not in (previous, word.partition("=")[0])
    ]
