"""A Cantor's Songs and Repertoire (§41)."""

from ledger.game import (
    Action,
    Command,
    Creation,
    Event,
    State,
    Table,
    Who,
    argument,
    find,
    itemised,
    match,
    option,
    unused,
)
from ledger.games.edge import house_rules
from ledger.games.edge.beats import bank
from ledger.games.edge.boons import earn_boon
from ledger.games.edge.corruption import CorruptionChanged, ease, mark_corruption
from ledger.games.edge.fatigue import mark_fatigue
from ledger.games.edge.pools import DEFAULT_DV
from ledger.games.edge.records import REPERTOIRE_SEGMENTS, Song
from ledger.games.edge.rolls import Rolling
from ledger.games.edge.scenes import Tallied
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import expect_talent

EASIER_AT, EXTRA_DIE_AT = 2, 4
MILESTONES = {
    EASIER_AT: "Songs are DV 2 rather than 3",
    EXTRA_DIE_AT: "Songs gain a die",
    REPERTOIRE_SEGMENTS: "one Standard Rite may be learned as a Song",
}


class SongLearned(Creation, name="edge.song-learned"):
    who: int
    patron: str | None = None
    resonant: bool = False
    standard: bool = False

    def apply(self, state: State) -> None:
        song = Song(origin=state.origin, **self.model_dump(exclude={"who"}))
        EdgeSheet.of(state, self.who).songs[self.name] = song


class SongForgotten(Event, name="edge.song-forgotten"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).songs.pop(self.name, None)


class SongSung(Event, name="edge.song-sung"):
    """Corruption takes after the last patron whose Rite was sung."""

    who: int
    patron: str

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        sheet.last_patron = self.patron and sheet.meet(state, self.patron)


def _high_cantor(sheet: EdgeSheet) -> bool:
    return match("High Cantor", sheet.possessions) is not None


class AddSong(Command, name="edge song add"):
    """Learn a Song, which marks the Repertoire."""

    example = 'edge song add Jorel "Hush of the Reeds" --patron Ikasha --resonant'
    title = "{who} learns {song}"

    who: Who = argument("The character.")
    song: str = argument("Its name.")
    patron: str | None = option("Whose Rite it echoes.", None)
    resonant: bool = option("It is a Resonant Rite.", False)
    standard: bool = option("It is a Standard Rite, not a Low one.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        name = unused(sheet.songs, self.song, "Song")
        earned = len(sheet.songs) >= REPERTOIRE_SEGMENTS and not any(
            each.standard for each in sheet.songs.values()
        )
        if self.standard and not (earned or _high_cantor(sheet)):
            message = "A Standard Rite takes High Cantor, or a full Repertoire, which allows one."
            t.refuse("edge.low-rites-only", message)
        if not sheet.songs:
            expect_talent(t, sheet, "Cantor's Path")
        t.emit(
            SongLearned(
                who=self.who, name=name, patron=self.patron, resonant=self.resonant, standard=self.standard
            )
        )
        if milestone := MILESTONES.get(len(sheet.songs)):
            t.say(f"Repertoire {len(sheet.songs)}: {milestone}")


def _known(t: Table, sheet: EdgeSheet, song: str) -> Song:
    learn = Action("Learn it", "edge song add", {"who": t.state.name(sheet.who), "song": song})
    return find(sheet.songs, song, "Song", learn)


class RemoveSong(Command, name="edge song remove"):
    """Strike a Song from the Repertoire."""

    example = 'edge song remove Jorel "Hush of the Reeds"'
    title = "{who} forgets {song}"

    who: Who = argument("The character.")
    song: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        t.emit(
            SongForgotten(
                who=self.who, name=find(EdgeSheet.of(t.state, self.who).songs, self.song, "Song").name
            )
        )


class Sing(Rolling, name="edge sing"):
    """Perform a Song with Lore + Performance.

    A Partial marks 1 Fatigue, and a Miss also banks a Story Beat. A High Cant marks 1 Corruption.
    """

    example = 'edge sing Jorel "Hush of the Reeds" --push'
    title = "{who} sings {song}"

    song: str = argument("The Song.")
    dv: int | None = option("The DV, if not 3, or 2 with a Repertoire of two.", None, ge=1, le=30)
    push: bool = option("Push It: at once, for 1 Fatigue, 1 Corruption and a Story Beat.", False)
    resonate: bool = option("Let a Resonant Song mark 1 Corruption if it succeeds.", False)
    audience: bool = option("Five or more are listening, which adds a die.", False)
    inspire: bool = option("Inspire Chorus: free once a scene, then 1 Corruption.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        song = _known(t, sheet, self.song)
        if self.resonate and not song.resonant:
            t.refuse("edge.not-resonant", f"{song.name} was not learned as a Resonant Rite.")
        known, high = len(sheet.songs), song.standard and _high_cantor(sheet)
        bonuses = [("Repertoire", known >= EXTRA_DIE_AT), ("audience", self.audience)]
        if bonus := sum(dice for _, dice in bonuses):
            t.say(f"Bonus dice: {itemised(bonuses)}")
        result = self.attempt(t, ["lore", "performance"], self.dv or DEFAULT_DV - (known >= EASIER_AT), bonus)
        if song.patron:
            t.emit(SongSung(who=self.who, patron=song.patron))
        if not result.succeeded:
            mark_fatigue(t, sheet, 1, "The Song falters")
            bank(t, int(result.outcome == "miss"), "It fails")
        marks = [
            ("Push", self._push(t, sheet)),
            ("Resonance", self.resonate and result.succeeded),
            ("High Cant", high),
            ("Inspire Chorus again", self._inspire(t, sheet)),
        ]
        if segments := sum(count for _, count in marks):
            t.say(f"Corruption: {itemised(marks)}")
            mark_corruption(t, sheet, segments)

    def _inspire(self, t: Table, sheet: EdgeSheet) -> bool:
        """Count an Inspire Chorus, and say whether it marks a segment."""
        if not self.inspire:
            return False
        t.say("Inspire Chorus: allies who are Near gain a step of Position for one exchange")
        again = "inspired" in sheet.this_scene
        t.emit(Tallied(who=self.who, period="scene", what="inspired"))
        return again

    def _push(self, t: Table, sheet: EdgeSheet) -> bool:
        """Pay for a Push, and say whether it marks a segment."""
        if not self.push:
            return False
        mark_fatigue(t, sheet, 1, "Push")
        bank(t, 1, "Push")
        marks = sheet.pushes + 1 >= house_rules.PUSHES.of(t.state)
        if change := -sheet.pushes if marks else 1:
            t.emit(CorruptionChanged(who=self.who, pushes=change))
        if not marks:
            t.say("The next Push marks Corruption")
        return marks


class EndSong(Command):
    who: Who = argument("The Cantor.")
    song: str = argument("The Song.")

    def singer(self, t: Table) -> EdgeSheet:
        sheet = EdgeSheet.of(t.state, self.who)
        _known(t, sheet, self.song)
        return sheet


class Coda(EndSong, name="edge song coda"):
    """Graceful Coda: end a Song early, for a Boon.

    It also takes back a Push or an occult Story Beat that has not yet marked Corruption.
    """

    example = 'edge song coda Jorel "Hush of the Reeds"'
    title = "{who} ends {song} with a Graceful Coda"

    def decide(self, t: Table) -> None:
        sheet = self.singer(t)
        earn_boon(t, sheet)
        ease(t, sheet)


class Linger(EndSong, name="edge song linger"):
    """Lingering Verse: a Song lasts a round past its end, for 1 Fatigue."""

    example = 'edge song linger Jorel "Hush of the Reeds"'
    title = "{who} lets {song} linger"

    def decide(self, t: Table) -> None:
        mark_fatigue(t, self.singer(t), 1, "Lingering Verse")
