"""Lantern: delve in the dark on too little oil."""

from collections.abc import Iterator

from typing_extensions import TypedDict  # before Python 3.12, export --schema needs this one

from ledger import game as g


class Flame(g.Timed):
    def describe(self, state: g.State) -> str:
        return "The lantern's light"


class Delver(g.Sheet):
    game = "lantern"

    oil: int = 0
    dread: int = 0
    flames: list[Flame] = []


class DelverView(TypedDict):
    oil: int
    dread: int
    lit: bool


def view(sheet: Delver, state: g.State) -> DelverView:
    return {"oil": sheet.oil, "dread": sheet.dread, "lit": bool(sheet.flames)}


def lines(sheet: Delver, state: g.State) -> list[g.SheetLine]:
    return [g.SheetLine("Oil", str(sheet.oil), headline=True), g.SheetLine("Dread", str(sheet.dread))]


class OilChanged(g.Event, name="lantern.oil-changed"):
    who: int
    by: int

    def apply(self, state: g.State) -> None:
        sheet = Delver.of(state, self.who)
        sheet.oil = state.bound(sheet.oil + self.by, 0, None, "Oil")


class DreadChanged(g.Event, name="lantern.dread-changed"):
    who: int
    by: int

    def apply(self, state: g.State) -> None:
        sheet = Delver.of(state, self.who)
        sheet.dread = state.bound(sheet.dread + self.by, 0, None, "Dread")


class Lit(g.Event, name="lantern.lit"):
    who: int
    lasts: int = 21600  # six hours; a literal, so that a change of rule cannot alter old entries

    def apply(self, state: g.State) -> None:
        Delver.of(state, self.who).flames.append(Flame(origin=state.origin, until=state.now + self.lasts))


class SetSheet(g.Command, name="lantern sheet"):
    """Make a character's sheet, or set their oil."""

    example = "lantern sheet Mara --oil 2"
    title = "{who}'s lantern sheet"
    opens_sheet = True

    who: g.Who = g.argument("The character.")
    oil: int | None = g.option("Flasks of oil.", None, ge=0, le=99)

    def decide(self, t: g.Table) -> None:
        sheet, _ = g.open_sheet(t, Delver, self.who)
        if self.oil is not None:
            t.emit(OilChanged(who=self.who, by=self.oil - sheet.oil))


class Light(g.Command, name="lantern light"):
    """Burn a flask of oil for six hours of light."""

    example = "lantern light Mara"
    title = "{who} lights the lantern"

    who: g.Who = g.argument("The character.")

    def decide(self, t: g.Table) -> None:
        if Delver.of(t.state, self.who).oil:
            t.emit(OilChanged(who=self.who, by=-1))
        else:
            t.refuse("lantern.no-oil", f"{t.state.name(self.who)} has no oil.")  # returns under --force
        t.emit(Lit(who=self.who))


class Delve(g.Command, name="lantern delve"):
    """Roll a d6, +2 with light, less Dread. Under 4 is lost, and brings 1 Dread."""

    example = "lantern delve Mara --dice 5"
    title = "{who} delves"
    dice = {"delve": "d6"}

    who: g.Who = g.argument("The character.")

    def decide(self, t: g.Table) -> None:
        sheet, face = Delver.of(t.state, self.who), t.die("delve", 6)
        total = face + (2 if sheet.flames else 0) - sheet.dread
        outcome = "through" if total >= 4 else "lost"
        t.say(f"Rolled {face}, for {total} against 4: {outcome}.")
        t.report(outcome=outcome, total=total)
        if outcome == "lost":
            t.emit(DreadChanged(who=self.who, by=1))


@g.lists_due
def empty_flasks(state: g.State) -> Iterator[g.Due]:
    for sheet in Delver.party(state):
        if not sheet.oil:
            yield g.Due(None, "Out of oil", sheet.who)


@g.on("session end")
def dread_fades(t: g.Table, present: list[g.Character]) -> None:
    for character in present:
        if "lantern" in character.sheets and Delver.of(t.state, character.id).dread:
            t.emit(DreadChanged(who=character.id, by=-1))


GAME = g.Game(api=1, title="Lantern", summary="Oil, light and Dread.", sheet=g.Layout(Delver, view, lines))
