"""The players' proposals. They are kept beside the journal, since a row would move its head and be the next to undo."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from cli.web.player.links import Links
from cli.web.workspace import ScreenWorkspace
from ledger.base.errors import BadInput
from ledger.base.files import read_bytes
from ledger.base.output import OWNER_ONLY, replaced_file
from ledger.story.chain import Head
from ledger.story.rows import row_at

MOST_WAITING = MOST_ANSWERED = 10  # for each link
SOURCE = "proposal:"
Status = Literal["waiting", "accepted", "changed", "declined", "withdrawn"]


class Proposal(BaseModel):
    id: str
    link: str  # its digest, so that all that a link has sent ends with it
    command: str
    actor: str  # the field that takes the link's character
    texts: dict[str, list[str]]  # with the names that the GM knows
    dice: dict[str, list[str]]
    rolls: bool  # the ledger rolls what `dice` lacks
    # As the player put it.
    heading: str
    details: list[tuple[str, str]]
    words: str
    # That it was accepted is not stored. The journal says so, and so an undo puts it back.
    unaccepted: Status = "waiting"
    changed: bool = False

    @property
    def source(self) -> str:
        return SOURCE + self.id


class Sent(NamedTuple):
    proposal: Proposal
    status: Status
    entry: int | None = None


_PROPOSALS = TypeAdapter(list[Proposal])


class Inbox:
    def __init__(self, workspace: ScreenWorkspace) -> None:
        self._workspace, self._head = workspace, Head()
        self._sources: list[tuple[int, int, str]] = []

    @property
    def _path(self) -> Path:
        return Path(f"{self._workspace.path()}.inbox")

    def _read(self) -> list[Proposal]:
        with suppress(ValidationError):  # a damaged file must not stop play, and the phones show what it lost
            return _PROPOSALS.validate_json(read_bytes(self._path)) if self._path.exists() else []
        return []

    def _write(self, proposals: list[Proposal]) -> None:
        with replaced_file(self._path) as draft:
            draft.chmod(OWNER_ONLY)
            draft.write_bytes(_PROPOSALS.dump_json(proposals, indent=2))

    def _accepted(self) -> dict[str, int]:
        """Entries by their source. Only the rows that are new since the last look are read."""
        latest, seen = self._workspace.campaign().latest, self._head
        if latest.head != seen:
            if seen.number and (row := row_at(latest.store, seen.number)) and row.hash == seen.hash:
                rows = latest.store.rows(seen.number, latest.head.number)
                found = [*self._sources, *((each.number, each.batch, each.source) for each in rows)]
            else:
                found = list(latest.store.sources())
            self._head, self._sources = latest.head, [each for each in found if each[2].startswith(SOURCE)]
        undone = latest.history.order.undone
        return {source: number for number, batch, source in self._sources if batch not in undone}

    def sent(self, link: str | None = None) -> list[Sent]:
        """The earliest first."""
        proposals = [each for each in self._read() if link in (None, each.link)]
        accepted = self._accepted() if proposals else {}
        return [
            Sent(each, "changed" if each.changed else "accepted", accepted[each.source])
            if each.source in accepted
            else Sent(each, each.unaccepted)
            for each in proposals
        ]

    def add(self, proposal: Proposal) -> None:
        """Once, however often its form is sent."""
        own = self.sent(proposal.link)
        if any(each.proposal.id == proposal.id for each in own):
            return
        if sum(each.status == "waiting" for each in own) >= MOST_WAITING:
            raise BadInput(
                f"{MOST_WAITING} of yours are waiting for the GM. Take one back, or wait for an answer."
            )
        old = [each.proposal.id for each in own if each.status != "waiting"][:-MOST_ANSWERED]
        live = Links(self._workspace.campaign()).senders()
        self._write([*(each for each in self._read() if each.link in live and each.id not in old), proposal])

    def update(self, proposal: Proposal, **changes: object) -> None:
        changed = proposal.model_copy(update=changes)
        if changed != proposal:
            self._write([changed if each.id == proposal.id else each for each in self._read()])
