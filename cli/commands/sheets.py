"""How things stand."""

from typing import Annotated

import typer

from cli.completion import complete_name
from cli.display import sheets
from cli.display.parts import Grid, indented, text
from cli.options import AsOf, AsRecorded, File, Json, OnlyCharacter, Player, present, vantage_of


def show(
    ctx: typer.Context,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME", help="A character; otherwise the party.", autocompletion=complete_name
        ),
    ] = None,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """Show the party, or one character's sheets.

    Example: campaign show Bran --as-of session:2
    """
    vantage = vantage_of(ctx)
    state = vantage.state
    present(
        ctx,
        vantage.show(name) if json else None,
        lambda: sheets.party(state) if name is None else sheets.sheet(state, vantage.character(name)),
    )


def due(
    ctx: typer.Context,
    character: OnlyCharacter = None,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """List the rolls to make, and when each limit, effect and timer ends.

    Example: campaign due --character Bran
    """
    from ledger.views.due import all_due, due_view

    vantage = vantage_of(ctx)
    who = vantage.character(character).id if character else None
    found = [due_view(each, vantage.state) for each in all_due(vantage.state) if who in (None, each.who)]
    today = vantage.state.calendar.when(vantage.state.now)
    present(
        ctx,
        found,
        lambda: [
            text(f"It is {today}." + " Nothing is due or running." * (not found)),
            *sheets.due_list(found),
        ],
    )


def character_list(
    ctx: typer.Context,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    player: Player = False,
    json: Json = False,
    file: File = None,
) -> None:
    """List the characters, retired ones too.

    Example: campaign character list
    """
    everyone = [each for each in vantage_of(ctx).state.characters.values() if not (player and each.secret)]
    found = [
        {
            "name": each.name,
            "entry": each.id,
            "npc": each.npc,
            "retired": each.retired,
            "secret": each.secret,
            "games": [] if each.unseen else list(each.sheets),
        }
        for each in everyone
    ]
    rows = [
        (each.name + sheets.role(each), f"#{each.id}", "" if each.unseen else ", ".join(each.sheets))
        for each in everyone
    ]
    present(
        ctx, found, lambda: [Grid(rows, ["name", "added", "sheets"]) if rows else text("No characters yet.")]
    )


def rules_list(
    ctx: typer.Context,
    as_of: AsOf = None,
    as_recorded: AsRecorded = None,
    json: Json = False,
    file: File = None,
) -> None:
    """List the house rules of the games played, with the values in force.

    Example: campaign rules list
    """
    from ledger.core.setup import house_rules

    state = vantage_of(ctx).state
    found, parts = [], []
    for rule in house_rules(state).values():
        options = (
            [f"{rule.options[0]} to {rule.options[-1]}"]
            if isinstance(rule.options, range)
            else list(rule.options)
        )
        value, default = rule.text(state), rule.default_text
        found.append(
            {"key": rule.key, "value": value, "default": default, "options": options, "help": rule.help}
        )
        others = f"  ({', '.join(options)}{'' if value == default else f'; default {default}'})"
        parts += [text((rule.key, "bold"), f" = {value}", (others, "dim")), indented(text(rule.help), 4)]
    present(ctx, found, lambda: parts or [text("The games played have no house rules.")])
