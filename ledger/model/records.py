"""The pieces that state is made of. Only an event's `apply` may change one."""

from collections.abc import Iterable, Iterator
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
_THING_FIELDS: dict[type, tuple[str, ...]] = {}


class ThingOwner(Record):
    """A record whose lists and dicts of things lapse with time and are screened from players."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        _LAPSING_FIELDS[cls], _THING_FIELDS[cls] = _fields_holding(cls, Lapsing), _fields_holding(cls, Thing)

    def lapsing(self) -> Iterator[Lapsing]:
        for field in _LAPSING_FIELDS[type(self)]:
            yield from _members(getattr(self, field))

    def secret_names(self) -> Iterator[str]:
        for field in _THING_FIELDS[type(self)]:
            if type(held := self.__dict__[field]) is dict:
                yield from (name for name, each in held.items() if each.origin.secret and type(name) is str)

    def without_secrets(self) -> Self:
        """A shallow copy, to be read and not changed."""
        fields = _THING_FIELDS[type(self)]
        public = {field: _only(getattr(self, field), lambda each: not each.origin.secret) for field in fields}
        return self.model_copy(update=public)


def drop_lapsed(owners: Iterable[ThingOwner], now: int) -> None:
    # Replay calls this with every sheet whenever the clock moves, so it is written for speed.
    for owner in owners:
        fields = owner.__dict__
        for field in _LAPSING_FIELDS[type(owner)]:
            if held := fields[field]:
                for each in held.values() if type(held) is dict else held:
                    if each.until is not None and each.until <= now:
                        fields[field] = _only(held, lambda each: each.until is None or each.until > now)
                        break


def _members(held: Any) -> Any:
    return held.values() if isinstance(held, dict) else held


def _only(held: Any, wanted: Any) -> Any:
    if isinstance(held, dict):
        return {key: each for key, each in held.items() if wanted(each)}
    return [each for each in held if wanted(each)]


def _fields_holding(owner: type[ThingOwner], kind: type[Thing]) -> tuple[str, ...]:
    return tuple(
        name
        for name, field in owner.model_fields.items()
        if get_origin(field.annotation) in (list, dict)
        and isinstance(member := get_args(field.annotation)[-1], type)
        and issubclass(member, kind)
    )
