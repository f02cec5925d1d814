"""Running a form: asking the GM for whatever is missing, then printing the entry or the answer."""

from typing import Any

from cli import terminal
from cli.sitting import Sitting
from ledger.book import Book
from ledger.errors import BadInput
from ledger.kernel.command import Query
from ledger.kernel.events import Drawn, Rolled
from ledger.kernel.supply import NeedsAnswer, label_text
from ledger.story.request import Conversation
from ledger.syntax.answers import split_values, write_answers
from ledger.syntax.line import Line
from ledger.syntax.words import join
from ledger.views.differences import NeedsDecision
from ledger.views.entries import recorded_view


def perform(words: list[str], sitting: Sitting) -> None:
    line = Line.parse(words)
    sitting.file = line.text("file") or sitting.file
    if issubclass(line.form, Query):
        _answer(line, sitting)
        return
    starting = line.form.stored_name == "init"
    book = Book.blank() if starting else sitting.book()
    view = _record(book, line, words, sitting)
    if starting and not line.switch("dry_run"):
        view["file"] = str(sitting.create(book))
    if line.switch("json"):
        terminal.write_json(view)
        return
    from cli.display.entries import receipt

    terminal.show(*receipt(view, book.state))


def _answer(line: Line, sitting: Sitting) -> None:
    from cli.display.reports import report
    from ledger.views.vantage import Vantage

    answer = Vantage.asked_by(line, sitting.book()).answer(line)
    if line.switch("json"):
        terminal.write_json(answer.data)
    else:
        terminal.show(*report(answer))


def _record(book: Book, line: Line, words: list[str], sitting: Sitting) -> dict[str, Any]:
    """Questions are put between tries, so the journal is never locked while the GM thinks."""
    at_terminal = terminal.is_interactive() and not line.switch("json")
    talk = Conversation(interactive=at_terminal or line.switch("ask"))
    while True:
        try:
            return book.record(line, talk)
        except NeedsAnswer as question:
            if not talk.interactive:
                raise
            _ask(question, talk, at_terminal)
        except NeedsDecision as preview:
            show_preview(preview, line.switch("json"))
            if not (at_terminal and not line.switch("dry_run") and _decide(preview, talk)):
                preview.message += _hint(preview, words, sitting)
                raise


def _ask(question: NeedsAnswer, talk: Conversation, at_terminal: bool) -> None:
    talk.rolled += question.rolled
    prompts = {"dice": "[Enter lets the ledger roll]", "choice": f"[{question.default}]", "spare": "[y/N]"}
    try:
        reply = terminal.ask(f"{question.question} {prompts[question.kind]}:")
    except EOFError:
        if at_terminal:
            raise KeyboardInterrupt from None
        raise question from None
    if question.kind == "choice":
        talk.choices.setdefault(question.label, []).append((question.used, [reply or question.default]))
        return
    if question.kind == "spare" and not reply.lower().startswith("y"):
        raise BadInput("Nothing was recorded.")
    values = split_values(reply) if question.kind == "dice" else []
    talk.dice.setdefault(question.label, []).append((question.used, values))
    if question.kind == "dice" and not values:
        talk.left_to_ledger.add(question.label)


def show_preview(preview: NeedsDecision, as_json: bool) -> None:
    from cli.display.entries import receipt

    assert preview.recorded.correction is not None
    view = recorded_view(preview.recorded, preview.state, preview.recorded.correction.state) | {
        "preview": True
    }
    if as_json:
        terminal.write_json(view)
    # The list is the reason for the refusal, so it goes where errors go.
    terminal.show(*receipt(view, None), "", aside=True)


def _decide(preview: NeedsDecision, talk: Conversation) -> bool:
    assert preview.recorded.correction is not None
    shift = ", (s)hift later dates too" if preview.recorded.correction.could_shift else ""
    try:
        reply = terminal.ask(
            f"(k)eep results as played, (r)ecompute them{shift}, or Enter to cancel:"
        ).lower()[:1]
    except EOFError:
        return False
    talk.rolled = preview.rolled
    if reply == "s" and shift:
        talk.shift = True
    elif reply in ("k", "r"):
        talk.mode = "keep" if reply == "k" else "recompute"
    return talk.mode is not None or (reply == "s" and bool(shift))


def _hint(preview: NeedsDecision, words: list[str], sitting: Sitting) -> str:
    """The command again with the dice just rolled for it, so that the preview is what gets recorded."""
    assert preview.recorded.correction is not None
    cut = words.index("--") if "--" in words else len(words)
    options, arguments = [word for word in words[:cut] if word != "--dry-run"], words[cut:]
    if preview.rolled:
        dice = [each for each in preview.recorded.entry.answers if isinstance(each, Rolled | Drawn)]
        options = _without_dice(options) + write_answers(dice, preview.state)
        typed = {each.label for each in dice if each.source == "typed"}
        for label in dict.fromkeys(each.label for each in dice if each.label not in typed):
            options += ["--rolled", label_text(label, preview.state)]
    journal = ["-f", sitting.file] if sitting.file and sitting.file not in words else []
    lines = [
        f"  {join(['campaign', *journal, *options, mode, *arguments])}" for mode in ("--keep", "--recompute")
    ]
    if preview.recorded.correction.could_shift:
        lines.append("Add --shift as well to move later pinned dates along.")
    return "\n" + "\n".join(lines)


def _without_dice(words: list[str]) -> list[str]:
    return [
        word
        for previous, word in zip(["", *words], words, strict=False)
        if "--dice" not in (previous, word.partition("=")[0])
    ]
