"""Each player's link. They are kept beside the journal and not in it, so that no undo brings a revoked one back."""

import secrets

from pydantic import TypeAdapter, ValidationError

from ledger.base.errors import JournalError, Missing
from ledger.base.files import read_bytes
from ledger.base.output import replaced_file
from ledger.model.state import Character
from ledger.store.index.open_campaign import OpenCampaign

_TOKENS = TypeAdapter(dict[str, str])
_OWNER_ONLY = 0o600


def with_page(character: Character) -> Character:
    if character.npc:
        raise Missing(f"{character.name} is an NPC, and has no player's page.")
    return character


class Links:
    def __init__(self, campaign: OpenCampaign, *, afresh: bool = False) -> None:
        assert campaign.path
        self._latest, self._path = campaign.latest, campaign.path.with_name(f"{campaign.path.name}.links")
        self._players = [each for each in self._latest.state.characters.values() if not each.npc]
        if afresh:
            self._write({})
        try:
            self._tokens = _TOKENS.validate_json(read_bytes(self._path)) if self._path.exists() else {}
        except ValidationError:
            raise JournalError(
                f"{self._path} is damaged, so no player's link works. The campaign itself is unharmed. "
                "Make new links on the screen, or delete that file."
            ) from None

    def _key(self, character: Character) -> str:
        """With the hash of the entry that added them, so that a link cannot open another campaign of the same name."""
        (row,) = self._latest.store.picked([character.id])
        return f"{character.id} {row.hash}"

    def issued(self) -> list[tuple[Character, str]]:
        """Every player character's. Those that lack one get it now."""
        keys = list(map(self._key, self._players))
        self._renew([key for key in keys if key not in self._tokens])
        return [(character, self._tokens[key]) for character, key in zip(self._players, keys, strict=True)]

    def revoke(self, character: Character) -> None:
        self._renew([self._key(with_page(character))])

    def _renew(self, keys: list[str]) -> None:
        if keys:
            self._write(self._tokens | {key: secrets.token_urlsafe(16) for key in keys})

    def _write(self, tokens: dict[str, str]) -> None:
        with replaced_file(self._path) as draft:
            draft.chmod(_OWNER_ONLY)
            draft.write_bytes(_TOKENS.dump_json(tokens, indent=2))
        self._tokens = tokens

    def holder(self, token: str) -> Character | None:
        keys = [
            key for key, each in self._tokens.items() if secrets.compare_digest(each.encode(), token.encode())
        ]
        named = (each for each in self._players for key in keys if key.startswith(f"{each.id} "))
        return next((each for each in named if self._key(each) in keys), None)
