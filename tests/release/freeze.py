"""What a release promises, as data. Usage: python -m tests.release.freeze

It adds what is new to the pinned files and never changes what they hold, so it cannot hide a break.
"""

import inspect
import json
from pathlib import Path

import ledger
from cli import tree
from ledger import games
from ledger.kernel.command import FORMS, Command
from ledger.kernel.events import EVENTS
from ledger.syntax.line import flags_of, form_called
from ledger.syntax.params import RECORDING, params_of
from ledger.views.log import log
from ledger.views.vantage import Vantage
from tests.reference import command_names
from tests.support import ROOT, play

PINNED = Path(__file__).parent / "format-1"
SCRIPTS = ROOT / "tests" / "data" / "everything"
_FOR_PEOPLE = ("title", "text", "working", "warnings", "when", "command", "overruled", "recorded")
_WORDING = ("title", "description", "positional", "flag")


def stored_kinds():
    for name in games.MODULES:
        games.load(name).load_topics()
    commands = {f"command {name}": form for name, form in FORMS.items() if issubclass(form, Command)}
    kinds = commands | {f"event {name}": event for name, event in EVENTS.items()}
    return {name: kind for name, kind in kinds.items() if kind.__module__.startswith("ledger.")}


def _shape(schema, names=False):
    """A JSON Schema without its help texts. Where `names` is set, the keys are fields' names."""
    if isinstance(schema, dict):
        kept = {key: each for key, each in schema.items() if names or key not in _WORDING}
        return {
            key: _shape(each, not names and key in ("properties", "$defs", "default"))
            for key, each in kept.items()
        }
    return [_shape(each) for each in schema] if isinstance(schema, list) else schema


def schemas():
    return {
        f"{name} v{kind.stored_version}": _shape(kind.model_json_schema())
        for name, kind in stored_kinds().items()
    }


def interface():
    """Every name that a user's program may rely on."""
    pinned = {"(any recording command)": [param.flag for param in RECORDING]}
    for name in command_names():
        if form := form_called(name):
            own = [flag for flag, param in flags_of(form).items() if param in params_of(form)]
            places = [
                f"{place}:{param.name}"
                for place, param in enumerate(each for each in params_of(form) if not each.flag)
            ]
            labels = [
                f"{kind}:{label}"
                for kind in ("dice", "results", "choices")
                for label in getattr(form, kind, ())
            ]
            pinned[name] = places + own + labels
        else:
            pinned[name] = [flag for param in tree.command(name).params for flag in param.opts]
    pinned["(python)"] = ledger.__all__
    for name, method in inspect.getmembers(ledger.Campaign, callable):
        if name == "__init__" or not name.startswith("_"):
            parameters = inspect.signature(method).parameters.values()
            pinned[f"(python) Campaign.{name}"] = [
                f"{each.kind.name} {each.replace(annotation=each.empty)}" for each in parameters
            ]
    return pinned


def play_everything():
    """A campaign with every kind of command, event and correction."""
    game = play((SCRIPTS / "core.play").read_text("utf-8"))
    for name in (*games.GAMES, "corrections"):
        game.run((SCRIPTS / f"{name}.play").read_text("utf-8"))
    for line in ("note 'Taken back'", "undo", "redo", "undo"):
        game.do(line)
    return game.book


def expected(book):
    story = [[view["entry"], view["date"], view["session"]] for view in log(Vantage(book))]
    return {"hash": book.head.hash, "show": Vantage(book).show(None), "story": story}


def without_wording(answer):
    """An answer without the keys whose text is for people, and may change."""
    if isinstance(answer, dict):
        return {key: without_wording(each) for key, each in answer.items() if key not in _FOR_PEOPLE}
    return [without_wording(each) for each in answer] if isinstance(answer, list) else answer


def read(name):
    return json.loads((PINNED / name).read_text("utf-8")) if (PINNED / name).exists() else {}


def _write(name, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in entries.items())
    (PINNED / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    PINNED.mkdir(exist_ok=True)
    _write("schemas.json", dict(sorted((schemas() | read("schemas.json")).items())))
    old, new = read("interface.json"), interface()
    _write(
        "interface.json",
        {name: list(dict.fromkeys(old.get(name, []) + new.get(name, []))) for name in old | new},
    )
    if not (PINNED / "everything.db").exists():
        frozen = play_everything()
        frozen.save_as(PINNED / "everything.db")
        _write("everything.json", expected(frozen))
