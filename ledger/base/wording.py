"""Small turns of phrase that every part of the output shares."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 day`, `3 days`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def faces(dice: Iterable[int]) -> str:
    """`10, 9, 4`."""
    return ", ".join(map(str, dice))


def itemised(terms: Iterable[tuple[str, int]]) -> str:
    """`Aura +5, sunsign -5`: the terms of a sum that are not 0."""
    return ", ".join(f"{name} {value:+}" for name, value in terms if value)
