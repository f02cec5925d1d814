"""Each player's link. They are kept beside the journal and not in it, so that no undo brings a revoked one back."""

import secrets
from hashlib import sha256

from pydantic import TypeAdapter, ValidationError

from ledger.base.errors import JournalError, Missing
from ledger.base.files import read_bytes
from ledger.base.output import OWNER_ONLY, replaced_file
from ledger.model.state import Character
from ledger.store.index.open_campaign import OpenCampaign
from ledger.story.origins import Origins

_TOKENS = TypeAdapter(dict[str, str])


def with_page(character: Character) -> Character:
    if character.npc:
        raise Missing(f"{character.name} is an NPC, and has no player's page.")
    return character


def digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()[:24]


class Links:
    """By each character's origin, so that a link outlasts a merge and opens no other campaign."""

    def __init__(self, campaign: OpenCampaign, *, afresh: bool = False) -> None:
        assert campaign.path
        latest, self._path = campaign.latest, campaign.path.with_name(f"{campaign.path.name}.links")
        self._origins = Origins(latest.history.order)
        self._players = {each.id: each for each in latest.state.characters.values() if not each.npc}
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
        return self._origins.of(character.id)[0].replace(":", " ")

    def _whose(self, key: str) -> Character | None:
        return self._players.get(self._origins.number_of(key.replace(" ", ":")) or 0)

    def issued(self) -> list[tuple[Character, str]]:
        """Every player character's. Those that lack one get it now."""
        keys = {found.id: key for key in self._tokens if (found := self._whose(key))}
        if lacking := {who: self._key(each) for who, each in self._players.items() if who not in keys}:
            self._write(self._tokens | {key: secrets.token_urlsafe(16) for key in lacking.values()})
        return [(each, self._tokens[(keys | lacking)[who]]) for who, each in self._players.items()]

    def revoke(self, character: Character) -> None:
        player = self._players[with_page(character).id]
        self._write({key: token for key, token in self._tokens.items() if self._whose(key) is not player})
        self.issued()

    def _write(self, tokens: dict[str, str]) -> None:
        with replaced_file(self._path) as draft:
            draft.chmod(OWNER_ONLY)
            draft.write_bytes(_TOKENS.dump_json(tokens, indent=2))
        self._tokens = tokens

    def holder(self, token: str) -> Character | None:
        keys = (
            key for key, each in self._tokens.items() if secrets.compare_digest(each.encode(), token.encode())
        )
        return next(filter(None, map(self._whose, keys)), None)

    def senders(self) -> dict[str, Character]:
        """By the digest of each link that works."""
        return {digest(token): found for key, token in self._tokens.items() if (found := self._whose(key))}
