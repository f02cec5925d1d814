"""The words of a text in any script, and the passages in which some of them stand."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ledger.base.markdown import plain_words
from ledger.base.names import plain

# From Hebrew on, most scripts have no spaces between words, or write "the" and "and" as part of the next.
# This is the rest, since `re` is slow to compile a wide class.
_SPACED = "!-\u058f\u1e00-\u2e7f"
_POINTS = "\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f"  # which writers may leave out
_WORD = rf"[{_SPACED}]+|[^ {_SPACED}]+"
_LETTER = rf"(?=[{_SPACED}])[^\W_]"
_APOSTROPHE = "['’ʼ]"
_SPACED_WORD = rf"{_LETTER}(?:{_LETTER}|{_APOSTROPHE}|[\u0300-\u036f])*"
_AFTER_ELISION = rf"(?<=\w){_APOSTROPHE}(?=({_SPACED_WORD}))"
_AROUND, _MOST_PASSAGES = 70, 3  # characters on each side of a word


class _Letters(dict[int, str]):
    """A table for `str.translate`, since `\\w` would part a word at each vowel sign of Hindi or Thai."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        kept = char if unicodedata.category(char)[0] in "LNM" else " "
        return self.setdefault(code, "" if re.match(f"[{_POINTS}]", char) else kept)


_LETTERS = _Letters()


def is_dense(word: str) -> bool:
    """Such a word is looked for anywhere, and any other at the beginning of a word."""
    return word >= "\u0590" and not "\u1e00" <= word < "\u2e80"


def words_of(text: str) -> list[str]:
    return re.findall(_WORD, unicodedata.normalize("NFC", plain(text)).translate(_LETTERS))


def words_in(text: str) -> list[str]:
    """With what follows an apostrophe, so that "l'épée" holds "epee"."""
    return words_of(" ".join([text, *(tail[:100] for tail in re.findall(_AFTER_ELISION, text))]))


def holds(token: str, word: str) -> bool:
    return word in token if is_dense(word) else token.startswith(word)


def places(words: Sequence[str], text: str) -> list[tuple[int, int, str]]:
    """Where the words stand in a text, in order and with no overlap."""
    found = []
    for word in filter(is_dense, words):
        pattern = "".join(f"{re.escape(char)}[{_POINTS}]*" for char in word)
        found += [(*each.span(), word) for each in re.finditer(pattern, text)]
    meant: dict[str, list[str]] = {}
    for each in re.finditer(_SPACED_WORD, text):
        if each[0] not in meant:
            tokens = words_in(each[0])
            meant[each[0]] = [word for word in words if any(holds(token, word) for token in tokens)]
        found += [(*each.span(), word) for word in meant[each[0]][:1]]
    apart: list[tuple[int, int, str]] = []
    for place in sorted(found):
        apart += [place] * (not apart or apart[-1][1] <= place[0])
    return apart


def _windows(words: Sequence[str], text: str) -> Iterator[tuple[int, int]]:
    """Round the first place of each word, or else the opening. They end at a space if one is near."""
    first = {word: (start, stop) for start, stop, word in reversed(places(words, text))}
    for start, stop in sorted(first.values())[:_MOST_PASSAGES] or [(0, _AROUND)]:
        left, right = max(0, start - _AROUND), stop + _AROUND
        left = left and (text.find(" ", left, min(start, left + 20)) + 1 or left)
        space = text.find(" ", right, right + 20)
        yield left, max(space, right)


def passage(words: Sequence[str], text: str) -> str:
    """A long note, without its Markdown, cut down to where the words stand."""
    if len(text) <= 4 * _AROUND:
        return text
    text, told, reached = plain_words(text), "", 0
    for start, stop in _windows(words, text):
        told += " … " * (start > reached) + text[max(start, reached) : stop]
        reached = stop
    return " ".join((told + " …" * (reached < len(text))).split())
