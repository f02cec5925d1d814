"""The chapter's nine miracles and nine songs."""

from ledger.game import HOUR, MINUTE
from ledger.games.magic.records import Miracle, Song

ROUND = 10
TURN = 10 * MINUTE

MIRACLES = (
    Miracle(
        name="Bless",
        text="A pool of [sum] that allies add to their saves until sunset.",
        gives="pool",
        amount="sum",
        lasts="sunset",
    ),
    Miracle(
        name="Empower",
        text="Up to [sum] allies have +[dice] Bonus Damage this battle.",
        gives="bonus-damage",
        amount="dice",
        targets="sum",
        lasts="battle",
    ),
    Miracle(
        name="Divine Protection",
        text="Up to [dice] targets have Armor 3, each against [dice] attacks.",
        gives="armor",
        amount="3",
        targets="dice",
        attacks="dice",
    ),
    Miracle(
        name="Replenish",
        text="Up to [dice] allies regain [sum] HP each.",
        gives="hp",
        amount="sum",
        targets="dice",
        lasts="instant",
    ),
    Miracle(
        name="Surge of Resilience",
        text="A damaged ability saves as if up to [sum] higher, for [dice] × 10 minutes.",
        gives="ability",
        amount="sum",
        targets="1",
        span=TURN,
        span_times="dice",
    ),
    Miracle(
        name="Rebuke",
        text="Up to [sum] Enemies of Faith flee unless they save on WIL above [dice].",
        gives="terror",
        targets="sum",
        lasts="instant",
    ),
    Miracle(
        name="Smite",
        text="The caster has +[sum] Bonus Damage on [dice] attacks.",
        gives="bonus-damage",
        amount="sum",
        attacks="dice",
    ),
    Miracle(name="Purify", text="Food or water is made clean.", gives="purity", lasts="instant"),
    Miracle(
        name="Elemental Protection",
        text="Extreme weather spares up to [dice] targets for [sum] hours.",
        targets="dice",
        span=HOUR,
        span_times="sum",
    ),
)

PURIFIED = {
    1: "It is enough for a meal or a waterskin.",
    2: "It is enough for four portions.",
    3: "Toxins and gases nearby are made harmless too.",
    4: "It stays pure for a long time.",
}

SONGS = (
    Song(
        name="Song of the Hearth", complexity=1, text="No fear or failed Morale this battle.", lasts="battle"
    ),
    Song(
        name="Song of Slaying",
        complexity=1,
        text="+1 Bonus Damage against one kind of creature, for a round.",
        gives="bonus-damage",
        amount=1,
        lasts="battle",
        span=ROUND,
    ),
    Song(
        name="Song of Iron",
        complexity=3,
        text="One weapon has a second damage die this battle.",
        gives="damage-die",
        lasts="battle",
    ),
    Song(name="Song of Vigilance", complexity=2, text="No ambush for 10 minutes.", span=TURN),
    Song(
        name="Song of Silent Passing",
        complexity=2,
        text="The party has two dice to pick from for its next travel Event.",
        gives="event-die",
    ),
    Song(
        name="Song of Light Feet",
        complexity=2,
        text="No Fatigue from strain in the coming stretch of exploration.",
        gives="no-strain",
    ),
    Song(name="Song of All Seasons", complexity=3, text="Weather counts as one tier milder."),
    Song(
        name="Song of Woe",
        complexity=5,
        text="Each listener sheds 1d6 Fatigue, and the singer is Deprived until a night's sleep.",
        gives="relief",
        lasts="instant",
    ),
    Song(
        name="Song of Goodbye", complexity=1, text="The fallen may speak their last words.", lasts="instant"
    ),
)
