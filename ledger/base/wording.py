"""Small turns of phrase that every part of the output shares."""

from collections.abc import Iterable, Sequence

_FEW = 20


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 day`, `3 days`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def entries(count: int) -> str:
    return counted(count, "entry", "entries")


def listed(items: Iterable[object], joint: str = "and", *, most: int = 0) -> str:
    """`a, b and c`, or past the `most` that there is room for, `a, b and 7 more`."""
    words = [str(item) for item in items]
    if 0 < most < len(words):
        words[most:] = [f"{len(words) - most:,} more"]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def first_few(lines: Sequence[str]) -> list[str]:
    """A list inside a message, which must not push what to do off the screen."""
    shown, rest = lines[:_FEW], lines[_FEW:]
    return [f"  {line}" for line in shown] + [f"  and {len(rest):,} more"] * bool(rest)


def numbered(first: int, last: int) -> str:
    return f"#{first}" if first == last else f"#{first} to #{last}"


def article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, this keeps the GM's own capitals."""
    return words[:1].upper() + words[1:]


def faces(dice: Iterable[int]) -> str:
    """`10, 9, 4`."""
    return ", ".join(map(str, dice))


def itemised(terms: Iterable[tuple[str, int]]) -> str:
    """`Aura +5, sunsign -5`: the terms of a sum that are not 0."""
    return ", ".join(f"{name} {value:+}" for name, value in terms if value)
