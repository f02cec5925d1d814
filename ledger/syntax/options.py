"""The options that commands have in common."""

from ledger.model.commands import Command, CommandModel, Typed
from ledger.model.params import Param, params_of


def _switch(name: str, help: str, default: bool | None = False) -> Param:
    return Param(name, help, bool, f"--{name.replace('_', '-')}", default=default)


JSON = _switch("json", "Print JSON.")
FILE = Param("file", "The journal.", Typed.PATH, "--file")
DRY_RUN = _switch("dry_run", "Show what would happen, and record nothing.")
ANSWERING = (
    Param("dice", 'Dice rolled at the table, by label: "test=37 fp=10,9".', Typed.TEXT, "--dice", many=True),
    _switch("roll_rest", "Let the ledger roll the labels left out."),
    Param(
        "result", "What came of a roll whose dice are lost: LABEL=RESULT.", Typed.TEXT, "--result", many=True
    ),
    Param("choose", "A choice that comes after the dice: LABEL=OPTION.", Typed.TEXT, "--choose", many=True),
    Param(
        "rolled",
        "A label whose --dice the ledger rolled, as in a preview's hint.",
        Typed.TEXT,
        "--rolled",
        many=True,
    ),
    _switch("ask", "Prompt for each die by name."),
)
PLACING = (
    Param("on", "The in-world date. An earlier one is a correction.", Typed.WHEN, "--on"),
    Param("before", "Put it just before entry N.", Typed.ENTRY, "--before"),
    Param("session", "Put it late in session N, before the end rolls.", int, "--session"),
    Param(
        "in_group",
        "Whose entry it is, if it names no PC and the party is split.",
        str,
        "--group",
        placeholder="GROUP",
    ),
)
CORRECTING = (
    _switch("keep", "Later results stand as played."),
    _switch("recompute", "Later entries that differ take their new results."),
    _switch("shift", "Move later dates along with the clock."),
)
REMARKING = (
    Param("note", "Your words, kept with the entry.", Typed.TEXT, "--note"),
    Param("gm_note", "Words for you alone, on an entry that may be public.", Typed.TEXT, "--gm-note"),
    Param("thread", "Tie the entry to a thread.", str, "--thread", placeholder="THREAD"),
    _switch("secret", "Hide the entry from players.", None),
    Param(
        "known_to",
        "Hide it from all but this character. It may be repeated.",
        Typed.WHO,
        "--known-to",
        many=True,
    ),
    Param("force", "Overrule a rule, giving the reason.", Typed.TEXT, "--force"),
)
RECORDING = (*ANSWERING, *PLACING, *CORRECTING, *REMARKING, DRY_RUN, JSON, FILE)
READING = (
    Param("as_of", "As things stood at a DATE, session:N or entry:N.", Typed.POINT, "--as-of"),
    Param("as_recorded", "As the journal had it at entry N, before later corrections.", int, "--as-recorded"),
    _switch("player", "Only what players may see."),
    Param("seen_by", "Only what this character knows.", Typed.CHARACTER, "--seen-by"),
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
