"""How things came to be."""

from contextlib import suppress
from typing import Annotated

import typer

from cli import terminal
from cli.completion import complete_name
from cli.options import AsOf, AsRecorded, File, Json, OnlyCharacter, Player, present, vantage_of

LATEST = 40

From = Annotated[
    str | None, typer.Option("--from", metavar="POINT", help="From an in-world DATE, session:N or entry:N.")
]
To = Annotated[
    str | None, typer.Option("--to", metavar="POINT", help="Up to an in-world DATE, session:N or entry:N.")
]


def log(
    ctx: typer.Context,
    number: Annotated[int | None, typer.Argument(metavar="N", help="Show this one entry in full.")] = None,
    character: OnlyCharacter = None,
    kind: Annotated[
        list[str] | None,
        typer.Option(metavar="WORDS", help='Words of a command: harn, astromancy, "edge roll".'),
    ] = None,
    session: Annotated[int | None, typer.Option(metavar="N", help="Only this session.")] = None,
    start: From = None,
    end: To = None,
    since: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Recorded on or after a real date.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Recorded on or before a real date.")
    ] = None,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the last N.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also corrections, and what they voided or replaced.")
    ] = False,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """List the entries in story order, or show one in full.

    At a terminal, with no filter, it lists the latest 40.

    Example: campaign log --character Bran --kind harn --last 10
    """
    from cli.display import history
    from ledger.views import log as views

    vantage = vantage_of(ctx)
    if number is not None:
        entry = views.one_entry(vantage, number)
        present(ctx, entry, lambda: history.one_entry(entry))
        return
    wanted = views.Filter(character, kind or (), session, start, end, since, until, last)
    if cut := wanted == views.Filter() and not json and terminal.is_watched():
        wanted.last = LATEST
    found = views.whole_log(vantage, wanted) if everything else list(views.log(vantage, wanted))
    present(ctx, found, lambda: [history.Log(found) if found else "No entry matches."])
    if cut and len(found) == LATEST:
        terminal.complain(
            f"These are the latest {LATEST}. For more, use --last N, --session N or --from entry:1."
        )


def why(
    ctx: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help='A character, or "campaign".', autocompletion=complete_name)
    ],
    path: Annotated[str, typer.Argument(metavar="PATH", help="A dotted path into the JSON of show.")],
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Show the entries that made a value what it is.

    Example: campaign why Bran harn.fp
    """
    from cli.display import history
    from ledger.views.why import headline
    from ledger.views.why import why as explain

    vantage = vantage_of(ctx)
    found = explain(vantage, name, path)
    present(ctx, found, lambda: history.reasons(headline(vantage, name, path), found))


def replay(
    ctx: typer.Context,
    start: From = None,
    end: To = None,
    character: OnlyCharacter = None,
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter after each entry; q stops.")] = False,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Tell the campaign entry by entry, with the working and the changes.

    Example: campaign replay --from session:2 --to session:3 --step
    """
    from cli.display.entries import in_full
    from ledger.views import log as views

    told = views.log(vantage_of(ctx), views.Filter(character, start=start, end=end))
    if json:
        terminal.write_json(list(told))
        return
    for view in list(told):
        terminal.show(*in_full(view), "")
        if step and terminal.is_interactive():
            reply = "q"
            with suppress(EOFError):
                reply = terminal.ask("Enter for the next, q to stop:")
            if reply.lower() == "q":
                return


def recap(
    ctx: typer.Context,
    session: Annotated[int | None, typer.Argument(metavar="SESSION", help="Otherwise the latest.")] = None,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Sum up a session: net changes, notes, and what was due next.

    Example: campaign recap 3 --player
    """
    from cli.display import history
    from ledger.views import sessions

    found = sessions.recap(vantage_of(ctx), session)
    present(ctx, found, lambda: history.session_recap(found))


def session_list(
    ctx: typer.Context,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """List the sessions, with their real and in-world dates.

    Example: campaign session list
    """
    from cli.display import history
    from ledger.views.sessions import sessions

    found = sessions(vantage_of(ctx))
    present(ctx, found, lambda: [history.session_list(found)])


def audit(
    ctx: typer.Context,
    dice: Annotated[
        bool, typer.Option("--dice", help="Instead, show how each character's dice have fallen.")
    ] = False,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Decide every entry again from its dice, and list what differs.

    Exits 1 only for differences that nobody has accepted.

    Example: campaign audit --dice
    """
    from cli.display import history
    from ledger.views import audit as views
    from ledger.views.spread import spreads

    if dice:
        found = spreads(vantage_of(ctx))
        present(ctx, found, lambda: [history.dice_report(found)])
        return
    report = views.audit(vantage_of(ctx))
    present(ctx, report, lambda: history.audit_report(report))
    raise typer.Exit(0 if report["ok"] else 1)
