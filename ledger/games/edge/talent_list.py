"""The SRD's talents: price, prerequisites, limit, and what each does to a track (§34, §37, §41, §42, §54.1)."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ledger.game import State, Table, capitalised, counted, match
from ledger.games.edge.records import CONDITIONING, TIERS, Period
from ledger.games.edge.sheet import EdgeSheet

PRESTIGE = 2  # the Tier that unlocks prestige talents (§63.4)
ANY_NUMBER = 1000


class Talent(NamedTuple):
    xp: int | None  # None where the SRD gives no one price
    ratings: Mapping[str, int] = {}  # "melee or ranged" is met by either
    after: tuple[str, ...] = ()  # other talents
    tier: int = 1
    songs: int = 0
    spirit_bonds: tuple[int, int] = (0, 0)  # so many kinds of spirit, each marked so far
    weapon: str | None = None
    unless: str | None = None  # a talent that stands for every prerequisite
    uses: int | None = None
    per: Period = "scene"
    again: int = 0  # how often it may be used past that, for 1 Fatigue each
    once_a_session: bool = False  # of one power, where its other has no limit
    boons: int = 0  # the cost of a use
    corruption: int = 0
    tires: str | None = None  # the rating that a use marks in Fatigue
    converts: int = 0  # levels of Harm turned into Fatigue
    ignores: int = 0  # the worst blow that it shrugs off


CANTOR, SUMMONER = "Cantor's Path", "Pact-Whisperer"
IRON, FLOWING, TIMING = "Iron Fist Way", "Flowing Spirit Way", "Perfect Timing Way"

TALENTS = {
    # The paths of magic
    "Caster's Gift": Talent(6),
    "Familiar": Talent(2),
    "Codex": Talent(4),
    "Focused Devotion": Talent(None),
    "Subtle Casting": Talent(8, {"lore": 3, "performance": 2}, unless="Codex"),
    CANTOR: Talent(8, {"lore": 1, "performance": 2, "presence": 2}),
    "Resonant Performance": Talent(3, {"performance": 2}, (CANTOR,)),
    "Song Weaver": Talent(4, after=(CANTOR,), songs=4, uses=1),
    "Siren's Call": Talent(8, {"performance": 3}, (CANTOR,), songs=4),
    "High Cantor": Talent(18, {"performance": 3}, (CANTOR,), tier=2),
    "Divine Resonance": Talent(
        15, {"performance": 4}, ("High Cantor",), tier=3, uses=1, boons=2, corruption=2
    ),
    SUMMONER: Talent(2),
    "Lesser Pactwright": Talent(None, after=(SUMMONER,)),
    "Greater Pactwright": Talent(None, after=(SUMMONER,)),
    "Dual Pactwright": Talent(None, after=("Lesser Pactwright", "Greater Pactwright")),
    "Spirit Link": Talent(10, after=(SUMMONER,)),
    "Spirit Synergy": Talent(4, after=(SUMMONER, "Lesser Pactwright")),
    "Bonded Summoner": Talent(3, after=(SUMMONER,), spirit_bonds=(1, 2), uses=1, per="session", boons=2),
    "True Name Keeper": Talent(15, after=("Bonded Summoner",), tier=3, spirit_bonds=(6, 1)),
    "Legion Master": Talent(
        18, after=("Spirit Synergy",), tier=3, spirit_bonds=(4, 1), uses=1, per="session"
    ),
    # Monks
    "Disciplined Body": Talent(3, {"melee": 1, "body": 2}, uses=1, converts=1),
    IRON: Talent(6),
    FLOWING: Talent(8, converts=1),
    TIMING: Talent(7, uses=2),
    "Untouchable Way": Talent(12, after=(IRON, FLOWING), converts=2),
    "Inevitable Way": Talent(15, after=(IRON, TIMING)),
    "Transcendent Harmony": Talent(18, {"spirit": 4}, (FLOWING, TIMING), once_a_session=True, converts=2),
    # Melee and stealth
    "Defensive Survival": Talent(3, {"melee": 2}, uses=1, converts=1),
    "Tactical Movement": Talent(4, {"athletics": 2}, uses=1),
    CONDITIONING: Talent(4, {"body": 3}),
    "Weapon Master": Talent(5, {"melee": 2}, uses=1),
    "Flurry Strike": Talent(7, {"melee": 3, "body": 3}),
    "Duelist's Edge": Talent(8, {"melee": 3, "wits": 3}, uses=1, ignores=2),
    "Battlefield Mastery": Talent(8, {"melee": 4, "wits": 4, "command": 2}, uses=1),
    "Backstab": Talent(8, {"stealth": 2, "melee": 2}, weapon="light", uses=1, again=ANY_NUMBER),
    "Shadow Dance": Talent(10, {"stealth": 3, "mobility or athletics": 2}, ("Backstab",), uses=1),
    "Deathblow": Talent(12, {"stealth": 4, "melee or ranged": 3}, ("Shadow Dance",), uses=1, again=1),
    "Light Fingers": Talent(3, uses=1),
    "Face Like Water": Talent(4, uses=1, per="session"),
    "Berserker Rage": Talent(8, {"melee": 3, "spirit": 3, "body": 3}, uses=1, tires="spirit"),
    "Battlefield Terror": Talent(12, {"melee": 4, "body": 4}, tier=PRESTIGE, uses=1),
    "Blade Dance": Talent(18, {"melee": 5}, ("Duelist's Edge", "Flurry Strike")),
    # Cooperation
    "Inspire": Talent(3, uses=1, boons=1),
    "Tactical Relay": Talent(3, uses=1, boons=1),
    "Shield Wall": Talent(4, converts=1),
    "Spotter's Mark": Talent(3, uses=1, boons=1),
    "Battle Cant": Talent(2, uses=1),
    "Medic's Hand": Talent(3),
    "Anchor Sigil": Talent(4, after=("Codex",), uses=1, boons=1),
    "Exceptional Coordination+": Talent(8),
}


def listed_talent(name: str) -> Talent | None:
    return TALENTS.get(match(name, TALENTS) or name)


def lacking(talent: Talent, sheet: EdgeSheet, state: State) -> Iterator[str]:
    """The prerequisites that a sheet does not meet."""
    if talent.unless and match(talent.unless, sheet.possessions):
        return
    for names, level in talent.ratings.items():
        choices = names.split(" or ")
        if max(map(sheet.rating, choices)) < level:
            yield f"{' or '.join(map(capitalised, choices))} {level}"
    yield from (name for name in talent.after if not match(name, sheet.possessions))
    if sheet.tier(state) < talent.tier:
        yield f"Tier {TIERS[talent.tier - 1]}"
    if len(sheet.songs) < talent.songs:
        yield counted(talent.songs, "Song")
    kinds, marked = talent.spirit_bonds
    if sum(bond.marked >= marked for bond in sheet.spirit_bonds.values()) < kinds:
        yield f"{counted(kinds, 'Spirit Bond')} at {marked} or more"
    if talent.weapon and all(each.weapon != talent.weapon for each in sheet.possessions.values()):
        yield f"a {talent.weapon} weapon"


def expect_talent(t: Table, sheet: EdgeSheet, *names: str) -> None:
    """Only a warning, since many tables keep their talents on paper."""
    if not any(match(name, sheet.possessions) for name in names):
        t.warn(f"This takes {names[0]}, which is not among {t.state.name(sheet.who)}'s talents.")
