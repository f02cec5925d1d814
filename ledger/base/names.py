"""Matching names the way people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from typing import TypeVar

from ledger.base.actions import Action
from ledger.base.errors import BadInput, Missing, Taken

T = TypeVar("T")
S = TypeVar("S", bound=str)

# Letters that Unicode decomposition leaves whole, and the marks that pass for an apostrophe or a quote.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "þ": "th", "ł": "l"}
    | dict.fromkeys("'’‘ʼ`´′", "")
    | dict.fromkeys("“”„", '"')
)
_ACCENTS = re.compile("[\u0300-\u036f]")
# From Thai on, most scripts have no spaces between words. A class of all those would take 5 ms to compile.
_LETTER = r"(?:(?=[\x00-\u0dff])\w)"
_KEY = rf"{_LETTER}+|\w"
_MOST_NAMES = 32_768
_GAPS = re.compile("[\\s_\\-\u2010-\u2015]+")


def plain(text: str) -> str:
    """Without case, accents or apostrophes, and with a space for any gap or hyphen."""
    decomposed = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold()
    return _GAPS.sub(" ", _ACCENTS.sub("", decomposed).translate(_PLAIN)).strip()


@lru_cache(maxsize=_MOST_NAMES)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return plain(name).removeprefix("the ")


def completes(begun: str, name: str) -> bool:
    """Whether someone who has typed so much may mean this name."""
    return any(form.startswith(plain(begun)) for form in (plain(name), fold(name)))


@lru_cache(maxsize=16)
def _spaced(prose: str) -> str:
    return plain(re.sub("['’]", " ", prose))


@lru_cache(maxsize=_MOST_NAMES)
def _forms(name: str) -> frozenset[str]:
    return frozenset((fold(name), fold(re.sub("['’]", " ", name))))


@lru_cache(maxsize=_MOST_NAMES)
def keys_of(name: str) -> frozenset[str]:
    """A text that has the name has one of these among its `keys_in`, so that names can be indexed."""
    return frozenset(found[0] if (found := re.search(_KEY, form)) else "" for form in _forms(name))


@lru_cache(maxsize=16)
def keys_in(prose: str) -> frozenset[str]:
    return frozenset(("", *re.findall(_KEY, _spaced(prose))))


def stands_in(name: str, prose: str) -> bool:
    """Whether a text has the whole name as words of its own, as "Zed's" has and "Zedekiah" has not."""
    if keys_of(name).isdisjoint(keys_in(prose)):
        return False
    spaced, letter = _spaced(prose), re.compile(_LETTER).match
    for form in _forms(name):
        at = -1
        while (at := spaced.find(form, at + 1)) >= 0:
            if not (at and letter(spaced, at - 1)) and not letter(spaced, at + len(form)):
                return True
    return False


@lru_cache(maxsize=_MOST_NAMES)
def _letter(char: str) -> str:
    return plain(char)[:1] or " "


def places_of(names: Collection[str], prose: str) -> Iterator[tuple[int, int, str]]:
    """Where names stand in a text, in order. Of two that begin together, the longer wins."""
    if not names:
        return
    # Letter for letter, so that a place in one is the same place in the other.
    ordered = sorted(names, key=lambda name: (-len(fold(name)), name))
    forms = (re.sub("^the +", "", "".join(map(_letter, name))).split() for name in ordered)
    either = "|".join(f"({' +'.join(map(re.escape, words)) or '(?!)'})" for words in forms)
    for found in re.finditer(f"(?<!{_LETTER})(?:{either})(?!{_LETTER})", "".join(map(_letter, prose))):
        yield *found.span(), ordered[(found.lastindex or 1) - 1]


def dotted(path: str) -> str:
    """A path with each step folded and set between dots, so that one can be looked for in another."""
    return f".{'.'.join(map(fold, path.split('.')))}."


def match(name: str, known: Iterable[S]) -> S | None:
    """The known spelling of a name, if there is one."""
    folded = fold(name)
    return next((each for each in known if fold(each) == folded), None)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them; empty if there are none."""
    typed, by_fold = fold(name)[:100], {fold(each): each for each in known}
    if near := get_close_matches(typed, by_fold, cutoff=0.6):
        # People seldom mistype a first letter, so that settles a tie.
        best = max(near, key=lambda each: (SequenceMatcher(a=each, b=typed).ratio(), each[:1] == typed[:1]))
        return f" Did you mean {by_fold[best]}?"
    names = list(by_fold.values())
    if not names:
        return ""
    return f" Choose from {', '.join(names[:24])}{', …' if len(names) > 24 else '.'}"


def pick(name: str, known: Iterable[S], noun: str) -> S:
    """One of a fixed set of words, such as a sunsign or a card."""
    known = list(known)
    found = match(name, known)
    if found is None:
        raise BadInput(f"{quoted(name)} is not a known {noun}.{suggestion(name, known)}")
    return found


def find(
    things: Mapping[str, T],
    name: str,
    noun: str,
    remedy: str | Action = "",
    *more: Action,
    partly: bool = False,
) -> T:
    """Something that an earlier entry made. With `partly`, words of its name will do, if no other has them."""
    key = name if name in things else match(name, things)
    if key is None and partly and len(holding := [each for each in things if stands_in(name, each)]) == 1:
        key = holding[0]
    if key is None:
        message = f"There is no {noun} called {quoted(name)}.{suggestion(name, things)}"
        if isinstance(remedy, Action):
            raise Missing(message, name).offering(remedy, *more)
        raise Missing(f"{message} {remedy}".rstrip(), name)
    return things[key]


def unused(things: Iterable[str], name: str, noun: str) -> str:
    """The name for a new thing, refused if it is taken."""
    if (taken := match(name, things)) is not None:
        raise Taken(f"The name {quoted(taken)} is taken by another {noun}. Choose a different one.")
    return name


def quoted(text: str) -> str:
    """Users' text inside a message, cut short if it is very long."""
    return f'"{text[:80]}…"' if len(text) > 80 else f'"{text}"'
