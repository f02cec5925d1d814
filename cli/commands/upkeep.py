"""Looking after the journal file."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from cli.display.parts import text
from cli.options import DryRun, File, Json, present, sitting_of
from ledger.wording import counted


def verify(
    ctx: typer.Context,
    seal: Annotated[str | None, typer.Option(metavar="HASH", help="A seal that session end printed.")] = None,
    json: Json = False,
    file: File = None,
) -> None:
    """Check the file, its schema and every hash.

    With a seal, it also finds a journal that was cut or rewritten before that point.

    Example: campaign verify --seal 5f0c2a91d4e7b368
    """
    from ledger.journal import upkeep
    from ledger.journal.chain import SEAL_LENGTH

    path = sitting_of(ctx).path()
    head, sealed = upkeep.verify(path, seal)
    lines = [
        f"{path} is sound: {counted(head.number, 'entry', 'entries')}. Its seal is {head.hash[:SEAL_LENGTH]}."
    ]
    lines += [f"Your seal is that of #{sealed}, so nothing up to there has been rewritten."] if sealed else []
    data = {"ok": True, "entries": head.number, "seal": head.hash[:SEAL_LENGTH], "sealed_entry": sealed}
    present(ctx, data, lambda: map(text, lines))


def backup(
    ctx: typer.Context,
    target: Annotated[Path, typer.Argument(metavar="FILE", help="The copy to make. It must not exist yet.")],
    json: Json = False,
    file: File = None,
) -> None:
    """Make a verified copy of the journal.

    Example: campaign backup backups/aleath-2026-01-31.db
    """
    from ledger.journal.file import Journal
    from ledger.journal.upkeep import copy_file

    with closing(Journal.open(sitting_of(ctx).path())) as journal:
        head = copy_file(journal, target)
    said = f"Copied {counted(head.number, 'entry', 'entries')} to {target}, and verified the copy."
    present(ctx, {"file": str(target), "entries": head.number}, lambda: [text(said)])


def recover(
    ctx: typer.Context,
    target: Annotated[Path, typer.Argument(metavar="FILE", help="The new journal. It must not exist yet.")],
    json: Json = False,
    file: File = None,
) -> None:
    """Copy what still verifies from a damaged journal to a new file.

    Example: campaign -f damaged.db recover rescued.db
    """
    from ledger.journal import upkeep

    kept, trouble = upkeep.recover(sitting_of(ctx).path(), target)
    lines = [
        f"Recovered entries #1 to #{kept} into {target}.",
        f"It stopped there: {trouble}" if trouble else "Every entry in the file verified.",
    ]
    present(ctx, {"file": str(target), "entries": kept, "stopped": trouble}, lambda: map(text, lines))


def import_journal(
    ctx: typer.Context,
    source: Annotated[
        Path, typer.Argument(metavar="FILE", help="A file made by export --format jsonl.", allow_dash=True)
    ],
    dry_run: DryRun = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Restore an exported journal, or bring an older copy of it up to date.

    Example: campaign -f aleath.db import journal laptop.jsonl
    """
    from ledger.exchange.journal_lines import extend, read_lines
    from ledger.journal.chain import SEAL_LENGTH

    incoming, sitting = read_lines(source), sitting_of(ctx)
    if sitting.has_journal:
        added, path = extend(sitting.book(), incoming, dry_run=dry_run), sitting.path()
    else:
        added, path = range(1, incoming.head.number + 1), sitting.new_path(incoming)
        if not dry_run:
            sitting.create(incoming)
    seal = incoming.head.hash[:SEAL_LENGTH]
    said = f"{'Would add' if dry_run else 'Added'} #{added.start} to #{added.stop - 1} to {path}. The seal is {seal}."
    data = {
        "file": str(path),
        "added": len(added),
        "entry": incoming.head.number,
        "seal": seal,
        "dry_run": dry_run,
    }
    present(ctx, data, lambda: [text(said if added else f"{path} holds all of these entries already.")])
