"""A session as a page of notes: printed, changed, and taken back as one correction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ledger.app.exports.play import entry_words
from ledger.app.tasks.correcting import UNCHANGED, CorrectingTask, rewrite
from ledger.app.workspace import Workspace
from ledger.base.actions import Action
from ledger.base.errors import BadInput, Refused, refuse_together
from ledger.base.files import ENCODING_HELP, fingerprint, read_text
from ledger.base.results import Result
from ledger.model.commands import FilePath, PointText, argument, option
from ledger.read.viewpoint import StoryPoint, Viewpoint
from ledger.store.index.open_campaign import Snapshot
from ledger.story.entry import Entry
from ledger.story.replay import apply
from ledger.syntax.line import Line
from ledger.syntax.script import read_row, rows_of
from ledger.syntax.words import join, split
from ledger.write.call import Call
from ledger.write.rewriting import Draft
from ledger.write.transaction import transaction
from ledger.write.troubles import Trouble, Where

_NUMBERED = re.compile(r"\s*(\d{1,12})\s*:(.*)", re.DOTALL)
_VERSION = re.compile(r"^# Session (\d+), version (\w+)\.", re.MULTILINE)
_HELP = """# Change, add, delete or reorder lines. A number ties a line to its entry, and a new line has none.
# Saving it unchanged records nothing, and one undo takes back all that it does record.
"""


@dataclass(frozen=True)
class SessionText(Result):
    session: int
    text: str


class SessionPage:
    def __init__(self, latest: Snapshot, session: int) -> None:
        viewpoint = Viewpoint(latest)
        self.session, self.positions = session, viewpoint.span_of(StoryPoint(session=session))
        history = viewpoint.history
        entries = history.entries_at(self.positions)
        state = history.state_at(self.positions.start)
        self.lines: dict[int, tuple[Entry, list[str]]] = {}
        for entry in entries:
            before = state.timeline.model_copy()
            apply(state, entry)
            self.lines[entry.number] = entry, entry_words(entry, entry.command, entry, before, state)
        self.body = "".join(f"{number}: {join(words)}\n" for number, (_, words) in self.lines.items())
        self.version = fingerprint("", self.body)[1:9]

    @property
    def text(self) -> str:
        return f"# Session {self.session}, version {self.version}.\n{_HELP}{self.body}"

    def _require_own(self, text: str, name: str) -> None:
        if (found := _VERSION.search(text)) and found.groups() != (str(self.session), self.version):
            if found[1] != str(self.session):
                raise BadInput(f"{name} is session {found[1]}.").offering(
                    Action("Take it back", "edit", {"session": f"session:{found[1]}", "source": name})
                )
            raise Refused(
                f"Session {self.session} has changed since {name} was printed. Print it again and carry your changes "
                "over, or delete the text's first line to let it replace what is there.",
                "core.moved",
            )

    def drafts(self, text: str, name: str, troubles: list[Trouble]) -> Iterator[Draft]:
        self._require_own(text, name)
        unused = dict(self.lines)
        for order, row in rows_of(text):
            number, rest = (int(tied[1]), tied[2]) if (tied := _NUMBERED.fullmatch(row)) else (None, row)
            where = Where(order, f"{name}, line {order}")
            entry, printed = unused.pop(number or 0, (None, []))
            try:
                if number is not None and entry is None:
                    fault = "has a line already" if number in self.lines else "is not in this session"
                    raise BadInput(f"#{number} {fault}. For a new entry, take the number off.")
                if read := read_row(split(rest), recording=True):
                    yield Draft(where, read[1], entry, read[0] == printed)
            except BadInput as error:
                troubles.append((where, error))
                yield from [Draft(where, None, entry)] if entry else ()


class EditSession(CorrectingTask, name="edit"):
    """Open a session as a script in your editor, and record what you change as one correction.

    The editor is VISUAL or EDITOR. If anything is wrong, your text is kept in a file.
    """

    example = "edit session:3 --recompute"
    prompts = True
    session: PointText | None = argument("session:N. Otherwise the latest.", None)
    prints: bool = option("Only print the text.", False, flag="print")
    source: FilePath | None = option("Take the text from a file; - is standard input.", None, flag="from")
    encoding: str | None = option(ENCODING_HELP, None)

    def _number(self, latest: Snapshot) -> int:
        if self.session is None:
            return latest.state.session
        if found := re.fullmatch(r"(?:session\s*[: ]\s*)?(\d{1,12})", self.session.strip(), re.IGNORECASE):
            return int(found[1])
        raise BadInput(f"edit takes a session. For example: {self.example}")

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        refuse_together(print=self.prints, from_=self.source)
        session = self._number(workspace.campaign().latest)
        if self.source:
            name = "standard input" if str(self.source) == "-" else str(self.source)
            return self._take(workspace, call, session, read_text(self.source, self.encoding), name)
        text = SessionPage(workspace.campaign().latest, session).text
        if self.prints:
            return SessionText(session, text)
        with workspace.edited(text, session, call) as (name, edited):
            return UNCHANGED if edited == text else self._take(workspace, call, session, edited, name)

    def _take(self, workspace: Workspace, call: Call, session: int, text: str, name: str) -> Result:
        replies = self.decided(call).replies
        with transaction(workspace.campaign(), call, dry_run=self.dry_run, tracks=True) as work:
            page = SessionPage(work.snapshot, session)
            drafts = list(page.drafts(text, name, work.troubles))
            if not drafts and not work.troubles:
                raise BadInput(f"{name} holds no commands, so nothing was changed.").offering(
                    Action("To take out the session, void its entries", "void")
                )
            return rewrite(work, page.positions, drafts, replies, dry_run=self.dry_run)
