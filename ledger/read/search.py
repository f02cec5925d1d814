"""Finding entries by their words. The search table only narrows the field; `_Wanted` has the last word."""

from collections.abc import Iterable, Iterator, Sequence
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
from ledger.store.index.pieces import Searchable
from ledger.story.titles import MARK

MOST_WORDS = 50
_SOMEONE = "§"  # before a subject's id, so that a rename rewrites nothing. It is never part of a word


@dataclass(frozen=True)
class Found(EntryList):
    """Its entries are cut down to the passages that hold the words. A program gets them whole."""

    words: Sequence[str]
    whole: Iterator[EntryView]
    subjects: Sequence[
        SubjectView
    ]  # whose names hold the words. The entries that added them are among the rest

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
    return f"{_SOMEONE}{subject}".replace("-", "")


def _names(state: State) -> dict[int, list[str]]:
    """The words of each subject's name and aliases."""
    names = {who: [each.name] for who, each in state.characters.items()}
    for subject in state.world.subjects | state.world.aliases:
        names.setdefault(subject, []).extend(name for name, _ in state.world.names(subject))
    return {subject: words_in(" ".join(each)) for subject, each in names.items()}


def _tokens(placed: PlacedEntry, heading: Heading, player: bool) -> list[str]:
    parts = heading.title.split(MARK)
    texts = [*parts[::2], *placed.notes, placed.caption or "", "" if player else heading.gm_words]
    return words_in(" ".join(texts)) + [_token(who) for who in (*parts[1::2], *placed.involved)]


def _keys(token: str) -> Iterable[str]:
    """What the search table holds of a word. Of one that may be found by its middle, that is each letter."""
    return token if is_dense(token) else [token]


class _Wanted:
    """Each word is met by a word that begins so, or by a subject with such a word in its name."""

    def __init__(self, words: Sequence[str], viewpoint: Viewpoint) -> None:
        self._history, self._player = viewpoint.history, viewpoint.player
        names = _names(viewpoint.state)
        self._meant = {
            word: {_token(who) for who, name in names.items() if any(holds(each, word) for each in name)}
            for word in words
        }
        self.subjects = [who for who in names if all(_token(who) in named for named in self._meant.values())]

    def __call__(self, placed: PlacedEntry) -> bool:
        tokens = _tokens(placed, self._history.heading_at(placed.position), self._player)
        return all(
            any(holds(token, word) or token in named for token in tokens)
            for word, named in self._meant.items()
        )

    @property
    def query(self) -> str:
        """In FTS5's syntax. A word is only letters and digits, so quotes make it plain."""
        choices = (
            [" AND ".join(f'"{key}"*' for key in _keys(word)), *(f'"{token}"' for token in named)]
            for word, named in self._meant.items()
        )
        return " AND ".join(f"({' OR '.join(each)})" for each in choices)


def _words_from(viewpoint: Viewpoint, first: int) -> Iterator[tuple[int, str]]:
    history = viewpoint.history
    for index in tracked(range(first, len(history.blocks)), "Indexing words"):
        for placed, heading in zip(history.placed(index), history.headings(index), strict=True):
            tokens = _tokens(placed, heading, viewpoint.player)
            yield placed.position, " ".join(key for token in tokens for key in _keys(token))


def _candidates(viewpoint: Viewpoint, query: str) -> Iterable[int] | None:
    history = viewpoint.history
    if history.pieces.file is None:
        return None
    blocks = [(block.key, history.start_of(index)) for index, block in enumerate(history.blocks)]
    story = Searchable(int(viewpoint.player), blocks, partial(_words_from, viewpoint))
    return history.pieces.file.candidates(story, query)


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
        candidates = _candidates(viewpoint, wanted.query)
        narrowed = positions if candidates is None else sorted(filter(positions.__contains__, candidates))

        def found(backward: bool) -> Iterator[PlacedEntry]:
            return passing(
                viewpoint.among(map(viewpoint.history.placed_at, narrowed[:: -1 if backward else 1])), tests
            )

        views = entry_views(viewpoint, self.cut(found))
        subjects = [SubjectView.of(each, viewpoint.state) for each in wanted.subjects]
        return Found(
            map(partial(_in_brief, words), views), viewpoint.latest.head.number, words, views, subjects
        )
