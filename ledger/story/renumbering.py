"""Another copy's entries, with this one's numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ledger.base.errors import Missing
from ledger.base.nested import leaves
from ledger.model import registry
from ledger.model.events import ANSWERS, StoredEvent, label_for, label_owner
from ledger.model.params import renumbered
from ledger.story.decide import decide_again
from ledger.story.entry import Entry, Said, StoredRequest
from ledger.story.trial import TrialState

Numbering = Callable[[int], int]
_AMOUNTS = ("by", "value", "count", "amount")


def signed(numbering: Numbering) -> Numbering:
    """For ids too, which may be negative."""
    return lambda number: number and (numbering(number) if number > 0 else -numbering(-number))


def _relabelled(event: StoredEvent, new: Numbering) -> StoredEvent:
    name, version, fields = event
    if name not in ANSWERS or not (who := label_owner(fields["label"])):
        return event
    label = label_for(new(who)) + fields["label"].removeprefix(label_for(who))
    return [name, version, fields | {"label": label}]


def readdressed(entry: Entry, numbering: Numbering) -> Entry:
    """With all that is typed. Events hold ids as plain numbers, so they are left to `followed`."""
    new, command, working = signed(numbering), entry.command, entry.working
    if (again := renumbered(command, new)) != command:
        entry = replace(entry, request_text=StoredRequest.of(again, entry.remarks).text())
    if working.spare:
        working = working._replace(spare=[_relabelled(each, new) for each in working.spare])
        entry = replace(entry, working_text=working.text())
    return replace(
        entry,
        number=new(entry.number),
        events=[_relabelled(event, new) for event in entry.events],
        cast=list(map(new, entry.cast)),
        said=Said(entry.said.secret, list(map(new, entry.said.known_to)) or ()),
        refs=entry.refs and sorted(map(new, entry.refs)),
        note_refs=sorted(map(new, entry.note_refs)),
        about=sorted(map(new, entry.about)),
    )


def _numbers_in(value: Any) -> Iterator[int]:
    for each in leaves(value):
        if type(each) is int or (type(each) is str and each.isdecimal() and len(each) < 19):
            yield abs(int(each))


def _alike(old: Any, now: Any, new: Numbering) -> bool:
    """Whether two values differ only where a number was changed for its new one."""
    if type(old) is dict and type(now) is dict:
        old, now = list(map(list, old.items())), list(map(list, now.items()))
    if type(old) is list and type(now) is list:
        return len(old) == len(now) and all(_alike(*pair, new) for pair in zip(old, now, strict=True))
    return bool(
        old == now or (any(_numbers_in(old)) and type(old) in (int, str) and str(new(int(old))) == str(now))
    )


def _guessed(entry: Entry, named: Sequence[int], new: Numbering) -> Entry:
    """A result that stands as played cannot be decided again. Its ids are taken to be the numbers that it names."""

    def swapped(event: str, key: str, value: Any) -> Any:
        if event in ANSWERS or key in _AMOUNTS:
            return value
        if type(value) is list:
            return [swapped(event, key, each) for each in value]
        is_id = key == registry.event_class(event).subject_field
        return new(value) if type(value) is int and (is_id or value in named) else value

    return entry.retold(swapped)


def followed(entries: Iterable[Entry], numbers: dict[int, int], trial: TrialState) -> Iterator[Entry]:
    """A story with other numbers. An entry whose events may hold an old one is decided again from its dice."""
    changed = {old for old, number in numbers.items() if old != number}
    new = signed(lambda number: numbers.get(number, number))
    for old in entries:
        entry = readdressed(old, new) if changed else old
        if not changed.isdisjoint(_numbers_in([fields for _, _, fields in old.consequences])):
            outcome = decide_again(trial.state, entry)
            trial.discard()
            if isinstance(outcome, Entry) and _alike(entry.consequences, outcome.consequences, new):
                entry = replace(entry, events=outcome.events, working_text=outcome.working_text)
            else:
                typed = changed.intersection(_numbers_in(old.request.fields))
                entry = _guessed(entry, [*old.involved, *typed], new)
        with suppress(Missing):  # the recheck says what is orphaned
            trial.follow(entry)
        yield entry
