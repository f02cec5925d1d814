"""Finding entries by their words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ledger.base.errors import BadInput
from ledger.base.progress import tracked
from ledger.base.results import Result
from ledger.model.commands import Text, argument
from ledger.model.state import State
from ledger.read.entries import EntryView, entry_views
from ledger.read.filters import Filtered, Test, passing
from ledger.read.log import EntryList
from ledger.read.passages import holds, is_dense, passage, places, words_in, words_of
from ledger.read.viewpoint import Viewpoint
from ledger.read.world import SubjectView
from ledger.store.index.blocks import Heading, PlacedEntry
from ledger.story.titles import MARK

MOST_WORDS = 50
_SOMEONE = "§"  # before a subject's id, so that a rename rewrites nothing. It is never part of a word


@dataclass(frozen=True)
class Found(EntryList):
    """Its entries are cut down to the passages that hold the words. A program gets them whole."""

    words: Sequence[str]
    whole: Iterator[EntryView]
    # Those whose names hold the words. The entries that added them are among the rest.
    subjects: Sequence[SubjectView]

    def marks(self, text: str) -> Iterator[tuple[int, int]]:
        """Where the words stand in a text."""
        return (place[:2] for place in places(self.words, text))

    def data(self) -> object:
        return self.whole


def _in_brief(words: Sequence[str], view: EntryView) -> EntryView:
    text, note, gm_note = view.placed.text or "", view.placed.note, view.placed.gm_note
    placed = view.placed._replace(
        note=note and passage(words, note), gm_note=gm_note and passage(words, gm_note)
    )
    return replace(view, title=view.title.replace(text, passage(words, text), 1), placed=placed)


def _token(subject: object) -> str:
    return f" {_SOMEONE}{subject} ".replace("-", "")


def _names(state: State) -> dict[int, list[str]]:
    """The words of each subject's name and aliases."""
    return {each: words_in(" ".join(dict(state.world.names(each)))) for each in state.world.everything}


def _words(placed: PlacedEntry, heading: Heading, player: bool) -> str:
    """Folded, each with a space before it."""
    parts = heading.title.split(MARK)
    texts = [*parts[::2], *placed.notes, placed.caption or "", "" if player else heading.gm_words]
    return " ".join(["", *words_in(" ".join(texts)), *map(_token, (*parts[1::2], *placed.involved))])


class _Wanted:
    """Each word is met by a word that begins so, or by a subject with such a word in its name."""

    def __init__(self, words: Sequence[str], viewpoint: Viewpoint) -> None:
        self._history, self._player, names = viewpoint.history, viewpoint.player, _names(viewpoint.state)
        meant = {
            word: {who for who, name in names.items() if any(holds(each, word) for each in name)}
            for word in words
        }
        self.subjects = [who for who in names if all(who in named for named in meant.values())]
        self._signs = [
            [word if is_dense(word) else f" {word}", *map(_token, named)] for word, named in meant.items()
        ]

    def _met_by(self, words: str) -> bool:
        return all(any(sign in words for sign in signs) for signs in self._signs)

    def __call__(self, placed: PlacedEntry) -> bool:
        """Of an entry as the viewer sees it, which may be without a note that the index has the words of."""
        return self._met_by(_words(placed, self._history.heading_at(placed.position), self._player))

    def within(self, index: int) -> list[int]:
        """The positions in a block whose words meet them."""
        history, words = self._history, partial(_words, player=self._player)

        def work_out() -> str:
            return "\n".join(map(words, history.placed(index), history.headings(index)))

        block = history.piece(index, "words for players" if self._player else "words", work_out, str)
        lines = enumerate(block.split("\n"), history.start_of(index)) if self._met_by(block) else ()
        return [position for position, line in lines if self._met_by(line)]


class Search(Filtered, name="search"):
    """Find the subjects, and the entries, whose title, notes, reasons or names hold every word.

    A word matches by its beginning, whatever the case or accents, and anywhere in a script such as Chinese.
    At a terminal it lists the latest 40.
    """

    example = "search ferry toll --character Bran"
    brief_unless = ("last", "session", "start")
    words: list[Text] = argument("What to look for.")

    def read(self, viewpoint: Viewpoint) -> Result:
        words = list(dict.fromkeys(words_of(" ".join(self.words))))
        if not 0 < len(words) <= MOST_WORDS:
            raise BadInput(
                f"Give from 1 to {MOST_WORDS} words of letters or digits, such as: search ferryman"
            )
        wanted, positions = _Wanted(words, viewpoint), self.positions(viewpoint)
        tests: list[Test] = [*self.tests(viewpoint), wanted]

        def found(backward: bool) -> Iterator[PlacedEntry]:
            blocks = tracked(viewpoint.history.blocks_over(positions, backward=backward), "Searching")
            met = (each for index in blocks for each in sorted(wanted.within(index), reverse=backward))
            placed = (viewpoint.history.placed_at(each) for each in met if each in positions)
            return passing(viewpoint.among(placed), tests)

        views = entry_views(viewpoint, self.cut(found))
        subjects = [SubjectView.of(each, viewpoint.state) for each in wanted.subjects]
        return Found(
            map(partial(_in_brief, words), views), viewpoint.latest.head.number, words, views, subjects
        )
