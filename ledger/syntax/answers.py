"""Reading and writing `--dice`, `--result` and `--choose`."""

import re
from collections.abc import Iterable, Mapping

from ledger.base.errors import BadInput
from ledger.base.names import fold, match, quoted, suggestion
from ledger.model.answers import TypedAnswers
from ledger.model.commands import ANY_LABEL, Command
from ledger.model.events import Answer, Chosen, Drawn, Recalled, Rolled, label_for, label_text
from ledger.model.state import State


def read_answers(texts: Mapping[str, list[str]], command: type[Command], state: State) -> TypedAnswers:
    given = TypedAnswers()
    for label, text in _pairs(texts.get("dice", ()), command.dice, "dice", command, state):
        if not (values := split_values(text)):
            raise BadInput('--dice has a label with no values. Write it like --dice "test=37 fp=10,9".')
        given.dice.setdefault(label, []).extend(values)
    for label, text in _pairs(texts.get("result", ()), command.results, "result", command, state):
        given.results[label or _only(command.results, "result")] = text.strip(" ,;")
    for label, text in _pairs(texts.get("choose", ()), command.choices, "choose", command, state):
        options = [each.strip() for each in text.split(",")]
        given.choices.setdefault(label or _only(command.choices, "choose"), []).extend(options)
    for text in texts.get("rolled", ()):
        given.rolled.update(label for label, _ in _pairs([f"{text}="], command.dice, "dice", command, state))
    return given


def split_values(text: str) -> list[str]:
    """Commas part values. So do spaces between numbers, but a card's name may hold a space."""
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
    return [each for part in parts for each in (part.split() if re.fullmatch(r"[\d\s]+", part) else [part])]


def _only(declared: Mapping[str, str], flag: str) -> str:
    if len(declared) != 1 or "NAME" in declared:
        raise BadInput(
            f"--{flag} needs a label here: {', '.join(f'{label}=…' for label in declared or [ANY_LABEL])}"
        )
    return next(iter(declared))


def _pairs(
    texts: Iterable[str], declared: Mapping[str, str], flag: str, command: type[Command], state: State
) -> Iterable[tuple[str, str]]:
    for text in texts:
        if not declared and ANY_LABEL not in command.dice:
            raise BadInput(f"{command.stored_name} takes no --{flag}. Leave it out.")
        known = _labels(declared, state)
        whole, sign, tail = text.rpartition("=")
        if ANY_LABEL in command.dice:
            typed_labels = re.findall(r"([^\s,;=]+)=", text) if "=" in whole else [whole.strip()]
            known = {fold(each): _as_stored(each, state) for each in typed_labels if each} | known
        if not sign or fold(whole) in known:
            yield (known[fold(whole)] if sign else ""), tail
            continue
        # Between two signs stand one label's values and then the next label, which may hold spaces.
        label, pieces = "", text.split("=")
        for piece in pieces[:-1]:
            starts = [found.start() for found in re.finditer(r"(?<![^\s,;])\S", piece)][-12:] or [0]
            start = next(
                (each for each in starts if (each or not label) and fold(piece[each:]) in known), None
            )
            if start is None:
                typed = piece[starts[-1] :].strip()
                advice = suggestion(typed, [label_text(each, state) for each in known.values()])
                raise BadInput(f"{command.stored_name} has no --{flag} label {quoted(typed)}.{advice}")
            if label or piece[:start].strip():
                yield label, piece[:start]
            label = known[fold(piece[start:])]
        yield label, pieces[-1]


def _as_stored(label: str, state: State) -> str:
    """`Bran-bonus` is a die of Bran's."""
    for each in state.characters.values():
        if f"{label}-".casefold().startswith(f"{each.name}-".casefold()):
            return label_for(each.id, label[len(each.name) + 1 :])
    return label


def _labels(declared: Mapping[str, str], state: State) -> dict[str, str]:
    """Stored labels by their folded spelling."""
    known = {}
    for label in declared:
        if label.startswith("NAME"):
            for character in state.characters.values():
                part = label.removeprefix("NAME").lstrip("-")
                known[fold(f"{character.name} {part}")] = label_for(character.id, part)
    return known | {fold(label): label for label in declared if not match(label[:4], ["NAME"])}


def answer_values(answer: Answer) -> list[str]:
    match answer:
        case Rolled():
            return [str(face) for face in answer.faces]
        case Drawn():
            return [answer.card]
        case Chosen():
            return [answer.option]
        case Recalled():
            return [answer.result]
    raise TypeError(answer)


def write_answers(answers: Iterable[Answer], state: State, *, apart: bool = False) -> dict[str, list[str]]:
    """The options that would give these answers again. Plain labels share one text, unless they are wanted `apart`."""
    by_option: dict[str, dict[str, list[str]]] = {}
    for answer in answers:
        labels = by_option.setdefault({Chosen: "choose", Recalled: "result"}.get(type(answer), "dice"), {})
        labels.setdefault(label_text(answer.label, state), []).extend(answer_values(answer))
    texts = {}
    for option, labels in by_option.items():
        pairs = [f"{label}={','.join(values)}" for label, values in labels.items()]
        plain = not apart and all(re.fullmatch(r"[\w-]+=[\w,-]+", pair) for pair in pairs)
        texts[option] = [" ".join(pairs)] if plain else pairs
    return texts
