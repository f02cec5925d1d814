"""Random play of places, factions, ties and loot."""

PLACES, ITEMS = ("Aleath", "Mill", "Crypt"), ("Ring", "Arrows", "Chest")
SETUP = """place add Aleath
place add Mill --in Aleath
faction add Hand
item add Ring
item add Arrows --count 20"""


def move(rng, people):
    place, item, person = rng.choice(PLACES), rng.choice(ITEMS), rng.choice(people)
    holder = rng.choice([*people, "party", place, "Chest"])
    return rng.choice(
        [
            f"place add {place}",
            f"party go {place}",
            f"tie {rng.choice([person, *PLACES])} {place} --as in",
            f"tie {person} Hand --as 'member of'",
            f"tie {person} {rng.choice(people)} --as owes",
            f"untie {person} {rng.choice(['Hand', place])}",
            f"item add {item} --to {holder} --count {rng.randint(1, 3)}",
            f"item give {item} {holder}",
            f"item give {item} {holder} --from {rng.choice([person, 'party'])} --count 1",
            f"item lose {item} --count 1",
            f"lore alias {rng.choice([place, person])} A{rng.randint(1, 9)}",
            f"note 'Word of [[{rng.choice([place, item, 'Stub'])}]] and A{rng.randint(1, 9)} %%aside%%'",
            f"note Seen --about {place}",
        ]
    )
