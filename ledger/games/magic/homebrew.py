"""Miracles and songs that the Warden defines, and finding any by name."""

import re
from typing import Literal

from ledger.game import (
    Action,
    BadInput,
    Command,
    Creation,
    Query,
    Report,
    Span,
    State,
    Table,
    Text,
    argument,
    find,
    fold,
    long_span,
    match,
    option,
    quoted,
    unused,
)
from ledger.games.magic.records import DefinedMiracle, DefinedSong, Lasts, Miracle, Song
from ledger.games.magic.repertoire import MIRACLES, SONGS
from ledger.games.magic.sheet import Homebrew


class MiracleDefined(Creation, name="magic.miracle-defined"):
    miracle: Miracle

    def apply(self, state: State) -> None:
        Homebrew.of(state).miracles[self.name] = DefinedMiracle(origin=state.origin, miracle=self.miracle)


class SongDefined(Creation, name="magic.song-defined"):
    song: Song

    def apply(self, state: State) -> None:
        Homebrew.of(state).songs[self.name] = DefinedSong(origin=state.origin, song=self.song)


def all_miracles(state: State) -> dict[str, Miracle]:
    defined = [each.miracle for each in Homebrew.of(state).miracles.values()]
    return {each.name: each for each in (*MIRACLES, *defined)}


def all_songs(state: State) -> dict[str, Song]:
    defined = [each.song for each in Homebrew.of(state).songs.values()]
    return {each.name: each for each in (*SONGS, *defined)}


def miracle_called(state: State, name: str) -> Miracle:
    return find(
        all_miracles(state), name, "miracle", Action("Add your own", "magic miracle define", {"name": name})
    )


def song_called(state: State, name: str) -> Song:
    """`Song of` and `Song of the` may be left out."""
    songs = all_songs(state)
    for full in (name, f"Song of {name}", f"Song of the {name}"):
        if found := match(full, songs):
            return songs[found]
    return find(songs, name, "song", Action("Add your own", "magic song define", {"name": name}))


def _size(text: str, flag: str) -> str:
    if not re.fullmatch("dice|sum|[1-9][0-9]?", size := fold(text).strip("[]")) or text.startswith("-"):
        raise BadInput(f"--{flag} is dice, sum or a number from 1 to 99, not {quoted(text)}.")
    return size


class Definition(Command):
    name: str = argument("Its name.")
    text: Text = option("What it does.", "")
    lasts: Lasts | None = option("How long it works. By default, until it is ended or used up.", None)
    span: Span | None = option("How long it works, by the clock.", None, flag="for", ge=1)

    def duration(self, instant: bool = False) -> Lasts:
        if instant and (self.span or self.lasts not in (None, "instant")):
            raise BadInput("That works at once. Leave out --for and --lasts.")
        if self.span and self.lasts in ("instant", "sunset"):
            raise BadInput(f"--for and --lasts {self.lasts} disagree. Leave one out.")
        return "instant" if instant else self.lasts or "until-ended"


class DefineMiracle(Definition, name="magic miracle define"):
    """Add a miracle of your own.

    A size is dice, sum or a number. The text may hold [dice] and [sum].
    """

    example = "magic miracle define Lantern --targets dice --for 1h --times sum"
    title = "A new miracle: {name}"

    gives: Literal["note", "hp", "pool", "ability", "armor", "bonus-damage", "terror"] = option(
        "What the ledger does for it, as for the chapter's miracles.", "note"
    )
    amount: str = option("The size of what it gives.", "sum")
    targets: str | None = option("How many it reaches. Without this, only the caster.", None)
    attacks: str | None = option("How many attacks its armor or Bonus Damage lasts for.", None)
    times: str = option("What --for is multiplied by.", "1")

    def decide(self, t: Table) -> None:
        if self.attacks and self.gives not in ("armor", "bonus-damage"):
            raise BadInput("Attacks are counted only with --gives armor or --gives bonus-damage.")
        if self.times != "1" and not self.span:
            raise BadInput("--times multiplies a span. Add --for SPAN.")
        miracle = Miracle(
            name=unused(all_miracles(t.state), self.name, "miracle"),
            text=self.text,
            gives=self.gives,
            amount="0" if self.gives == "note" else _size(self.amount, "amount"),
            targets=self.targets and _size(self.targets, "targets"),
            attacks=self.attacks and _size(self.attacks, "attacks"),
            lasts=self.duration(instant=self.gives in ("hp", "terror")),
            span=self.span,
            span_times=_size(self.times, "times"),
        )
        t.emit(MiracleDefined(name=miracle.name, miracle=miracle))


class DefineSong(Definition, name="magic song define"):
    """Add a song of your own."""

    example = 'magic song define Lullaby --complexity 4 --text "Beasts doze." --for 10m'
    title = "A new song: {name}"

    complexity: int = option("The number that the singer's save must beat.", ge=0, le=18)
    gives: Literal["note", "hp", "armor", "bonus-damage", "damage-die", "event-die", "no-strain"] = option(
        "What the ledger does for those who hear it.", "note"
    )
    amount: int = option("How much HP, armor or Bonus Damage.", 1, ge=1, le=99)

    def decide(self, t: Table) -> None:
        song = Song(
            name=unused(all_songs(t.state), self.name, "song"),
            complexity=self.complexity,
            text=self.text,
            gives=self.gives,
            amount=self.amount if self.gives in ("hp", "armor", "bonus-damage") else 0,
            lasts=self.duration(instant=self.gives == "hp"),
            span=self.span,
        )
        t.emit(SongDefined(name=song.name, song=song))


def _lasting(each: Miracle | Song) -> str:
    if isinstance(each, Miracle) and each.attacks and not each.span:
        return f"{each.attacks} attacks"
    if not each.span:
        return each.lasts.replace("-", " ")
    times = each.span_times if isinstance(each, Miracle) else "1"
    return long_span(each.span) + ("" if times == "1" else f" × {times}")


class ListMiracles(Query, name="magic miracle list"):
    """List the chapter's miracles and your own."""

    example = "magic miracle list"

    def answer(self, state: State) -> Report:
        miracles = all_miracles(state).values()
        rows = [(each.name, _lasting(each), each.text) for each in miracles]
        data = {"miracles": [each.model_dump() for each in miracles]}
        return Report("Miracles", data, table=[("Miracle", "Lasts", "Effect"), *rows])


class ListSongs(Query, name="magic song list"):
    """List the chapter's songs and your own."""

    example = "magic song list"

    def answer(self, state: State) -> Report:
        songs = all_songs(state).values()
        rows = [(f"{each.name} ({each.complexity})", _lasting(each), each.text) for each in songs]
        data = {"songs": [each.model_dump() for each in songs]}
        return Report("Songs", data, table=[("Song (complexity)", "Lasts", "Effect"), *rows])
