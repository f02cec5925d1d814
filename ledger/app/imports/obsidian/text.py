"""A note's text, as its properties and its sections."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

import yaml

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.names import fold
from ledger.base.prose import LINK, Link

Properties = dict[str, list[str]]  # by folded name

_FRONT = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MOST_NESTED = 1_000  # the parser in C has no limit of its own
# A heading counts only outside a comment, which may hold one, and outside code.
_PARTS = re.compile(
    r"%%.*?(?:%%|\Z)|^(?P<fence>```+|~~~+).*?^(?P=fence)|`[^`\n]+`"
    r"|^ {0,3}(?P<level>\#{1,6})[^\S\n]+(?P<words>[^\n%]*)",
    re.DOTALL | re.MULTILINE,
)
_QUERY = re.compile(r"^(```+)(?:dataview(?:js)?|query|base|button)\n.*?^\1", re.DOTALL | re.MULTILINE)
_FILE_LINK = re.compile(r"(?<!!)\[([^\[\]|\n]{1,300})\]\(<?([^():<>\n]{1,300}?)\.md(?:#[^()\n]{0,300})?>?\)")
_NO_PROSE = re.compile(
    r"^#{1,6}[ \t][^\[\n]*$|!\[\[[^\[\]\n]*\.\w+(\|[^\[\]\n]*)?\]\]|!\[[^\[\]\n]*\]\([^\n)]*\)", re.MULTILINE
)
_GMS_OWN = re.compile(r"\b(secrets?|spoilers?|[gd]m( ?only|s? notes?|s? eyes))\b|^[gd]m$")
_DEEPEST = 3  # of the headings that begin a section


class Section(NamedTuple):
    heading: str
    level: int
    text: str  # with its heading
    secret: bool  # even in a public folder

    @property
    def has_prose(self) -> bool:
        return bool(_NO_PROSE.sub("", self.text).strip(" \t\n-*_"))


def is_gms_own(words: str) -> bool:
    """Of a heading or a folder."""
    return bool(_GMS_OWN.search(fold(words).strip("*: ")))


def split_properties(text: str) -> tuple[Properties, str]:
    if not (front := _FRONT.match(text)):
        if re.match(r"---[ \t]*\n[\w -]+:", text):
            raise BadInput("Its properties have no closing --- line. Add one.")
        return {}, text
    try:
        if sum(map(front[1].count, ("[", "{", "- ", "? "))) > _MOST_NESTED:
            raise BadInput(f"Its properties have more than {_MOST_NESTED:,} parts. Move some into the text.")
        found = yaml.load(front[1], _LOADER) or {}
    except (yaml.YAMLError, RecursionError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        where = f" at line {mark.line + 2}" if mark else ""
        raise BadInput(
            f"Its properties are broken{where}: {cause or 'they are not YAML'}. Mend them."
        ) from None
    if not isinstance(found, dict):
        raise BadInput("Its properties are broken: each line should read like name: value. Mend them.")
    properties = {fold(str(key)): values for key, value in found.items() if (values := _values(value))}
    return properties, text[front.end() :]


def _values(value: Any) -> list[str]:
    """YAML reads a link that has no quotes as a list in a list."""

    def linked(part: Any) -> Any:
        inner = part[0] if type(part) is list and len(part) == 1 else None
        words = inner if type(inner) is list and inner and all(type(each) is str for each in inner) else None
        return f"[[{', '.join(words)}]]" if words else part

    parts = map(linked, value) if type(value := linked(value)) is list else [value]
    return [words for part in parts if type(part) is str and (words := part.strip()) not in ("", "null", "~")]


def names_in(values: list[str]) -> list[str]:
    """Those that a property gives, as links or as plain words."""
    linked = ([Link.of(each).name for each in LINK.finditer(value)] or value.split(",") for value in values)
    return [name.strip() for names in linked for name in names if name.strip()]


def sections_of(body: str) -> Iterator[Section]:
    if "```" in body:
        body = _QUERY.sub(lambda query: query[0] * ("%%" in query[0]), body)
    if ".md" in body:
        body = _FILE_LINK.sub(lambda link: f"[[{unquote(link[2])}|{link[1]}]]", body)
    start, heading, level, secret_from = 0, "", 0, 0
    for part in _PARTS.finditer(body):
        if not part["level"]:
            continue
        depth, hides = len(part["level"]), is_gms_own(part["words"])
        if depth <= max(_DEEPEST, secret_from) or hides:
            yield _section(heading, level, body[start : part.start()], secret_from)
            start, heading, level = part.start(), part["words"].strip(), depth
            if not 0 < secret_from < depth:
                secret_from = depth * hides
    yield _section(heading, level, body[start:], secret_from)


def _section(heading: str, level: int, text: str, secret_from: int) -> Section:
    if len(text) > limits.TEXT * 0.95:
        raise BadInput(
            f"A part of it is near the limit of {limits.TEXT:,} characters. Break it up with headings."
        )
    return Section(heading, level, text.strip().removesuffix("\n\n---").rstrip(), bool(secret_from))
