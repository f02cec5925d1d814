"""Learning a song: a Complex Task, with one roll a day."""

from collections.abc import Iterator
from typing import Literal, Self

from ledger.game import (
    DAY,
    Action,
    BadInput,
    Command,
    Creation,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    counted,
    day_start,
    faces,
    find,
    lists_due,
    option,
)
from ledger.games.magic.homebrew import song_called
from ledger.games.magic.records import KnownSong, Study
from ledger.games.magic.sheet import MagicSheet

Difficulty = Literal["easy", "moderate", "hard", "heroic"]
# So many dice of so many sides, and what is added.
STEPS: dict[Difficulty, tuple[int, int, int]] = {
    "easy": (1, 2, 0),
    "moderate": (1, 4, 2),
    "hard": (2, 4, 4),
    "heroic": (4, 4, 8),
}


class SongLearned(Event, name="magic.song-learned"):
    who: int
    name: str
    complexity: int

    def apply(self, state: State) -> None:
        sheet = MagicSheet.of(state, self.who)
        sheet.songs[self.name] = KnownSong(origin=state.origin, complexity=self.complexity)
        sheet.studies.pop(self.name, None)


class StudyStarted(Creation, name="magic.study-started"):
    who: int
    needed: int
    mod: int = 0

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).studies[self.name] = Study(
            origin=state.origin,
            name=self.name,
            needed=self.needed,
            mod=self.mod,
            day=day_start(state.now),
        )


class Studied(Event, name="magic.studied"):
    who: int
    name: str
    steps: int
    banked: bool

    def apply(self, state: State) -> None:
        if study := MagicSheet.of(state, self.who).studies.get(self.name):
            study.steps = state.bound(study.steps + self.steps, 0, study.needed, f"The study of {self.name}")
            study.banked = self.banked
            study.day += DAY


class StudySkipped(Event, name="magic.study-skipped"):
    who: int
    name: str
    days: int

    def apply(self, state: State) -> None:
        if study := MagicSheet.of(state, self.who).studies.get(self.name):
            study.day += self.days * DAY


class StudyEnded(Event, name="magic.study-ended"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).studies.pop(self.name, None)


def steps_from(total: int) -> int:
    """The second Step is banked, and takes the next day."""
    return (total >= 7) + (total >= 10)


class AboutSong(Command):
    who: Who = argument("The singer.")
    song: str = argument('The song, with or without "Song of".')

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"song": song_called(state, self.song).name})

    def study(self, state: State) -> Study:
        studies = MagicSheet.of(state, self.who).studies
        remedy = Action("Begin it", "magic study start", {"who": state.name(self.who), "song": self.song})
        return find(studies, song_called(state, self.song).name, "study under way", remedy)


class LearnSongs(Command, name="magic song learn"):
    """Give a singer songs without study."""

    example = "magic song learn Wren Hearth Iron"
    title = "{who} learns {songs}"

    who: Who = argument("The singer.")
    songs: list[str] = argument('The songs, with or without "Song of".', min_length=1)

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"songs": [song_called(state, name).name for name in self.songs]})

    def decide(self, t: Table) -> None:
        for song in [song_called(t.state, name) for name in self.songs]:
            if song.name in MagicSheet.of(t.state, self.who).songs:
                t.say(f"{song.name} is known already.")
            else:
                t.emit(SongLearned(who=self.who, name=song.name, complexity=song.complexity))


class StartStudy(AboutSong, name="magic study start"):
    """Begin to learn a song.

    Each day's roll falls due at the day's end, and may be made sooner.
    """

    example = "magic study start Wren Woe --steps 4 --mod 1"
    title = "{who} begins to study {song}"
    dice = {"steps": "the Steps needed, by difficulty: 1d2, 1d4+2, 2d4+4 or 4d4+8"}

    steps: int | None = option("The Steps needed.", None, ge=1, le=99)
    difficulty: Difficulty | None = option("Roll for the Steps needed instead.", None)
    mod: int = option("The single best modifier to the daily roll.", 0, ge=0, le=3)

    def decide(self, t: Table) -> None:
        sheet, song = MagicSheet.of(t.state, self.who), song_called(t.state, self.song)
        if song.name in sheet.songs or song.name in sheet.studies:
            has = "knows" if song.name in sheet.songs else "is studying"
            raise BadInput(f"{t.state.name(self.who)} {has} {song.name} already. Choose another song.")
        if self.difficulty and not self.steps:
            count, sides, plus = STEPS[self.difficulty]
            needed = sum(rolled := t.roll("steps", count, sides)) + plus
            t.say(f"{count}d{sides}+{plus}, rolled {faces(rolled)}: {counted(needed, 'Step')}.")
        elif self.steps and not self.difficulty:
            needed = self.steps
        else:
            raise BadInput("Give either --steps N or --difficulty.")
        t.emit(StudyStarted(who=self.who, name=song.name, needed=needed, mod=self.mod))


class StudyDay(AboutSong, name="magic study day"):
    """Roll for a day of study.

    A total of 7 gives a Step, and 10 also gives the next day's without a roll.
    """

    example = "magic study day Wren Woe --dice 4,5"
    title = "{who} studies {song}"
    dice = {"study": "2d6 for the day's study, unless a Step is banked"}
    results = {"study": "the Steps earned: 0, 1, or 2 with one of them banked"}

    def decide(self, t: Table) -> None:
        study = self.study(t.state)
        if t.state.now < study.day:
            again = t.state.calendar.date(study.day)
            t.refuse("magic.study-daily", f"Study takes a day for each roll. The next is on {again}.")
        if t.state.now > study.day + DAY:
            t.say(f"This is the study of {t.state.calendar.date(study.day)}.")
        if study.banked:
            earned: int | None = 1
            t.say("The banked Step needs no roll.")
        else:
            earned = t.result_number("study", 0, 2)
        if earned is None:
            total = sum(rolled := t.roll("study", 2, 6)) + study.mod
            earned = steps_from(total)
            gain = ("no progress", "one Step", "one Step, and one banked for the next day")[earned]
            t.say(f"Rolled {faces(rolled)}{f', +{study.mod}' if study.mod else ''}: {total}, {gain}.")
        t.emit(Studied(who=self.who, name=study.name, steps=min(1, earned), banked=earned == 2))
        if study.steps >= study.needed:
            t.warn(f"{t.state.name(self.who)} has learned {study.name}.")
            t.emit(
                SongLearned(
                    who=self.who, name=study.name, complexity=song_called(t.state, study.name).complexity
                )
            )


class SkipStudy(AboutSong, name="magic study skip"):
    """Pass over days on which the song was not studied."""

    example = "magic study skip Wren Woe --days 2"
    title = "{who} puts off studying {song}"

    days: int = option("How many days.", 1, ge=1, le=9999)

    def decide(self, t: Table) -> None:
        study = self.study(t.state)
        t.emit(StudySkipped(who=self.who, name=study.name, days=self.days))
        date = t.state.calendar.date(study.day)
        if study.day < day_start(t.state.now):
            t.say(f"The days from {date} on are still to be rolled for or skipped.")
        else:
            t.say(f"The next day of study is {date}.")


class EndStudy(AboutSong, name="magic study end"):
    """Give up a song, and the Steps made toward it."""

    example = "magic study end Wren Woe"
    title = "{who} gives up {song}"

    def decide(self, t: Table) -> None:
        t.emit(StudyEnded(who=self.who, name=self.study(t.state).name))


@lists_due
def days_of_study(state: State) -> Iterator[Due]:
    for sheet in MagicSheet.living(state):
        for name, study in sheet.studies.items():
            roll = StudyDay(who=sheet.who, song=name)
            yield Due(study.day + DAY, f"A day's study of {name}", sheet.who, roll, study.origin.secret)
