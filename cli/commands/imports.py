"""Bringing in what a GM already has: spreadsheets, and other tools' characters."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cli.options import DryRun, File, Json, present, sitting_of

if TYPE_CHECKING:
    from ledger.exchange.importing import Imported

Npc = Annotated[bool, typer.Option("--npc", help="Add new characters as NPCs.")]
Again = Annotated[bool, typer.Option("--again", help="Record even what an earlier import brought in.")]


def _source(help: str) -> Any:
    return typer.Argument(metavar="FILE", help=f"{help}; - reads standard input.", allow_dash=True)


def _report(ctx: typer.Context, done: "Imported", noun: str) -> None:
    def display() -> list[Any]:
        from cli.display.entries import batch_summary
        from cli.display.parts import indented, text
        from ledger.wording import counted

        first, last = done["entries"]
        parts: list[Any] = (
            batch_summary(done) if last >= first else [text(("Nothing new to record.", "bold"))]
        )
        if done["skipped"]:
            parts.append(text(f"Skipped {counted(done['skipped'], noun)} imported before."))
        if done["left_out"]:
            parts += [text(("Left out:", "bold")), *(indented(text(line)) for line in done["left_out"])]
        return parts

    present(ctx, done, display)


def import_rows(
    ctx: typer.Context,
    source: Annotated[Path, _source("A CSV, TSV or xlsx file with a header row")],
    command: Annotated[
        str,
        typer.Option("--as", metavar="COMMAND", help="What each row is, with any words that all rows share."),
    ],
    mappings: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="COLUMN=FIELD", help="What a column holds. With no field, it is left out."
        ),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Which sheet of a workbook.")] = None,
    session: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The session of rows with no date, or on a day when it began or ended."
        ),
    ] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Later results stand as played.")] = False,
    recompute: Annotated[
        bool, typer.Option("--recompute", help="Later entries that differ take their new results.")
    ] = False,
    roll_rest: Annotated[
        bool, typer.Option("--roll-rest", help="Let the ledger roll the dice that rows lack.")
    ] = False,
    npc: Npc = False,
    again: Again = False,
    dry_run: DryRun = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Record a spreadsheet, one command a row: all of it, or none.

    Columns are matched to the command's arguments and options by name. Rows may be in any order of date,
    and those that were imported before are skipped.

    Example: campaign import rows fate.csv --as "harn fp gain|spend" --map "Change=points"
    """
    from ledger.exchange import rows

    switches = [
        name for name, on in (("keep", keep), ("recompute", recompute), ("roll_rest", roll_rest)) if on
    ]
    options = rows.RowOptions(command, mappings or (), sheet, session, npc, switches)
    _report(
        ctx, rows.import_rows(sitting_of(ctx).book(), source, options, dry_run=dry_run, again=again), "row"
    )


def import_foundry(
    ctx: typer.Context,
    source: Annotated[Path, _source("An actor's Export Data file, or a list of actors")],
    npc: Npc = False,
    again: Again = False,
    dry_run: DryRun = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Make Hârn sheets from Foundry VTT actors.

    It reads the HârnMaster 3 and Song of Heroic Lands systems.

    Example: campaign import foundry fvtt-Actor-bran.json
    """
    from ledger.exchange import foundry

    done = foundry.import_foundry(sitting_of(ctx).book(), source, npc=npc, dry_run=dry_run, again=again)
    _report(ctx, done, "actor")


def import_edge(
    ctx: typer.Context,
    source: Annotated[Path, _source("A backup, a data file or a character, in JSON or YAML")],
    npc: Npc = False,
    again: Again = False,
    dry_run: DryRun = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Bring in characters, clocks and Story Beats from the Fate's Edge toolkit.

    Values come as they stand. A backup's passwords, chat and safety notes never reach the journal.

    Example: campaign import edge fates-edge-backup.json
    """
    from ledger.exchange import toolkit

    done = toolkit.import_edge(sitting_of(ctx).book(), source, npc=npc, dry_run=dry_run, again=again)
    _report(ctx, done, "character")
