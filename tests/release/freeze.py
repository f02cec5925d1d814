"""What a release promises, as data. Usage: python -m tests.release.freeze [--release]

It adds what is new to the pinned files, so it cannot hide a break. With --release, run before the changelog's next
section is begun, today's names and answers become the promise. Stored journals and schemas stay pinned for good.
"""

import inspect
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import ledger
import ledger.game
import ledger.testing
from ledger.model.params import params_of
from ledger.syntax.line import flags_of
from ledger.syntax.options import RECORDING
from ledger.testing import freeze
from ledger.testing.frozen import write_lines
from tests.reference import commands
from tests.support import GAMES, ROOT, play

PINNED = Path(__file__).parent / "format-1"
SCRIPTS = ROOT / "tests" / "data" / "everything"
_WORDING = ("title", "text", "working", "warnings", "when", "command")
_PROMISED_WHOLE = (
    "Game",
    "Layout",
    "Table",
    "Sheet",
    "TableState",
    "Timed",
    "Due",
    "Report",
    "Import",
    "Node",
    "Action",
    "Row",
    "Figures",
    "Panel",
    "Pairing",
)


def _parameters(call):
    return [
        f"{each.kind.name} {each.replace(annotation=each.empty)}"
        for each in inspect.signature(call).parameters.values()
    ]


def _public(owner, prefix):
    """The names that a class or module offers, and the signatures of its functions."""
    members = (
        (*vars(owner), *getattr(owner, "__annotations__", ())) if inspect.isclass(owner) else owner.__all__
    )
    names = [name for name in dict.fromkeys(members) if name[0] != "_" and name != "model_config"]
    calls = {name: getattr(owner, name, None) for name in names}
    found = {f"{prefix}.{name}": _parameters(call) for name, call in calls.items() if inspect.isroutine(call)}
    return {prefix: names} | found


def interface():
    """Every name that a user's program or a game may rely on."""
    pinned = {"(any recording command)": [param.flag for param in RECORDING]}
    for model in commands():
        flags = [
            flag
            for flag, param in flags_of(model).items()
            if param in params_of(model) or model.takes != "recording"
        ]
        arguments = [each.name for each in params_of(model) if not each.flag]
        labels = [
            f"{kind}:{label}"
            for kind in ("dice", "results", "choices")
            for label in getattr(model, kind, None) or ()
        ]
        pinned[model.stored_name] = (
            [f"{place}:{name}" for place, name in enumerate(arguments)] + flags + labels
        )
    pinned["(python)"] = ledger.__all__
    pinned["(python) Campaign.__init__"] = _parameters(ledger.Campaign.__init__)
    pinned |= _public(ledger.Campaign, "(python) Campaign") | _public(ledger.testing, "(testing)")
    for name in _PROMISED_WHOLE:
        pinned |= _public(getattr(ledger.game, name), f"(game) {name}")
    return pinned | _public(ledger.game, "(game)")


def play_everything():
    """A campaign with every kind of command, event and correction."""
    game = play((SCRIPTS / "core.play").read_text("utf-8"))
    for name in (*GAMES, "party", "world", "corrections"):
        game.run((SCRIPTS / f"{name}.play").read_text("utf-8"))
    for line in ("note 'Taken back'", "undo", "redo", "undo"):
        game.do(line)
    with TemporaryDirectory() as folder:
        game.save_as(copy := Path(folder, "copy.db"))
        with ledger.Campaign(copy) as other:
            other.record("note There")
        game.do("note Here")
        game.do(["merge", str(copy)])
    return game


def expected(campaign):
    story = [[view["entry"], view["date"], view["session"]] for view in campaign.log()]
    return {"show": campaign.show(), "story": story}


def answers(lines):
    with (
        TemporaryDirectory() as folder,
        ledger.Campaign(shutil.copy(PINNED / "everything.db", folder)) as campaign,
    ):
        return {line: _unworded(campaign.ask(line)) for line in lines}


def _unworded(answer):
    if isinstance(answer, dict):
        return {
            key: _unworded(each)
            for key, each in answer.items()
            if key not in _WORDING and each not in (None, [], {})
        }
    return list(map(_unworded, answer)) if isinstance(answer, list) else answer


def read(name):
    return json.loads((PINNED / name).read_text("utf-8")) if (PINNED / name).exists() else {}


if __name__ == "__main__":
    for game in ("core", *GAMES):
        freeze(game, PINNED / "schemas.json")
    releasing = "--release" in sys.argv
    if releasing:
        write_lines(PINNED / "answers.json", answers(read("answers.json")))
    old, new = {} if releasing else read("interface.json"), interface()
    merged = {name: list(dict.fromkeys(old.get(name, []) + new.get(name, []))) for name in old | new}
    write_lines(PINNED / "interface.json", merged)
