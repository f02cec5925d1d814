"""Getting the campaign out: for players, for spreadsheets and for other tools."""

import os
from collections.abc import Iterable
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cli import terminal
from cli.display.parts import text
from cli.options import AsOf, AsRecorded, File, Json, OnlyCharacter, Player, present, vantage_of
from ledger.errors import BadInput
from ledger.names import pick, quoted
from ledger.output import replaced_file
from ledger.wording import counted

if TYPE_CHECKING:
    from ledger.views.vantage import Vantage

FORMATS = ("html", "markdown", "csv", "json", "jsonl", "play")
_BY_SUFFIX = {f".{name}": name for name in FORMATS if name != "markdown"} | {".htm": "html"}


def export(
    ctx: typer.Context,
    # An option cannot take its value or leave it, so the words after --force arrive as an argument.
    reason: Annotated[str | None, typer.Argument(metavar="REASON", hidden=True)] = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="html, markdown, csv, json, jsonl or play. Otherwise the ending of --out tells.",
            autocompletion=lambda: FORMATS,
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="The file, or for markdown the folder. Otherwise standard output.",
            readable=False,
        ),
    ] = None,
    character: OnlyCharacter = None,
    schema: Annotated[bool, typer.Option("--schema", help="The JSON Schema of the json format.")] = False,
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Write a play script though it would replay otherwise. A REASON may follow."
        ),
    ] = False,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Write the campaign out as a page, notes, a table, data or a script.

    html: one page for the table. markdown: a folder for Obsidian. csv: a row for each change.

    json: the sheets and the log. jsonl: the whole journal. play: a script that run replays.

    Example: campaign export --format html --player --out table.html
    """
    if reason is not None and not force:
        raise BadInput(
            f"{quoted(reason)} is not expected here. Name the format with --format and the file with --out."
        )
    path = None if out is None or str(out) == "-" else Path(os.path.expanduser(out))  # noqa: PTH111 (Path's raises on an unknown user)
    format = _format(format, path, "json" if schema or json else None)
    if schema and format != "json":
        raise BadInput("--schema describes the json format. Use it with --format json.")
    if format == "markdown":
        _write_notes(ctx, path, character)
    elif format == "json":
        document = _document(ctx, character, schema)
        if path:
            _write_file(ctx, path, format, [dumps(document, ensure_ascii=False, indent=2), "\n"])
        else:
            terminal.write_json(document)
    else:
        pieces = _pieces(format, vantage_of(ctx), character, force)
        if path:
            _write_file(ctx, path, format, pieces)
        elif json:
            terminal.write_json({"format": format, "text": "".join(pieces)})
        else:
            for piece in pieces:
                terminal.write(terminal.plain(piece) if terminal.is_watched() else piece)


def _format(named: str | None, path: Path | None, fallback: str | None) -> str:
    if named is not None:
        return pick("markdown" if named.lower() == "md" else named, FORMATS, "format")
    if found := _BY_SUFFIX.get(path.suffix.lower()) if path else fallback:
        return found
    raise BadInput(f"Say what to write with --format: {', '.join(FORMATS)}.")


def _document(ctx: typer.Context, character: str | None, schema: bool) -> dict[str, Any]:
    from ledger.exchange.chronicle import Chronicle
    from ledger.exchange.json_export import export_json, export_schema

    return export_schema() if schema else export_json(Chronicle(vantage_of(ctx), character))


def _pieces(format: str, vantage: "Vantage", character: str | None, force: bool) -> Iterable[str]:
    from ledger.exchange.chronicle import Chronicle

    if format == "jsonl":
        from ledger.exchange.journal_lines import export_lines

        if character is not None:
            raise BadInput(
                "jsonl is the whole journal, so it takes no --character. For one character, use --format json."
            )
        return export_lines(vantage)
    if format == "play":
        from ledger.exchange.play import export_play

        return [export_play(vantage, force=force, character=character)]
    if format == "csv":
        from ledger.exchange.csv_export import export_csv

        return export_csv(Chronicle(vantage, character))
    from ledger.exchange.page import export_page

    return [export_page(Chronicle(vantage, character))]


def _write_file(ctx: typer.Context, path: Path, format: str, pieces: Iterable[str]) -> None:
    # Excel reads a file as UTF-8 only if it opens with a byte-order mark.
    encoding = "utf-8-sig" if format == "csv" else "utf-8"
    with replaced_file(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        file.writelines(pieces)
    warned = format == "html" and not ctx.params["player"]
    advice = " It is the GM's copy; for the table, add --player." * warned
    present(ctx, {"format": format, "out": str(path)}, lambda: [text(f"Wrote {path}.{advice}")])


def _write_notes(ctx: typer.Context, folder: Path | None, character: str | None) -> None:
    from ledger.exchange.chronicle import Chronicle
    from ledger.exchange.markdown_export import export_markdown

    if folder is None:
        raise BadInput("markdown is a folder of notes. Name it with --out FOLDER.")
    filed = export_markdown(Chronicle(vantage_of(ctx), character), folder)
    summary = f"Wrote {counted(len(filed['written']), 'note')} in {folder}."
    if filed["unchanged"]:
        summary += f" Up to date already: {len(filed['unchanged']):,}."
    lines = [
        text(summary),
        *(text(f"Removed {place}, which is not in this export.") for place in filed["removed"]),
    ]
    lines += [
        text(
            (
                f"! Left {place} alone: it was written or changed by someone else. Delete it to have it renewed.",
                "yellow",
            )
        )
        for place in filed["left_alone"]
    ]
    present(ctx, {"format": "markdown", "out": str(folder), **filed}, lambda: lines)
