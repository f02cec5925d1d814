"""Typer commands made from the library's forms, for their help and completion."""

import inspect
from collections.abc import Callable
from typing import Any

import typer

from cli.tree import from_function, reflowed
from ledger.errors import BadInput
from ledger.kernel.command import Command, Form, Typed
from ledger.syntax.params import ANSWERING, CORRECTING, PLACING, READING, RECORDING, Param, params_of

_PANELS = {"Dice": ANSWERING, "Place in the story": (*PLACING, *CORRECTING)}


def common_params(form: type[Form]) -> list[Param]:
    """The common options that can do something for this command."""
    if not issubclass(form, Command):
        return list(READING)
    name = form.stored_name
    idle = set()
    if name != "amend":
        idle |= set() if form.dice else {"dice", "roll_rest", "rolled", "ask"}
        idle |= set() if form.results else {"result"}
        idle |= set() if form.choices else {"choose"}
    if name in ("init", "undo", "redo"):
        idle |= {"keep", "recompute", "shift", "force"}
    if name in ("init", "undo", "redo", "void"):
        idle |= {"on", "before", "session", "force"}
    return [param for param in RECORDING if param.name not in idle]


def labels_of(form: type[Form]) -> list[tuple[str, str, str]]:
    """The option, label and help of everything that the table may be asked."""
    asked = (("--dice", "dice"), ("--result", "results"), ("--choose", "choices"))
    return [(flag, label, help) for flag, kind in asked for label, help in getattr(form, kind, {}).items()]


def _completer(param: Param) -> Callable[..., list[str]] | None:
    from cli.completion import complete_name

    kind = param.kind
    if isinstance(kind, tuple):
        return lambda incomplete: [word for word in kind if word.startswith(incomplete)]
    return complete_name if kind in (Typed.WHO, Typed.OWNER) else None


def param_help(param: Param) -> str:
    """With the words allowed, where they are too many for the value's placeholder, and the default."""
    allowed = (
        param.kind if isinstance(param.kind, tuple) and (not param.flag or "WORD" in param.metavar) else ()
    )
    words = "" if all(word in param.help for word in allowed) else f" One of: {', '.join(allowed)}."
    shows_default = type(param.default) in (int, str) and param.default and not isinstance(param.kind, Typed)
    return param.help + words + (f" Default: {param.default}." if shows_default else "")


def _parameter(param: Param, panel: str | None) -> inspect.Parameter:
    from rich.markup import escape

    help = escape(param_help(param))
    shared: dict[str, Any] = {"help": help, "show_default": False, "autocompletion": _completer(param)}
    empty = ... if param.required else None
    if not param.flag:
        declared = typer.Argument(empty, metavar=param.spelling, **shared)
    else:
        flags = [
            f"{param.flag}/{param.negation}" if param.negation else param.flag,
            *(["-f"] if param.name == "file" else []),
        ]
        metavar = None if param.kind is bool else param.metavar
        declared = typer.Option(empty, *flags, metavar=metavar, rich_help_panel=panel, **shared)
    annotation = bool | None if param.kind is bool else list[str] if param.many else str
    return inspect.Parameter(
        param.name, inspect.Parameter.KEYWORD_ONLY, default=declared, annotation=annotation
    )


def described(form: type[Form]) -> Any:
    """The form as a Typer command with all its parameters."""
    from rich.markup import escape

    def declaration(**_: object) -> None:
        raise BadInput(f"Put the options of {form.stored_name} after it. For example: {form.example}")

    parameters = [_parameter(param, None) for param in params_of(form)]
    for param in common_params(form):
        panel = next((title for title, group in _PANELS.items() if param in group), "Common options")
        parameters.append(_parameter(param, panel))
    declaration.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    declaration.__annotations__ = {each.name: each.annotation for each in parameters}
    labels = "\n".join(f"{flag} {label}: {help}" for flag, label, help in labels_of(form))
    parts = [reflowed(form.__doc__), labels, f"Example: campaign {form.example}"]
    return from_function(form.stored_name, declaration, help=escape("\n\n".join(filter(None, parts))))
