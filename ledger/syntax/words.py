"""Splitting a line into words as a shell does, and quoting words so that they split back the same."""

import re
from collections.abc import Iterable

from ledger.base import limits
from ledger.base.errors import BadInput

# Word processors curl quotes. A curled apostrophe inside a word is only an apostrophe.
# A backslash is Windows' own, unless it stands before a quote or a space.
_PIECE = re.compile(
    r"""(?P<gap>\s+)
    |\$'(?P<escaped>(?:[^'\\]|\\.)*)'
    |'(?P<single>[^']*)'
    |"(?P<double>(?:[^"\\]|\\.)*)"
    |(?:[“„]|(?<![^\s=])”)(?P<curled>[^“”"]*)[”“"]
    |(?<![^\s=])‘(?P<curled_single>.*?)’(?!\S)
    |\\(?P<literal>['"“„\s])
    |(?P<plain>[^\s'"“„\\$‘]+|[$‘\\])""",
    re.VERBOSE | re.DOTALL,
)
# Any that is not one of a pair round words.
_APOSTROPHE = re.compile(r"(?P<plain>(?<=\w)'|'(?![^']*'(?!\w)))")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_SAFE = re.compile(r"[\w@%+=:,./-]+")


def split(line: str, *, prose: bool = False) -> list[str]:
    """`prose` is for one who knows no shell: there are no comments, and an apostrophe is only that."""
    if len(line) > limits.LINE:
        raise BadInput(f"The line is longer than the limit of {limits.LINE:,} characters.")
    words: list[str] = []
    place, in_word = 0, False
    while place < len(line) and (prose or in_word or line[place] != "#"):
        piece = (_APOSTROPHE.match(line, place) if prose else None) or _PIECE.match(line, place)
        if piece is None:
            raise BadInput(
                f"The {line[place]} at column {place + 1} is never closed. "
                "Close it, or put a name with an apostrophe in double quotes."
            )
        place, kind = piece.end(), piece.lastgroup or ""
        if kind != "gap":
            text = piece[kind]
            if kind == "double":
                text = text.replace('\\"', '"')
            elif kind == "escaped":
                text = re.sub(r"\\(u[0-9a-f]{4}|.)", _unescape, text)
            words.append((words.pop() if in_word else "") + text)
        in_word = kind != "gap"
    return words


def _unescape(found: re.Match[str]) -> str:
    return chr(int(found[1][1:], 16)) if len(found[1]) == 5 else _ESCAPES.get(found[1], found[1])


def quote(word: str) -> str:
    if _SAFE.fullmatch(word):
        return word
    if not word.isprintable():
        return "$'" + "".join(map(_escape, word)) + "'"
    if not re.search(r'["\\$`!]', word):
        return f'"{word}"'
    return "'" + word.replace("'", "'\\''") + "'"


def _escape(character: str) -> str:
    if character in "\\'\n":
        return "\\" + character.replace("\n", "n")
    return character if character.isprintable() or ord(character) > 0xFFFF else f"\\u{ord(character):04x}"


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))
