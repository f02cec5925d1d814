"""A command's model as a Typer command, for its help and completion."""

import inspect
import re
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import typer
from rich.markup import escape
from typer.core import TyperCommand

from cli.context import CliContext
from ledger.base.errors import BadInput, LedgerError
from ledger.base.names import completes
from ledger.model.commands import CommandModel, Typed
from ledger.model.params import Param, params_of
from ledger.syntax.line import flags_of
from ledger.syntax.options import ANSWERING, CORRECTING, PLACING, useful_options

_PANELS = {"Dice": ANSWERING, "Place in the story": (*PLACING, *CORRECTING)}
NAMES = (Typed.WHO, Typed.OWNER, Typed.CHARACTER)


def reflowed(help: str | None) -> str:
    """Typer keeps a docstring's line ends, which fall in the wrong places on a terminal."""
    return re.sub(r"(?<!\n)\n(?!\n)", " ", inspect.cleandoc(help or ""))


def tidied(params: list[Any]) -> list[Any]:
    """Python's type names, such as <bool>, mean nothing to a GM."""
    for param in params:
        if param.param_type_name == "argument" or param.metavar is None:
            param.display_type_rich = lambda ctx: None
    return params


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> Any:
        return tidied(super().get_params(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]


def complete_name(ctx: typer.Context, incomplete: str) -> list[str]:
    file = ctx.params.get("file") or ctx.find_root().params.get("file")
    with suppress(LedgerError), closing(CliContext(file)) as context:
        return [
            each.name
            for each in context.campaign().latest.state.characters.values()
            if completes(incomplete, each.name) and not each.retired
        ]
    return []


def labels_of(model: type[CommandModel]) -> list[tuple[str, str, str]]:
    """The option, label and help of everything that the table may be asked."""
    asked = (("--dice", "dice"), ("--result", "results"), ("--choose", "choices"))
    return [(flag, label, help) for flag, kind in asked for label, help in getattr(model, kind, {}).items()]


def _completer(param: Param) -> Callable[..., list[str]] | None:
    kind = param.kind
    if isinstance(kind, tuple):
        return lambda incomplete: [word for word in kind if word.startswith(incomplete)]
    return complete_name if kind in NAMES else None


def param_help(param: Param) -> str:
    """With the words allowed, where they are too many for the value's placeholder, and the default."""
    allowed = (
        param.kind if isinstance(param.kind, tuple) and (not param.flag or "WORD" in param.metavar) else ()
    )
    words = "" if all(word in param.help for word in allowed) else f" One of: {', '.join(allowed)}."
    shows_default = type(param.default) in (int, str) and param.default and not isinstance(param.kind, Typed)
    return param.help + words + (f" Default: {param.default}." if shows_default else "")


def _parameter(model: type[CommandModel], param: Param, panel: str | None) -> inspect.Parameter:
    help = escape(param_help(param))
    shared: dict[str, Any] = {"help": help, "show_default": False, "autocompletion": _completer(param)}
    empty = ... if param.required else None
    if not param.flag:
        declared = typer.Argument(empty, metavar=param.spelling, **shared)
    else:
        flags = [
            f"{param.flag}/{param.negation}" if param.negation else param.flag,
            *(flag for flag, each in flags_of(model).items() if each == param and not flag.startswith("--")),
        ]
        metavar = None if param.kind is bool else param.metavar
        declared = typer.Option(empty, *flags, metavar=metavar, rich_help_panel=panel, **shared)
    annotation = bool | None if param.kind is bool else list[str] if param.many else str
    return inspect.Parameter(
        param.name, inspect.Parameter.KEYWORD_ONLY, default=declared, annotation=annotation
    )


def described(model: type[CommandModel]) -> Any:
    """The command as Typer would have it."""

    def declaration(**_: object) -> None:
        raise BadInput(f"Put the options of {model.stored_name} after it. For example: {model.example}")

    parameters = [_parameter(model, param, None) for param in params_of(model)]
    for param in useful_options(model):
        panel = next((title for title, group in _PANELS.items() if param in group), "Common options")
        parameters.append(_parameter(model, param, panel))
    declaration.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    declaration.__annotations__ = {each.name: each.annotation for each in parameters}
    labels = "\n".join(f"{flag} {label}: {help}" for flag, label, help in labels_of(model))
    parts = [reflowed(model.__doc__), labels, f"Example: campaign {model.example}"]
    app = typer.Typer(add_completion=False, rich_markup_mode="rich")
    help = escape("\n\n".join(filter(None, parts)))
    app.command(model.stored_name.rpartition(" ")[2], cls=_Command, help=help)(declaration)
    return typer.main.get_command(app)
