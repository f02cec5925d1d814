"""The options that commands have in common."""

from typing import Any

from ledger.model.commands import Command, CommandModel, Typed
from ledger.model.params import Kind, Param, params_of


def _option(name: str, help: str, kind: Kind = Typed.TEXT, **more: Any) -> Param:
    return Param(name, help, kind, **{"flag": f"--{name.replace('_', '-')}", **more})


def _switch(name: str, help: str, default: bool | None = False) -> Param:
    return _option(name, help, bool, default=default)


JSON = _switch("json", "Print JSON.")
FILE = _option("file", "The journal.", Typed.PATH)
DRY_RUN = _switch("dry_run", "Show what would happen, and record nothing.")
ANSWERING = (
    _option("dice", 'Dice rolled at the table, by label: "test=37 fp=10,9".', many=True),
    _switch("roll_rest", "Let the ledger roll the labels left out."),
    _option("result", "What came of a roll whose dice are lost: LABEL=RESULT.", many=True),
    _option("choose", "A choice that comes after the dice: LABEL=OPTION.", many=True),
    _option("rolled", "A label whose --dice the ledger rolled, as in a preview's hint.", many=True),
    _switch("ask", "Prompt for each die by name."),
)
PLACING = (
    _option("on", "The in-world date. An earlier one is a correction.", Typed.WHEN),
    _option("before", "Put it just before entry N.", Typed.ENTRY),
    _option("session", "Put it late in session N, before the end rolls.", int),
    _option(
        "in_group",
        "Whose entry it is, if it names no PC and the party is split.",
        str,
        flag="--group",
        placeholder="GROUP",
    ),
)
CORRECTING = (
    _switch("keep", "Later results stand as played."),
    _switch("recompute", "Later entries that differ take their new results."),
    _switch("shift", "Move later dates along with the clock."),
)
REMARKING = (
    _option("note", "Your words, kept with the entry."),
    _option("gm_note", "Words for you alone, on an entry that may be public."),
    _option("thread", "Tie the entry to a thread.", str, placeholder="THREAD"),
    _switch("secret", "Hide the entry from players.", None),
    _option("known_to", "Hide it from all but this character. It may be repeated.", Typed.WHO, many=True),
    _option("force", "Overrule a rule, giving the reason."),
)
RECORDING = (*ANSWERING, *PLACING, *CORRECTING, *REMARKING, DRY_RUN, JSON, FILE)
READING = (
    _option("as_of", "As things stood at a DATE, session:N or entry:N.", Typed.POINT),
    _option("as_recorded", "As the journal had it at entry N, before later corrections.", int),
    _switch("player", "Only what players may see."),
    _option("seen_by", "Only what this character knows.", Typed.CHARACTER),
    JSON,
    FILE,
)
COMMON = {"recording": RECORDING, "reading": READING, "files": (JSON, FILE)}


def useful_options(model: type[CommandModel]) -> list[Param]:
    """The common options that can do something for a command."""
    idle: set[str] = set()
    if issubclass(model, Command):
        idle |= set(model.idle_options)
        if not model.asks_as_another:
            idle |= set() if model.dice else {"dice", "roll_rest", "rolled", "ask"}
            idle |= set() if model.results else {"result"}
            idle |= set() if model.choices else {"choose"}
    own = {param.flag for param in params_of(model)}  # `harn modifier add` had a --group first
    return [param for param in COMMON[model.takes] if param.name not in idle and param.flag not in own]
