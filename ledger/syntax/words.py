"""Splitting a line into words as a shell does, and quoting words so that they split back the same."""

import re
from collections.abc import Iterable, Sequence
from operator import eq

from ledger.base import limits
from ledger.base.errors import BadInput

# A quote opens only before a word and closes only after one, so an apostrophe or an inch mark is just that.
# Word processors curl quotes. A backslash is Windows' own, unless it stands before a quote or a space.
_PIECE = re.compile(
    r"""(?P<gap>\s+)
    |\$'(?P<escaped>(?:[^'\\]|\\.)*)'
    |(?<!\w)'(?P<single>(?:[^']|(?<=\w)'(?=\w))*)'(?!\w)
    |(?<!\d)"(?P<double>(?:[^"\\]|\\.)*)"
    |(?:[“„]|(?<![^\s=])”)(?P<curled>[^“”"]*)[”“"]
    |(?<![^\s=])‘(?P<curled_single>.*?)’(?!\S)
    |\\(?P<literal>['"“„\s])
    |(?P<plain>[^\s'"“„\\$‘]+|[$‘'\\]|(?<=\d)")""",
    re.VERBOSE | re.DOTALL,
)
_QUOTATION = re.compile(r"""[(\[]?("[^"\\]*"|'(?:[^']|\b'\b)*'|[“„”‘].*[”“’"])[^\w'"]*""")
_COMMENT = re.compile(r"#+(?:\s|$)")
_OPTION = re.compile(r"(?<!\S)(?:--|[–—])[a-z][a-z-]*(?![^\s=])")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_SAFE = re.compile(r"[\w@%+=:,./-]+")


class _Quotation(str):
    """A word that remembers its quotes, which are part of the text where it stands in a sentence."""

    __slots__ = ("typed",)
    typed: str

    @classmethod
    def of(cls, word: str, typed: str) -> str:
        if not _QUOTATION.fullmatch(typed):
            return word
        (quotation := cls(word)).typed = typed
        return quotation


def split(line: str, *, comments: bool = True) -> list[str]:
    """A comment begins with a # that opens the line or stands alone, so `#3` is a word."""
    if len(line) > limits.LINE:
        raise BadInput(f"The line is longer than the limit of {limits.LINE:,} characters.")
    if comments and line.lstrip().startswith("#"):
        return []
    words: list[tuple[str, str]] = []  # each as it is meant, and as it was typed
    place, in_word = 0, False
    while place < len(line):
        if comments and not in_word and _COMMENT.match(line, place):
            if lost := _OPTION.search(line, place):
                raise BadInput(
                    f"{lost[0]} stands in a comment, since it follows a # at column {place + 1}. "
                    "Put quotes round the words with the #, or give the comment a line of its own."
                )
            break
        piece = _PIECE.match(line, place)
        if piece is None:
            raise BadInput(f"The {line[place]} at column {place + 1} is never closed. Close it.")
        place, kind = piece.end(), piece.lastgroup or ""
        if kind != "gap":
            text = piece[kind]
            if kind == "double":
                text = text.replace('\\"', '"')
            elif kind == "escaped":
                text = re.sub(r"\\(u[0-9a-f]{4}|.)", _unescape, text)
            word, typed = words.pop() if in_word else ("", "")
            words.append((word + text, typed + piece[0]))
        in_word = kind != "gap"
    return [_Quotation.of(*each) for each in words]


def sentence(words: Sequence[str]) -> str:
    """Several words as they were typed. Quotes round all of them only hold them together."""
    typed = [word.typed if isinstance(word, _Quotation) else word for word in words]
    return " ".join(typed if any(map(eq, typed, words)) else words)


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
