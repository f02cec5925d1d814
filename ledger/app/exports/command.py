"""The `export` command."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from ledger.app.exports.chronicle import Chronicle
from ledger.app.exports.csv_export import export_csv
from ledger.app.exports.journal_lines import export_lines
from ledger.app.exports.json_export import export_json, export_schema
from ledger.app.exports.markdown_export import export_markdown
from ledger.app.exports.own_files import export_file, stamped
from ledger.app.exports.play import export_play
from ledger.app.exports.vault import Filed
from ledger.app.workspace import Task, Workspace
from ledger.base.errors import BadInput
from ledger.base.names import pick, quoted
from ledger.base.results import Listing, Result, json_text
from ledger.model.commands import CharacterName, FilePath, Text, argument, option
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.line import Line
from ledger.write.call import Call

FORMATS = ("html", "markdown", "csv", "json", "jsonl", "play", "sqlite")
_BY_SUFFIX = {f".{name}": name for name in FORMATS if name != "markdown"}
_BY_SUFFIX |= {".htm": "html", ".sqlite3": "sqlite"}
_NEEDS_OUT = {"markdown": ("a folder of notes", "FOLDER"), "sqlite": ("a database", "FILE")}


@dataclass(frozen=True)
class ExportedText(Result):
    format: str
    pieces: Iterable[str]

    def data(self) -> object:
        return {"format": self.format, "text": "".join(self.pieces)}


@dataclass(frozen=True)
class ExportedDocument(Listing):
    document: object


@dataclass(frozen=True)
class ExportedFile(Result):
    format: str
    out: str
    for_gm: bool
    notes: Filed | None = None

    def data(self) -> object:
        return {"format": self.format, "out": self.out, **(vars(self.notes) if self.notes else {})}


class Export(Task, name="export"):
    """Write the campaign out as a page, notes, tables, data or a script.

    html: one page for the table. markdown: a folder for Obsidian. csv: a row for each change.
    sqlite: tables for Datasette or DB Browser.

    json: the sheets and the log. jsonl: the whole journal. play: a script that run replays.
    """

    example = "export --format html --player --out table.html"
    takes = "reading"
    writes = "out"
    reason: Text | None = argument("Words that may follow --force.", None)
    format: Text | None = option(
        "html, markdown, csv, sqlite, json, jsonl or play. Otherwise the ending of --out tells.",
        None,
        metavar="FORMAT",
    )
    out: FilePath | None = option(
        "The file, or for markdown the folder. Otherwise standard output.", None, metavar="PATH"
    )
    into: FilePath | None = option(
        "For markdown, your own vault: it keeps a marked block in each subject's note.", None, metavar="VAULT"
    )
    character: CharacterName | None = option(
        "Only this character, secrets too. For their player, use --seen-by.", None
    )
    semicolons: bool = option(
        "Part a csv's columns as Excel expects where numbers have a decimal comma.", False
    )
    describe: bool = option("The JSON Schema of the json format.", False, flag="schema")
    force: bool = option("Write a play script though it would replay otherwise.", False)

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        if self.reason is not None and not self.force:
            raise BadInput(
                f"{quoted(self.reason)} is not expected here. Name the format with --format and the file with --out."
            )
        if self.into:
            return self._into(self.into, workspace.viewpoint(line))
        path = None if str(self.out) == "-" else self.out
        format = _format(self.format, path, "json" if self.describe or line.switch("json") else None)
        if self.describe:
            if format != "json":
                raise BadInput("--schema describes the json format. Use it with --format json.")
            return _delivered(ExportedDocument(export_schema()), path, for_gm=False)
        viewpoint = workspace.viewpoint(line)
        if format not in _NEEDS_OUT:
            return _delivered(self._content(format, viewpoint), path, for_gm=not viewpoint.player)
        if path is None:
            what, place = _NEEDS_OUT[format]
            raise BadInput(f"{format} is {what}. Name it with --out {place}.")
        chronicle = Chronicle(viewpoint, self.character)
        if format == "markdown":
            return ExportedFile(format, str(path), not viewpoint.player, export_markdown(chronicle, path))
        from ledger.app.exports.sqlite_export import export_sqlite

        with export_file(path) as draft:
            export_sqlite(chronicle, draft)
        return ExportedFile(format, str(path), not viewpoint.player)

    def _into(self, vault: Path, viewpoint: Viewpoint) -> Result:
        from ledger.app.exports.into_vault import export_into

        if self.out or self.describe or _format(self.format, None, "markdown") != "markdown":
            raise BadInput("--into keeps notes in a vault. Use it with --format markdown, and without --out.")
        filed = export_into(Chronicle(viewpoint, self.character), viewpoint.present.history.order, vault)
        return ExportedFile("markdown", str(vault), not viewpoint.player, filed)

    def _content(self, format: str, viewpoint: Viewpoint) -> ExportedText | ExportedDocument:
        if format == "jsonl":
            return ExportedText(format, export_lines(viewpoint, self.character))
        if format == "play":
            return ExportedText(format, [stamped(export_play(viewpoint, self.character, force=self.force))])
        chronicle = Chronicle(viewpoint, self.character)
        if format == "json":
            return ExportedDocument(export_json(chronicle))
        if format == "csv":
            return ExportedText(format, export_csv(chronicle, ";" if self.semicolons else ","))
        from ledger.app.exports.page import export_page

        return ExportedText(format, export_page(chronicle))


def _format(named: str | None, path: Path | None, fallback: str | None) -> str:
    if named is not None:
        return pick("markdown" if named.lower() == "md" else named, FORMATS, "format")
    if found := _BY_SUFFIX.get(path.suffix.lower()) if path else fallback:
        return found
    raise BadInput(f"Say what to write with --format: {', '.join(FORMATS)}.")


def _delivered(content: ExportedText | ExportedDocument, path: Path | None, *, for_gm: bool) -> Result:
    if path is None:
        return content
    if isinstance(content, ExportedDocument):
        content = ExportedText("json", chain(json_text(content), "\n"))
    # Excel reads a file as UTF-8 only if it opens with a byte-order mark.
    encoding = "utf-8-sig" if content.format == "csv" else "utf-8"
    with export_file(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        file.writelines(content.pieces)
    return ExportedFile(content.format, str(path), for_gm)
