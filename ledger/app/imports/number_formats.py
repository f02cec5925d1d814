"""A workbook's number as its cell shows it: 5 as £5.00, and 0.45 as 45%."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general)|.', re.DOTALL)
_CONDITION = re.compile(r"\[([<=>]{1,2})(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_PLACES = {"0", "#", "?", "general", "@"}


class Dressed(str):
    """A number with a coin, a unit or a per cent sign. A field that takes only numbers reads it `bare`."""

    bare: str


def shown_number(value: float, number_format: str) -> str | None:
    """None if words stand among its digits, as in `0"gp "00"cp"`."""
    number = Decimal(f"{value:.15g}")  # all that Excel keeps
    tokens = _section(number, number_format)
    places = [index for index, token in enumerate(tokens) if token.lower() in _PLACES]
    if not number.is_finite() or {"/", "E", "e"} & set(tokens):  # a fraction, or a power of ten
        return f"{number:f}"
    start, stop = (places[0], places[-1] + 1) if places else (0, 0)
    start -= tokens[start - 1 : start] == ["."]
    thousands = 0
    while tokens[stop : stop + 1] == [","]:
        number, stop, thousands = number / 1000, stop + 1, thousands + 1
    number *= 100 ** tokens.count("%")
    digits, pattern = f"{abs(number).normalize():f}", "".join(tokens[start:stop])
    if found := re.fullmatch(r"([0#?,]*)(?:\.([0#?]{0,30}),*)?", pattern):
        step = Decimal(1).scaleb(-len(found[2] or ""))
        whole, _, part = f"{abs(number).quantize(step, ROUND_HALF_UP, Context(prec=400)):f}".partition(".")
        part = part.rstrip("0").ljust((found[2] or "").count("0"), "0")
        digits = f"{whole.zfill(found[1].count('0'))}.{part}".rstrip(".") if places else digits
    elif pattern.lower() not in _PLACES:
        return None
    before, after = ("".join(map(_literal, each)) for each in (tokens[:start], tokens[stop:]))
    # A loss may be shown by brackets or a colour alone, so its sign comes from the value.
    sign = "-" if number < 0 and digits.strip("0.") else ""
    before, after = (re.sub("[-−()]", "", each) if number <= 0 else each for each in (before, after))
    words = not places and any(each.isalpha() for each in after)
    shown = Dressed(after.strip() if words else sign + f"{before}{digits}{after}".strip())
    shown.bare = sign + (f"{Decimal(digits) * 1000**thousands:.0f}" if thousands else digits)
    return shown


def _section(number: Decimal, number_format: str) -> list[str]:
    """A format may have one part for gains, one for losses and one for zero, or conditions of its own."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    for tokens, usual in zip(
        sections[:3][:-1], ("[>0]" if len(sections) > 2 else "[>=0]", "[<0]"), strict=False
    ):
        signs, bound = next(found for each in (*tokens, usual) if (found := _CONDITION.match(each))).groups()
        if any(_COMPARISONS[sign](number, Decimal(bound)) for sign in signs):
            return tokens
    return sections[:3][-1]


def _literal(token: str) -> str:
    if token.startswith("["):  # a colour, a condition, or a currency with its country: [$£-809]
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return "" if token[0] in "_*." else token.strip('"').removeprefix("\\")
