"""The pieces that state is made of. Only an event's `apply` may change one."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import NoneType
from typing import TYPE_CHECKING, Any, NamedTuple, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid")

    if not TYPE_CHECKING:
        __setattr__ = object.__setattr__  # replay changes state in place, so pydantic's bookkeeping is waste


class Origin(NamedTuple):
    """The entry that made something."""

    entry: int
    at: int
    secret: bool


class Thing(Record):
    """Something made by an entry. Players do not see it if that entry was secret."""

    origin: Origin


class Lapsing(Thing):
    """A thing that is dropped when the clock reaches `until`."""

    until: int | None = None


_LAPSING_FIELDS: dict[type, tuple[str, ...]] = {}


class ThingOwner(Record):
    """A record whose lists and dicts of things lapse with time."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        def lapses(annotation: Any) -> bool:
            kinds = get_args(annotation) if get_origin(annotation) in (list, dict) else ()
            return any(isinstance(kind, type) and issubclass(kind, Lapsing) for kind in kinds)

        _LAPSING_FIELDS[cls] = tuple(
            name for name, field in cls.model_fields.items() if lapses(field.annotation)
        )

    def lapsing(self) -> Iterator[Lapsing]:
        for field in _LAPSING_FIELDS[type(self)]:
            yield from _members(getattr(self, field))

    def secret_names(self) -> Iterator[tuple[str, Origin]]:
        """The words by which a command could name a secret thing, each with the entry that made it."""
        for key, thing in things_in(self):
            if thing.origin.secret:
                words = key, getattr(thing, "name", None)
                yield from ((word, thing.origin) for word in words if type(word) is str)

    def set_aside(self, aside: Self, now: int, earliest: int) -> None:
        """For what several groups share: keep only what is running `now`, and the rest in `aside`."""
        for field in _LAPSING_FIELDS[type(self)]:
            held, waiting = self.__dict__[field], aside.__dict__[field]
            if held or waiting:
                pairs = [pair for each in (waiting, held) for pair in _pairs(each)]
                pairs.sort(key=lambda pair: pair[1].origin.at)
                live = [pair for pair in pairs if pair[1].until is None or pair[1].until > earliest]
                running = [pair for pair in live if _runs(pair[1], now)]
                rest = [pair for pair in live if not _runs(pair[1], now)]
                self.__dict__[field], aside.__dict__[field] = _like(held, running), _like(held, rest)

    def without_secrets(self) -> Self:
        """A copy without the things that secret entries made, to be read and not changed."""
        return self.model_copy(update={key: _public(part) for key, part in self if key not in _NOT_SEARCHED})


def drop_lapsed(owners: Iterable[ThingOwner], now: int) -> None:
    # Replay calls this with every sheet whenever the clock moves, so it is written for speed.
    for owner in owners:
        fields = owner.__dict__
        for field in _LAPSING_FIELDS[type(owner)]:
            if held := fields[field]:
                for each in held.values() if type(held) is dict else held:
                    if each.until is not None and each.until <= now:
                        pairs = (
                            pair for pair in _pairs(held) if pair[1].until is None or pair[1].until > now
                        )
                        fields[field] = _like(held, list(pairs))
                        break


def things_in(value: Any, key: object = None) -> Iterator[tuple[object, Thing]]:
    """Every thing at any depth, with its key if it is in a dict."""
    if isinstance(value, Thing):
        yield key, value
    if isinstance(value, Record):
        for name in _nesting_fields(type(value)):
            if each := value.__dict__[name]:
                yield from things_in(each)
    elif type(value) in (dict, list):
        for inner_key, each in _pairs(value):
            if isinstance(each, _NESTING):
                yield from things_in(each, inner_key)


@cache
def _nesting_fields(kind: type[Record]) -> list[str]:
    """Those in which a thing could lie. Most of a sheet is numbers, and it is searched for every command."""

    def is_plain(annotation: Any) -> bool:
        inner = get_args(annotation)
        return all(map(is_plain, inner)) if inner else annotation in (int, str, bool, NoneType, Origin)

    fields = kind.model_fields
    return [name for name in fields if name not in _NOT_SEARCHED and not is_plain(fields[name].annotation)]


def restamped(value: Any, is_secret: Callable[[Origin], bool]) -> Any:
    """With each origin's secrecy judged anew. What does not change is shared, not copied."""
    if type(value) is Origin:
        secret = is_secret(value)
        return value if secret == value.secret else value._replace(secret=secret)
    if not value or not isinstance(value, _NESTING):
        return value
    pairs = value.__dict__.items() if isinstance(value, Record) else _pairs(value)
    changed: dict[Any, Any] = {
        key: new
        for key, old in (enumerate(value) if type(value) is list else pairs)
        if old and isinstance(old, _STAMPED) and (new := restamped(old, is_secret)) is not old
    }
    if not changed:
        return value
    if isinstance(value, Record):
        return value.model_copy(update=changed)
    return value | changed if type(value) is dict else [changed.get(*pair) for pair in enumerate(value)]


_NESTING = (Record, dict, list)
_STAMPED = (Origin, *_NESTING)
# Those are searched by themselves, or hold no things.
_NOT_SEARCHED = ("sheets", "parked", "characters", "games", "stashes", "knowledge", "timeline")


def _runs(thing: Lapsing, now: int) -> bool:
    return thing.origin.at <= now and (thing.until is None or now < thing.until)


def _pairs(held: Any) -> Iterable[tuple[Any, Any]]:
    return held.items() if type(held) is dict else ((None, each) for each in held)


def _like(held: Any, pairs: list[tuple[Any, Any]]) -> Any:
    return dict(pairs) if type(held) is dict else [each for _, each in pairs]


def _members(held: Any) -> Any:
    return held.values() if isinstance(held, dict) else held


def _public(value: Any) -> Any:
    if isinstance(value, Thing) and value.origin.secret:
        return None
    if isinstance(value, ThingOwner):
        return value.without_secrets()
    if type(value) not in (dict, list):
        return value
    pairs = ((key, each, _public(each)) for key, each in _pairs(value))
    return _like(value, [(key, public) for key, each, public in pairs if public is not None or each is None])
