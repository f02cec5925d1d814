"""One command line, from its words to its exit code. Errors are printed here and nowhere else."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress

from cli import terminal
from cli.catalogue import CATALOGUE
from cli.context import CliContext
from cli.terminal.display import present
from cli.terminal.prompts import perform_asking
from ledger.base.errors import LedgerError
from ledger.syntax.advice import advice, advised
from ledger.syntax.line import Line

INTERRUPTED = 130
LATEST = 40


def _leading_file(words: list[str]) -> tuple[str | None, list[str]]:
    if len(words) > 2 and words[0] in ("-f", "--file"):
        return words[1], words[2:]
    if words and re.match("--file=.|-f.", words[0]):
        return re.sub("^(--file=|-f)", "", words[0]), words[1:]
    return None, words


def _dispatch(typed: list[str], context: CliContext) -> int:
    """The library reads every command, so a line means the same here as in a script. Typer only completes."""
    file, words = _leading_file(typed)
    options = words[: words.index("--")] if "--" in words else words
    if "--help" in options or CATALOGUE.leading(words) is None:
        from cli.terminal.help import give_help

        with terminal.delivering(sys.stdout):
            return give_help(words)
    line = CATALOGUE.parse(words)
    context.file = line.text("file") or file or context.file
    brief = _made_brief(line)
    result = perform_asking(line, context)
    if result is None:
        return 0
    if line.texts.get(line.model.writes, ["-"]) != ["-"]:
        context.has_changed_files = True
    if present(result, line.switch("json")) == LATEST and brief:
        terminal.complain(
            f"These are the latest {LATEST}. For more, use --last N, --session N or --from entry:1."
        )
    if merges := advice(context.merges_due()):
        terminal.complain(merges)
    return result.exit_code


def _made_brief(line: Line) -> bool:
    unless = line.model.brief_unless
    if not unless or line.texts.keys() & unless or line.switch("json") or not terminal.is_watched():
        return False
    line.texts["last"] = [str(LATEST)]
    return True


def execute(words: Sequence[str], context: CliContext) -> int:
    code = 0
    try:
        code = _dispatch(list(words), context)
        if code == INTERRUPTED:
            raise KeyboardInterrupt
        terminal.flush()
    except terminal.OutputLost as lost:
        if lost.args[0]:
            terminal.complain(f"The output could not be written: {lost}.")
            # A code other than 0 promises that nothing was written.
            return 0 if context.has_recorded else 2
    except LedgerError as error:
        context.offer_backup(error)
        terminal.complain(advised(error))
        return error.exit_code
    except KeyboardInterrupt:
        terminal.complain("\nStopped." if context.has_recorded else "\nStopped. Nothing was recorded.")
        return INTERRUPTED
    return code


def run_process(words: Sequence[str]) -> int:
    terminal.prepare()
    context = CliContext()
    try:
        code = execute(words, context)
    finally:
        # What was asked is done, and Ctrl-C now costs only the index.
        with suppress(KeyboardInterrupt):
            context.close()
    with suppress(terminal.OutputLost):
        terminal.flush()
    return code
