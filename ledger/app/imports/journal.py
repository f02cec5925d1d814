"""Taking back a copy of a journal: a backup, or a JSON Lines export."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.app.exports.journal_lines import FORMAT, NESTED
from ledger.app.workspace import Task, Workspace
from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.errors import BadInput, Refused, too_new
from ledger.base.files import ENCODING_HELP, decode, read_bytes, require_allowed
from ledger.base.output import is_database, is_journal
from ledger.base.results import Result
from ledger.base.wording import numbered
from ledger.model.commands import FilePath, Report, argument, option
from ledger.store.index.open_campaign import OpenCampaign
from ledger.store.journal.file import LiveJournal
from ledger.store.journal.upkeep import verified_rows, verify
from ledger.story.chain import BrokenChain, Damaged, Head, JournalRow, checked, to_json
from ledger.story.pending import PendingRows
from ledger.story.rows import Store, checked_rows
from ledger.syntax.line import Line
from ledger.write.call import Call
from ledger.write.transaction import transaction

_GIVE = "Give a file made by backup, or by export --format jsonl."


class ImportJournal(Task, name="import journal"):
    """Restore an exported journal, or bring an older copy of it up to date."""

    example = "import journal laptop.jsonl -f aleath.db"
    records = True
    source: FilePath = argument("A backup, or a file made by export --format jsonl.", metavar="FILE")
    encoding: str | None = option(ENCODING_HELP, None)
    dry_run: bool = option("Show what would happen, and record nothing.", False)

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        incoming = read_copy(self.source, self.encoding)
        head = incoming.latest.head
        if workspace.has_journal:
            campaign = workspace.campaign()
            added, path = extend(campaign, incoming, call, dry_run=self.dry_run), campaign.path
        else:
            added = head.number
            path = workspace.new_path(incoming) if self.dry_run else workspace.create(incoming)
        verb, rows = "Would add" if self.dry_run else "Added", numbered(head.number - added + 1, head.number)
        title = f"{verb} {rows} to {path}. The seal is {head.seal}."
        facts = {"file": str(path), "added": added, "entry": head.number, "seal": head.seal}
        facts["dry_run"] = self.dry_run
        return Report(title if added else f"{path} holds all of these entries already.", facts)


def _row(line: str) -> JournalRow:
    fields = json.loads(line)
    if fields["format"] > FORMAT:
        raise too_new(f"format {fields['format']}")
    fields |= {name: "" if fields[name] is None else to_json(fields[name]) for name in NESTED}
    if any(type(fields[name]) is not kind for name, kind in JournalRow.__annotations__.items()):
        raise TypeError
    return JournalRow(*(fields[name] for name in JournalRow._fields))


def _exported_rows(path: Path, data: bytes, encoding: str | None) -> list[JournalRow]:
    rows = []
    for number, line in enumerate(decode(data, str(path), encoding).split("\n"), 1):
        try:
            rows += [_row(line)] if line.strip() else []
        except (ValueError, LookupError, TypeError, RecursionError):
            raise BadInput(f"{path}, line {number} is not a journal entry. {_GIVE}") from None
    return rows


@contextmanager
def _distrusting(path: Path) -> Iterator[None]:
    try:
        if is_database(path) and not is_journal(path):
            raise BadInput(f"{path} is a database, but no campaign journal. {_GIVE}")
        yield
        return
    except Damaged as error:
        cause = f": {error.trouble}" if isinstance(error, BrokenChain) else ""
        trouble = f"was changed or damaged after it was made{cause}"
    except (ValueError, LookupError, TypeError, AttributeError):
        trouble = "has good hashes but entries that no ledger wrote"
    raise BadInput(f"{path} {trouble}. Take another copy.")


def read_copy(path: Path, encoding: str | None) -> OpenCampaign:
    """The journal that a file holds, in memory, once every hash has been checked and the story replays."""
    data, pending = read_bytes(path, limits.JOURNAL_FILE_BYTES), PendingRows()
    with _distrusting(path):
        rows = verified_rows(path) if is_database(path) else _exported_rows(path, data, encoding)
        pending.append(checked(rows, Head()))
        campaign = OpenCampaign(pending)
        if not campaign.latest.state.title:
            raise BadInput(f"{path} holds no entries. {_GIVE}")
    return campaign


@contextmanager
def opened_copy(path: Path) -> Iterator[Store]:
    """Its hashes are checked, but a long journal is neither held in memory nor replayed."""
    require_allowed(path)
    if not is_database(path):
        yield read_copy(path, None).store
        return
    with _distrusting(path):
        verify(path)
    with closing(LiveJournal(path)) as journal:
        yield journal


def extend(campaign: OpenCampaign, incoming: OpenCampaign, call: Call, *, dry_run: bool) -> int:
    """Add the entries that the journal lacks, and return how many."""
    with transaction(campaign, call, dry_run=dry_run) as work:
        ours, theirs = work.first - 1, incoming.latest.head.number
        held = checked_rows(campaign.store, 0, ours)
        for here, there in zip(held, incoming.store.rows(0, min(ours, theirs)), strict=False):
            if here.hash != there.hash:
                fork = f"agree up to #{here.number - 1} and then fork"
                raise Refused(
                    f"The journal and the file {fork if here.number > 1 else 'are of different campaigns'}: "
                    f"#{here.number} is {here.kind} of {here.recorded} here, and {there.kind} of {there.recorded} there. "
                    "Nothing was written. To keep them apart, import the file into a new journal with -f NEW_FILE.",
                    "core.fork",
                ).offering(*[Action("Or bring the two together", "merge")] * (here.number > 1))
        if theirs > ours:
            work.adopt(incoming.store.rows(ours, theirs))
    return max(0, theirs - ours)
