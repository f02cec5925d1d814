"""The choices on which tables differ."""

from typing import Any

from ledger.game import DAY, HOUR, HouseRule, State, day_start

MOST_DICE = 4  # in one spell or miracle

MD_CAP = HouseRule("magic.md-cap", MOST_DICE, "The most MD in one spell, extra dice included.", range(1, 5))
EXHAUST_MD = HouseRule("magic.exhaust-md", False, "MD that roll 4 to 6 are gone until a night's sleep.")
SUNRISE = HouseRule("magic.sunrise", 6, "The hour of sunrise.", range(12))
SUNSET = HouseRule("magic.sunset", 18, "The hour of sunset.", range(12, 24))
COMFORT = HouseRule("magic.comfort", "1", "What comfortable sleep restores to each ability.", ("1", "1d6"))
HUNGER = HouseRule("magic.hunger", False, "A whole day with no meal recorded makes a character Deprived.")

HOUSE_RULES: tuple[HouseRule[Any], ...] = (MD_CAP, EXHAUST_MD, SUNRISE, SUNSET, COMFORT, HUNGER)


def next_time_of(hour: HouseRule[int], usual: int, state: State) -> int:
    """The coming sunrise or sunset, which is at the `usual` hour unless the table has set another."""
    today = day_start(state.now) + int(state.house_rules.get(hour.key, usual)) * HOUR
    return today if today > state.now else today + DAY
