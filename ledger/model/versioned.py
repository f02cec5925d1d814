"""What events and commands have in common: a stable name and version under which they are stored."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from ledger.base.errors import too_new

Fields = dict[str, Any]


class Versioned(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    stored_name: ClassVar[str]
    stored_version: ClassVar[int] = 1
    # By old version: a function from that version's fields to the next one's.
    upcasters: ClassVar[dict[int, Callable[[Fields], Fields]]] = {}

    def __init_subclass__(cls, name: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            cls.stored_name = name

    @classmethod
    def restore(cls, version: int, fields: Fields) -> Self:
        if version != cls.stored_version:
            if version > cls.stored_version:
                writer = "campaign-ledger" if cls.__module__.startswith("ledger.") else "package of that game"
                raise too_new(f"version {version} of {cls.stored_name}", writer)
            for older in range(version, cls.stored_version):
                fields = cls.upcasters[older](fields)
        restored: Self = cls.__pydantic_validator__.validate_python(fields)
        return restored

    def stored_fields(self) -> Fields:
        fields: Fields = self.__pydantic_serializer__.to_python(self, mode="json", exclude_defaults=True)
        return fields
