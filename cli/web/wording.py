"""The ledger's help and messages speak of flags and commands. Here, and only here, they become the screen's words."""

import re
from functools import cache, lru_cache
from itertools import takewhile

from markupsafe import Markup, escape

from cli.web.gm.labels import about, label_of, rule_name, words_for
from ledger.model import registry
from ledger.model.commands import CommandModel
from ledger.model.params import Param, params_of
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import flags_of

Model = type[CommandModel] | None
_ONLY_TYPED = re.compile(
    r"\s*For example: .*|,? such as: .*(?<!\.)|(, such as|:) \"--[^\"]*\""
    r"|(?:^|(?<=\.) )[^.\n]*(?<![\w-])(?:-f|--json|--print|--ask|--file|Exits \d)\b[^.\n]*\."
)
_FLAG = (
    r"(?P<verb>\b(?:[Aa]dd|[Uu]se|[Ll]eave out|with) )?(?<![\w-])(?P<flag>--[a-z][a-z-]*)"
    r'(?: (?P<next>"[^"]*"|[\w-]+=[^\s,.;]+|-?\w+))?'
)
_BLANK = re.compile(r'[A-Z_]{3,}|N|"[A-Z]+"|.*=.*')  # it only stands for a value
_FILES = (".db", ".play", ".json", ".jsonl", ".csv", ".xlsx", ".ods", ".txt", ".md", ".zip")
_BUTTONS = {
    "due": "Due and coming",
    "rules list": "House rules",
    "session end": "End the session",
    "session start": "Start a session",
    "scene end": "End the scene",
    "party split": "Split the party",
    "time advance": "Pass time",
}
# For a switch, and for any other field.
_VERBS = {
    "add": ("tick", "fill in"),
    "use": ("tick", "fill in"),
    "leave out": ("untick", "clear"),
    "with": ("with", "under"),
}


@cache
def _terms() -> re.Pattern[str]:
    games = "|".join(map(re.escape, registry.names()))
    names = [name for name in CATALOGUE.names() if " " in name and not name.endswith(" sheet")]
    commands = "|".join(sorted(map(re.escape, names), key=len, reverse=True))
    return re.compile(
        rf'`(?P<line>[^`]*)`|{_FLAG}|(?P<pair>"\w+=\w+"|\b[A-Za-z|]+=[A-Z]+\b)|"[^"]*"|(?<![\w./])(?P<rule>(?:core|{games})\.[a-z_-]+)\b'
        rf"|(?:(?<=has no )|(?<=not play ))(?P<game>{games})\b|(?<![\w-])(?P<command>{commands})(?![\w-])"
        r"|\b(?P<argument>[A-Z]{3,})\b"
    )


def _called(line: str) -> str:
    """A command by its button, or else by the start of its summary."""
    words = list(takewhile(lambda word: not word.startswith("-"), line.split()))
    names = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    model = next(filter(None, map(CATALOGUE.named, names)), None)
    if model is None:
        return f"“{' '.join(words)}”"
    return f"“{_BUTTONS.get(model.stored_name) or re.split('[,:.]| with [-`]', about(model)[0])[0]}”"


class _Wording:
    def __init__(self, model: Model, links: bool = False) -> None:
        self._model, self._links = model, links
        self._flags = flags_of(model) if model else {}
        self._arguments = {
            each.spelling: each for each in (params_of(model) if model else ()) if not each.flag
        }
        self.fields: list[str] = []

    def of(self, text: str) -> Markup:
        text = _ONLY_TYPED.sub("", text).strip()
        if self._model:
            name = re.escape(self._model.stored_name)
            text = re.sub(rf"^{name}(?= (needs|has|takes|is) )", "This", text)
            text = re.sub(rf"(?<=what ){name}(?= does)", "this", text)
        parts, read = [], 0
        for found in _terms().finditer(text):
            parts += [text[read : found.start()], self._term(found)]
            read = found.end()
        return Markup().join([*parts, text[read:]])

    def _term(self, found: re.Match[str]) -> str:
        if found["line"]:
            return _called(found["line"])
        if found["flag"]:
            return self._flag(found["verb"] or "", found["flag"], found["next"] or "")
        if found["rule"] and not found["rule"].endswith(_FILES):
            return f"“{rule_name(found['rule'])}”"
        if found["game"]:
            return registry.game(found["game"]).title
        if found["command"]:
            return _called(found["command"])
        if found["pair"]:
            return "a name and a value"
        param = self._arguments.get(found["argument"])
        return self._field(param) if param else found[0]

    def _flag(self, verb: str, flag: str, following: str) -> Markup:
        param = self._flags.get(flag)
        value = "no" if param and flag == param.negation else ""
        if param and param.kind is not bool and _is_value(param, following):
            value, following = following.strip('"'), ""
        elif _BLANK.fullmatch(following):
            following = ""
        if verb:
            said = _VERBS[verb.strip().lower()][bool(value) or not (param and param.kind is bool)]
            said = "choose" if value and said == "fill in" else said
            verb = f"{said.capitalize() if verb[0].isupper() else said} "
        named = self._field(param, value) if param else f"“{words_for(flag)}”"
        return escape(verb) + named + (f" {following}" if following else "")

    def _field(self, param: Param, value: str = "") -> Markup:
        assert self._model
        self.fields.append(param.name)
        words = escape(f"“{label_of(self._model, param)}{f': {value}' if value else ''}”")
        return Markup('<a href="#field-{}">{}</a>').format(param.name, words) if self._links else words


def _is_value(param: Param, word: str) -> bool:
    if isinstance(param.kind, tuple):
        return word in param.kind
    return bool(re.fullmatch(r'-?\d+|"[^"=]*[a-z][^"=]*"', word))


@lru_cache(4096)
def plain(text: str, model: Model = None) -> Markup:
    return _Wording(model).of(text)


def linked(text: str, model: Model) -> Markup:
    """Within the command's own form, where each field that it names is a link."""
    return _Wording(model, links=True).of(text)


def fields_named(text: str, model: Model) -> list[str]:
    (wording := _Wording(model)).of(text)
    return wording.fields
