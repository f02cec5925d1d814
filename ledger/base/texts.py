"""Numbers, switches, prose and names, read from text within the limits."""

import re
import unicodedata

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted

_YES, _NO = ("yes", "y", "true", "1", "on", "x"), ("no", "n", "false", "0", "off")


def read_number(text: str, what: str) -> int:
    plain = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("–", "-")
    plain = plain.replace(",", "") if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+", plain) else plain
    if not re.fullmatch(r"[+-]?[0-9]{1,30}", plain):
        raise BadInput(f"{what} takes a whole number in plain digits, not {quoted(text)}.")
    if abs(int(plain)) > limits.NUMBER:
        raise BadInput(f"{what} is past the limit of {limits.NUMBER:,}.")
    return int(plain)


def read_switch(text: str, what: str) -> bool:
    if fold(text) not in _YES + _NO:
        raise BadInput(f"{what} takes yes or no, not {quoted(text)}.")
    return fold(text) in _YES


def read_text(text: str, what: str) -> str:
    if len(text) > limits.TEXT:
        raise BadInput(f"{what} is longer than the limit of {limits.TEXT:,} characters.")
    if re.search("[\ud800-\udfff\0]", text):
        raise BadInput(f"{what} holds bytes that are not text. Set the terminal to UTF-8 and type it again.")
    if not text.strip():
        raise BadInput(f"{what} is empty. Give it some words.")
    return text


def read_name(text: str, what: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(read_text(text, what).split()))
    if len(name) > limits.NAME:
        raise BadInput(f"{what} is longer than the limit of {limits.NAME} characters.")
    if not fold(name) or re.search("[\x00-\x1f\x7f-\x9f]", name):
        raise BadInput(f"{what} cannot be {quoted(name)}. Use letters or digits, and no control characters.")
    return name
