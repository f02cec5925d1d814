"""The options that the reading commands share."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cli import terminal
from cli.completion import complete_name
from cli.sitting import Sitting

if TYPE_CHECKING:
    from ledger.views.vantage import Vantage

_COMMON = "Common options"


def _use_file(ctx: typer.Context, file: str | None) -> str | None:
    if file and not ctx.resilient_parsing:
        ctx.obj.file = file
    return file


AsOf = Annotated[
    str | None,
    typer.Option(
        metavar="POINT", help="As things stood at a DATE, session:N or entry:N.", rich_help_panel=_COMMON
    ),
]
AsRecorded = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="As the journal had it at entry N, before later corrections.",
        rich_help_panel=_COMMON,
    ),
]
Player = Annotated[bool, typer.Option("--player", help="Only what players may see.", rich_help_panel=_COMMON)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.", rich_help_panel=_COMMON)]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and record nothing.")]
File = Annotated[
    str | None,
    typer.Option(
        "--file", "-f", metavar="FILE", help="The journal.", callback=_use_file, rich_help_panel=_COMMON
    ),
]
OnlyCharacter = Annotated[
    str | None,
    typer.Option("--character", metavar="NAME", help="Only this character.", autocompletion=complete_name),
]


def sitting_of(ctx: typer.Context) -> Sitting:
    sitting: Sitting = ctx.obj
    return sitting


def vantage_of(ctx: typer.Context) -> "Vantage":
    """From the command's --as-of, --as-recorded and --player."""
    from ledger.views.vantage import Vantage

    given = ctx.params
    vantage = Vantage(
        sitting_of(ctx).book(), given.get("as_of"), given.get("as_recorded"), given.get("player", False)
    )
    if vantage.player:
        from ledger.views.steps import secret_moves

        for line in secret_moves(
            vantage, given.get("character") or (given["name"] if ctx.info_name == "show" else None)
        ):
            terminal.complain(f"For the GM: {line}")
    return vantage


def present(ctx: typer.Context, data: Any, display: Callable[[], Iterable[Any]]) -> None:
    """Print the data if --json was given, and otherwise its display."""
    if ctx.params["json"]:
        terminal.write_json(data)
    else:
        terminal.show(*display())
