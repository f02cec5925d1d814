"""Performing a song."""

from typing import Self

from ledger.game import Action, BadInput, Span, State, Table, Who, argument, label_for, option
from ledger.games.magic.deprivation import deprive
from ledger.games.magic.effects import EffectStarted
from ledger.games.magic.health import able, regain
from ledger.games.magic.homebrew import song_called
from ledger.games.magic.house_rules import SUNSET
from ledger.games.magic.inventory import refresh, tire
from ledger.games.magic.records import Song
from ledger.games.magic.rounds import take_turn
from ledger.games.magic.saves import SAVE_RESULT, Saver
from ledger.games.magic.sheet import MagicSheet

LINES_EASE = 3


def complexity_of(song: Song, lines: bool) -> int:
    return max(0, song.complexity - LINES_EASE * lines)


class Sing(Saver, name="magic sing"):
    """Perform a song.

    It takes a WIL save that also beats the song's complexity. A failure brings 1 Fatigue.
    """

    example = "magic sing Wren Slaying --subject undead --lines"
    title = "{who} sings {song}"
    dice = {
        "save": "d20 for the singer's WIL save, to beat the song's complexity",
        "NAME": "d6 of Fatigue that a listener sheds to the Song of Woe",
    }
    results = {"save": SAVE_RESULT, "NAME": "the Fatigue that a listener sheds"}

    song: str = argument('The song, with or without "Song of".')
    target: list[Who] = option("Someone it is sung for, or the wielder for Iron. By default, the party.", [])
    lines: bool = option("The player gave four fitting lines: 3 less complexity.", False)
    subject: str | None = option("The kind of creature for Slaying, or the weapon for Iron.", None)
    peril: bool = option("The party is in true peril, as the Song of Woe requires.", False)
    span: Span | None = option("How long it lasts, in place of its usual time.", None, flag="for", ge=1)

    def resolve(self, state: State) -> Self:
        song = song_called(state, self.song)
        targets = self.target
        if not targets and song.gives != "damage-die":
            living = (each.who for each in MagicSheet.party(state) if not each.dead)
            party = [who for who in living if not state.character(who).secret]
            targets = party if self.who in party else [self.who]
        return self.model_copy(update={"song": song.name, "target": targets})

    def decide(self, t: Table) -> None:
        sheet, song = able(t, self.who), song_called(t.state, self.song)
        take_turn(t, self.who)
        listeners = MagicSheet.each(t.state, self.target)
        self._check(t, sheet, song)
        complexity = complexity_of(song, self.lines)
        if self.lines:
            t.say(f"Four lines ease the complexity from {song.complexity} to {complexity}.")
        passed = self.save(t, "save", "wil", above=complexity)
        t.report(outcome="pass" if passed else "fail")
        if not passed:
            tire(t, sheet, 1)
            return
        if song.text:
            t.say(song.text)
        for listener in listeners:
            self._move(t, song, listener)
        if song.gives == "relief":
            deprive(t, sheet, "woe")

    def _check(self, t: Table, sheet: MagicSheet, song: Song) -> None:
        if song.gives == "damage-die" and len(self.target) != 1:
            raise BadInput(f"{song.name} is for one weapon. Name its wielder with one --target.")
        if self.subject and song.gives not in ("bonus-damage", "damage-die"):
            raise BadInput(f"{song.name} names no weapon or creature. Leave out --subject.")
        if song.name == "Song of Slaying" and not self.subject:
            raise BadInput(f"{song.name} is against one kind of creature. Name it with --subject.")
        if self.span and song.lasts == "instant":
            raise BadInput(f"{song.name} works at once. Leave out --for.")
        if song.name not in sheet.songs:
            name = t.state.name(self.who)
            t.refuse(
                "magic.unknown-song",
                f"{name} has not learned {song.name}.",
                Action("Study it", "magic study start", {"who": name, "song": song.name}),
                Action("Or know it already", "magic song learn", {"who": name, "songs": song.name}),
            )
        if song.gives == "relief" and not self.peril:
            t.refuse("magic.true-peril", f"{song.name} works only in true peril. If this is, add --peril.")

    def _move(self, t: Table, song: Song, listener: MagicSheet) -> None:
        if song.gives == "relief":
            if listener.who != self.who:
                _console(t, listener)
        elif song.gives == "hp":
            regain(t, listener, "hp", song.amount)
        elif song.lasts != "instant":
            t.emit(
                EffectStarted(
                    who=listener.who,
                    name=song.name,
                    source=self.who,
                    gives=song.gives,
                    lasts=song.lasts,
                    amount=song.amount,
                    span=self.span or song.span,
                    sung=True,
                    subject=self.subject,
                    usual_sunset=SUNSET.default,
                )
            )


def _console(t: Table, listener: MagicSheet) -> None:
    label = label_for(listener.who)
    points = t.result_number(label, 0, 6)
    if points is None and (listener.fatigue or t.has_dice(label)):
        points = t.die(label, 6)
    if points is not None:
        t.say(f"{t.state.name(listener.who)} sheds up to {points} Fatigue.")
        refresh(t, listener, points)
