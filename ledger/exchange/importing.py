"""What every import shares: one batch, nothing recorded twice, and every trouble reported together."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from typing_extensions import TypedDict

from ledger.book import Book
from ledger.errors import BadInput, LedgerError, Refused
from ledger.kernel.state import State
from ledger.names import fold, match
from ledger.story.batch import Batch
from ledger.syntax.line import Line, find_form
from ledger.syntax.values import read_name
from ledger.views.changes import Change, changes, snapshot
from ledger.wording import counted


class Imported(TypedDict):
    entry: int
    entries: list[int]  # the first and the last; the last is lower if there are none
    date: str
    imported: int
    skipped: int  # rows or characters that an earlier import brought in
    left_out: list[str]
    warnings: list[str]
    net_changes: list[Change]
    dry_run: bool


def line_of(command: str, **given: object) -> Line:
    """A command with values by field name. They are never parsed as words, so a name stays a name."""
    texts = {}
    for name, value in given.items():
        if isinstance(value, dict):
            if value:
                texts[name] = [f"{key}={each}" for key, each in value.items()]
        elif value is not None and value is not False and value != "":
            texts[name] = ["yes" if value is True else str(value)]
    return Line(find_form(command.split())[0], texts)


class Import:
    def __init__(self, batch: Batch, known: set[str]) -> None:
        self.batch, self._known = batch, known
        self.imported = self.skipped = 0
        self.left_out: list[str] = []
        self.warnings: list[str] = []
        self._names: set[str] = set()
        self._troubles: list[tuple[int, LedgerError]] = []

    @property
    def state(self) -> State:
        return self.batch.state

    def has(self, source: str) -> bool:
        return source in self._known

    def is_new(self, source: str) -> bool:
        """Count a row or character as imported or as skipped."""
        self.skipped += self.has(source)
        self.imported += not self.has(source)
        return not self.has(source)

    @contextmanager
    def at(self, place: str, order: int = 0) -> Iterator[None]:
        """Trouble inside is noted, and the import goes on to look for more."""
        try:
            yield
        except (BadInput, Refused) as error:
            error.locate(place)
            self._troubles.append((order, error))

    def add(self, line: Line, source: str = "") -> None:
        for recorded in self.batch.add(line, source):
            self.warnings += [
                f"#{recorded.number}: {text}" for text in recorded.entry.working.get("warnings", ())
            ]
            if recorded.correction and (count := len(recorded.correction.differences)):
                later = counted(count, "later entry", "later entries")
                self.warnings.append(f"#{recorded.number} affects {later}. See: campaign audit")

    def attempt(self, what: str, line: Line, source: str = "") -> bool:
        """Record a detail, or leave it out if the game will not have it."""
        try:
            self.add(line, source)
        except (BadInput, Refused) as error:
            self.left_out.append(f"{what}: {error.message}")
            return False
        return True

    def objection(self, line: Line) -> str | None:
        """The refusal or warning that a line would bring. Nothing is recorded."""
        trial = Batch(self.batch.draft, self.batch.draft.head(), self.state.clone(), watch=False)
        try:
            warnings: list[str] = trial.add(line)[-1].entry.working.get("warnings", [])
        except (BadInput, Refused) as error:
            return error.message
        return next(iter(warnings), None)

    def ensure_character(self, name: str, npc: bool, placing: dict[str, list[str]] | None = None) -> None:
        name = read_name(name, "The character's name")
        if match(name, (each.name for each in self.state.characters.values())) is None:
            line = line_of("character add", name=name, npc=npc)
            line.texts |= placing or {}
            self.add(line)

    def require_game(self, game: str) -> None:
        if game not in self.state.games:
            raise BadInput(f"This campaign does not play {game}. Add it with: game add {game}")

    def claim_name(self, name: str) -> None:
        """Two characters of one name in a file would be merged into one sheet."""
        if not name:
            raise BadInput("It has no name. Give it one, or take it out of the file.")
        if fold(name) in self._names:
            raise BadInput("Another character in this file has the same name. Rename one.")
        self._names.add(fold(name))

    def raise_troubles(self, noun: str) -> None:
        errors = [error for _, error in sorted(self._troubles, key=lambda trouble: trouble[0])]
        if not errors:
            return
        message = "\n".join([*map(str, errors), f"Nothing was imported. Mend {counted(len(errors), noun)}."])
        refusals = [error for error in errors if isinstance(error, Refused)]
        raise Refused(message, refusals[0].rule) if len(refusals) == len(errors) else BadInput(message)


def run_import(
    book: Book, noun: str, bring_in: Callable[[Import], None], *, dry_run: bool, again: bool
) -> Imported:
    """Nothing is written unless every row or character went in."""
    with book.batch(dry_run=dry_run, watch=False) as batch:
        before = snapshot(batch.state)
        work = Import(batch, set() if again else set(book.sources()))
        bring_in(work)
        work.raise_troubles(noun)
        last = batch.draft.head().number
        return Imported(
            entry=last,
            entries=[batch.number, last],
            date=batch.state.calendar.date(batch.state.now),
            imported=work.imported,
            skipped=work.skipped,
            left_out=work.left_out,
            warnings=work.warnings,
            net_changes=changes(before, snapshot(batch.state)),
            dry_run=dry_run,
        )
