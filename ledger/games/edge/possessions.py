"""Gear, assets, followers and Symbols, and what they share with talents (§33.5, §63.2)."""

from typing import ClassVar, Literal

from ledger.game import (
    BadInput,
    Command,
    Creation,
    Event,
    State,
    Table,
    Who,
    argument,
    find,
    limits,
    match,
    option,
    pick,
    unused,
)
from ledger.games.edge.advancement import Purchase
from ledger.games.edge.records import COMPROMISED, Armor, Kind, Period, Possession, Shield, Weapon
from ledger.games.edge.sheet import EdgeSheet

GEAR_XP = {"light": 4, "medium": 8, "heavy": 12, "buckler": 4, "heater": 8, "pavise": 12}
WEAPON_TAGS = (
    *("Reach", "Close", "Accurate", "Brutal", "Hook"),
    *("Concealable", "Quickdraw", "Two-Handed", "Off-Hand"),
)
TAG_XP, MOST_TAGS = 4, 2
ASSETS = {"minor": (4, 1), "standard": (8, 7), "major": (12, 30)}  # XP and days


class Acquired(Creation, name="edge.acquired"):
    who: int
    kind: Kind
    xp: int = 0
    uses: int | None = None
    per: Period = "scene"
    cap: int | None = None
    armor: Armor | None = None
    patron: str | None = None
    lenient: bool = False
    weapon: Weapon | None = None
    tags: list[str] = []
    shield: Shield | None = None

    def apply(self, state: State) -> None:
        thing = Possession(origin=state.origin, **self.model_dump(exclude={"who"}))
        EdgeSheet.of(state, self.who).possessions[self.name] = thing


class Lost(Event, name="edge.lost"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).possessions.pop(self.name, None)


class Used(Event, name="edge.used"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        thing = EdgeSheet.of(state, self.who).possessions.get(self.name)
        if thing and thing.uses:
            thing.used = state.bound(thing.used + 1, 0, thing.uses, f"The uses of {self.name}")


def symbol_name(patron: str) -> str:
    return f"Symbol of {patron}"


def owned(sheet: EdgeSheet, name: str, kind: Kind | None = None) -> Possession:
    """A Symbol also answers to its patron's name."""
    things = {key: each for key, each in sheet.possessions.items() if kind in (None, each.kind)}
    key = match(name, things) or match(symbol_name(name), things) or name
    return find(things, key, kind or "talent, item, asset, follower or Symbol")


def count_use(t: Table, sheet: EdgeSheet, thing: Possession) -> None:
    if thing.wear >= COMPROMISED:
        t.refuse("edge.compromised", f"{thing.name} is {thing.standing}, and of no use until restored.")
    if thing.uses is None:
        return
    spent = f"{thing.name} has no uses left until this {thing.per} ends."
    if thing.used < thing.uses:
        t.emit(Used(who=sheet.who, name=thing.name))
    elif thing.lenient:
        t.warn(spent)
    else:
        t.refuse("edge.uses", spent)


class Acquire(Purchase):
    name: str = argument("Its name.")
    xp: int | None = option("Its price, if not the usual one.", None, ge=0, le=limits.COUNT)
    days: int | None = option("The downtime it takes, if not the usual.", None, ge=0, le=limits.COUNT)
    free: bool = option("Take no XP and no time, as for a gift or an existing sheet.", False)
    uses: int | None = option("How often it can be used in a scene or session.", None, ge=1, le=100)
    per: Period | None = option("When its uses come back. By default, each scene.", None)

    def acquire(self, t: Table, usual: Acquired, days: int = 0, credit: int = 0) -> None:
        unused(EdgeSheet.of(t.state, self.who).possessions, usual.name, "possession")
        if self.free and self.rush:
            raise BadInput(
                "What is free takes no downtime, so it cannot be rushed. Leave out --rush or --free."
            )
        xp = usual.xp if self.xp is None else self.xp
        if not self.free and (xp or self.days or self.rush):
            days = days if self.days is None else self.days
            self.buy(t, usual.name, max(0, xp - credit), days, "To add it without paying, use --free.")
        uses = self.uses or (1 if self.per else usual.uses)
        t.emit(usual.model_copy(update={"xp": xp, "uses": uses, "per": self.per or usual.per}))


class AddItem(Acquire, name="edge item add"):
    """Add a piece of gear.

    Armor, a weapon or a shield costs 4, 8 or 12 XP, and each of a weapon's tags 4 more.
    """

    example = "edge item add Kael Brigandine --armor medium"
    title = "{who} gains {name}"

    armor: Armor | None = option("Its class, if it is armor.", None)
    weapon: Weapon | None = option("Its weight, if it is a weapon.", None)
    tag: list[str] = option("One of a weapon's two tags, such as Reach.", [], max_length=len(WEAPON_TAGS))
    shield: Shield | None = option("Its kind, if it is a shield.", None)

    def decide(self, t: Table) -> None:
        classes = [each for each in (self.armor, self.weapon, self.shield) if each]
        if len(classes) > 1:
            raise BadInput("An item is one thing. Give only one of --armor, --weapon and --shield.")
        if self.tag and not self.weapon:
            raise BadInput("Only a weapon has tags. Give its weight with --weapon.")
        tags: list[str] = list(dict.fromkeys(pick(each, WEAPON_TAGS, "weapon tag") for each in self.tag))
        if len(tags) > MOST_TAGS:
            t.refuse("edge.weapon-tags", f"A weapon has at most {MOST_TAGS} tags.")
        usual = Acquired(
            who=self.who,
            name=self.name,
            kind="item",
            xp=sum(GEAR_XP[each] for each in classes) + TAG_XP * len(tags),
            armor=self.armor,
            weapon=self.weapon,
            tags=tags,
            shield=self.shield,
        )
        self.acquire(t, usual)
        held = EdgeSheet.of(t.state, self.who).possessions.values()
        clash = any(each.shield for each in held) and any(each.weapon == "heavy" for each in held)
        if clash and (self.shield or self.weapon == "heavy"):
            t.warn("A shield and a heavy weapon cannot be used together.")


class AddAsset(Acquire, name="edge asset add"):
    """Buy an asset.

    A minor one takes 4 XP and a day, a standard one 8 and a week, and a major one 12 and 30 days.
    """

    example = "edge asset add Kael Safehouse --size standard"
    title = "{who} gains the asset {name}"

    size: Literal["minor", "standard", "major"] = option("Its size.", "minor")

    def decide(self, t: Table) -> None:
        xp, days = ASSETS[self.size]
        self.acquire(t, Acquired(who=self.who, name=self.name, kind="asset", xp=xp), days)


class AddFollower(Acquire, name="edge follower add"):
    """Recruit a follower.

    It takes Cap squared in XP, and a day for each point of Cap, up to three.
    """

    example = "edge follower add Kael Pell --cap 2"
    title = "{who} recruits {name}"

    cap: int = option("The follower's Cap.", 1, ge=0, le=30)

    def decide(self, t: Table) -> None:
        usual = Acquired(who=self.who, name=self.name, kind="follower", xp=self.cap**2, cap=self.cap)
        self.acquire(t, usual, min(self.cap, 3))


class AddSymbol(Acquire, name="edge symbol add"):
    """Buy a patron's Symbol.

    It is a minor asset that opens that patron's rituals.
    """

    example = "edge symbol add Vex Ikasha"
    title = "{who} gains a Symbol of {name}"

    name: str = argument("The patron.")

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        patron = sheet.patron_called(self.name)
        old = match(symbol_name(patron), sheet.possessions)
        if old and sheet.possessions[old].wear > COMPROMISED:
            t.emit(Lost(who=self.who, name=old))
        xp, days = ASSETS["minor"]
        self.acquire(
            t, Acquired(who=self.who, name=symbol_name(patron), kind="symbol", xp=xp, patron=patron), days
        )


class Remove(Command):
    kind: ClassVar[Kind]
    title = "{who} loses {name}"

    who: Who = argument("The character.")
    name: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        t.emit(Lost(who=self.who, name=owned(EdgeSheet.of(t.state, self.who), self.name, self.kind).name))


class RemoveTalent(Remove, name="edge talent remove"):
    """Strike off a talent. No XP comes back."""

    example = 'edge talent remove Kael "Second Wind"'
    kind = "talent"


class RemoveItem(Remove, name="edge item remove"):
    """Strike off a piece of gear."""

    example = "edge item remove Kael Brigandine"
    kind = "item"


class RemoveAsset(Remove, name="edge asset remove"):
    """Strike off an asset."""

    example = "edge asset remove Kael Safehouse"
    kind = "asset"


class RemoveFollower(Remove, name="edge follower remove"):
    """Strike off a follower."""

    example = "edge follower remove Kael Pell"
    kind = "follower"


class RemoveSymbol(Remove, name="edge symbol remove"):
    """Strike off a Symbol. Obligation to its patron stays."""

    example = "edge symbol remove Vex Ikasha"
    title = "{who} loses the Symbol of {name}"
    kind = "symbol"

    name: str = argument("The patron.")
