"""What events and commands have in common: a stable name and version under which they are stored."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from ledger.errors import JournalError

Fields = dict[str, Any]


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    stored_name: ClassVar[str]
    stored_version: ClassVar[int] = 1
    # By old version: a function from that version's fields to the next one's.
    upcasters: ClassVar[dict[int, Callable[[Fields], Fields]]] = {}

    @classmethod
    def restore(cls, version: int, fields: Fields) -> Self:
        if version != cls.stored_version:
            if version > cls.stored_version:
                raise too_new(f"version {version} of {cls.stored_name}")
            for older in range(version, cls.stored_version):
                fields = cls.upcasters[older](fields)
        restored: Self = cls.__pydantic_validator__.validate_python(fields)
        return restored

    def stored_fields(self) -> Fields:
        fields: Fields = self.__pydantic_serializer__.to_python(self, mode="json", exclude_defaults=True)
        return fields


def too_new(what: str) -> JournalError:
    return JournalError(
        f"This journal holds {what}, which a newer campaign-ledger wrote. Upgrade to open it."
    )
