"""Running scripts: the GM's own, and the demonstration."""

from pathlib import Path
from typing import Annotated, Any

import typer

from cli import terminal
from cli.options import DryRun, File, Json, present, sitting_of

_TOUR = (
    ("The party as it stands", ["show"]),
    ("A reading, with working that you can check against the book", ["log", "9"]),
    ("Why Bran has the Fate Points that he has", ["why", "Bran", "harn.fp"]),
    ("The ledger keeps the 30-day limits", ["harn", "astromancy", "Ylsa", "Bran"]),
    ("What is running, and when it ends", ["due"]),
    (
        "A die was mistyped sessions ago. What would mending it change?",
        ["amend", "9", "--dice", "fp=10,9,4,3"],
    ),
    ("Every entry decided again from its dice", ["audit"]),
)


def run(
    ctx: typer.Context,
    script: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="One command a line; - reads standard input.", allow_dash=True),
    ],
    again: Annotated[bool, typer.Option("--again", help="Run it though it has been run before.")] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Print every entry with its working.")
    ] = False,
    dry_run: DryRun = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Record a script of commands: all of it, or none.

    A script that begins with init makes its own journal.

    Example: campaign run session-12.play
    """
    from cli.display.entries import batch_summary, in_full
    from cli.recording import show_preview
    from ledger.book import Book
    from ledger.syntax.files import read_text
    from ledger.syntax.script import parse_script
    from ledger.views.differences import NeedsDecision

    parsed = parse_script(read_text(script), "standard input" if str(script) == "-" else str(script))
    book = Book.blank() if parsed.starts_campaign else sitting_of(ctx).book()
    views: list[dict[str, Any]] = []
    try:
        done = book.run(parsed, again=again, dry_run=dry_run, each=views.append if verbose else None)
    except NeedsDecision as preview:
        show_preview(preview, json)
        raise
    if parsed.starts_campaign and not dry_run:
        done["file"] = str(sitting_of(ctx).create(book))
    present(
        ctx,
        done | ({"log": views} if verbose else {}),
        lambda: [*(part for view in views for part in in_full(view)), *batch_summary(done)],
    )


def demo(ctx: typer.Context, json: Json = False, file: File = None) -> None:
    """Build an example campaign and tour it.

    It leaves nothing behind, unless -f names a new journal in which to keep it.

    Example: campaign demo
    """
    from tempfile import TemporaryDirectory

    import ledger
    from cli.display.parts import text
    from cli.main import execute
    from cli.sitting import Sitting
    from ledger.book import Book
    from ledger.syntax.files import read_text
    from ledger.syntax.script import parse_script
    from ledger.syntax.words import join

    book = Book.blank()
    book.run(parse_script(read_text(Path(ledger.__file__).parents[1] / "campaigns" / "demo.play")))
    kept = sitting_of(ctx).file
    with TemporaryDirectory() as folder:
        tour = Sitting(default=Path(folder, "demo.db"))
        tour.file = kept
        tour.create(book)
        try:
            if json:
                execute(["show", "--json"], tour)
                return
            for caption, words in _TOUR:
                terminal.show(
                    "", text((f"# {caption}", "dim")), text(("$ " + join(["campaign", *words]), "bold cyan"))
                )
                with terminal.unattended():
                    execute(words, tour)
        finally:
            tour.close()
    keep = f"It is kept in {kept}." if kept else "To keep it: campaign -f demo.db demo"
    terminal.show(
        "",
        text(f"That was an example campaign. {keep}"),
        text("To start your own: campaign init NAME --game harn"),
    )
