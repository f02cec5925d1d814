"""Random but plausible play of dice magic."""

SETUP = """
character add Mabon
character add Maren
character add Mirel
magic sheet Mabon --hp 12 --str 14 --wil 18 --md 2 --slots 14 --cantrip Spark
magic item add Mabon Staff --kind staff
magic sheet Maren --hp 10 --str 14 --wil 18 --fd 3 --slots 16 --armor light
magic devote Maren Lantern
magic item add Maren Book --kind prayer-book
magic item add Maren Pendant --kind focus
magic miracle learn Maren Bless Empower Replenish Smite Rebuke "Divine Protection"
magic miracle imprint Maren Bless Empower Replenish Smite Rebuke "Divine Protection" --sunrise
magic sheet Mirel --hp 8 --str 14 --wil 14 --slots 12
magic song learn Mirel Hearth Vigilance Iron "Silent Passing" Woe
"""

PARTY = ("Mabon", "Maren", "Mirel")
EVERYONE = " ".join(PARTY)
IMPRINTED = 'Bless Empower Replenish Smite Rebuke "Divine Protection"'


def move(rng):
    who, few = rng.choice(PARTY), rng.randint(1, 3)
    miracle = rng.choice(["Empower", "Replenish", '"Divine Protection"'])
    song = rng.choice(["Hearth", "Vigilance", '"Silent Passing"', f"Iron --target {who}", "Woe --peril"])
    either = rng.choice(["add", "remove"])
    weighted = [
        (14, f"magic cast Mabon {rng.randint(1, 2)} --choose extra={rng.randint(0, 1)}"),
        (1, f"magic cast Mabon 3 --choose close={rng.choice(['party', 'some'])} --choose Maren=yes"),
        (2, f"magic cast Mabon 2 --distracted --close {who}"),
        (3, f"magic counterspell Mabon 2 --against {rng.randint(3, 10)}"),
        (1, "magic cantrip Mabon Spark"),
        (0.5, "magic nullify Mabon 1"),
        (0.5, "magic repair start Mabon Staff"),
        (0.5, f"magic gain {either} Mabon runes"),
        (6, f"magic miracle cast Maren {miracle} {few} --target {who}"),
        (4, f"magic miracle cast Maren {rng.choice(['Bless', 'Smite', 'Rebuke --enemy-wil 8'])} {few}"),
        (1, f"magic miracle imprint Maren {IMPRINTED} --sunrise"),
        (2, f"magic pray Maren --piety {few}"),
        (9, f"magic sing Mirel {song}{rng.choice(['', ' --lines'])}"),
        (0.3, "magic study start Mirel Goodbye --steps 9"),
        (0.3, f"magic study {rng.choice(['day', 'end'])} Mirel Goodbye"),
        (12, f"magic save {who} {rng.choice(['str', 'dex', 'wil'])}"),
        (8, f"magic attack {who} {rng.choice([6, 8])}"),
        (7, f"magic damage {who} {rng.randint(1, 5)} --kind {rng.choice(['melee', 'ranged'])}"),
        (3, f"magic heal {who} {few} --to {rng.choice(['hp', 'wil'])}"),
        (1, f"magic sheet {who} --str 14"),  # or the dead would stay so
        (1, f"magic item {either} {who} Rope"),
        (1, f"magic wound {either} {who} Cut"),
        (2, f"magic fatigue gain {who} 1"),
        (0.5, f"magic deprived start {who} hunger"),
        (0.5, f"magic critical save {who}"),
        (2, f"magic critical end {who}"),
        (1, "magic event"),
        (1, "magic round start"),
        (2, "magic turn"),
        (1, "magic battle end"),
        (5, f"magic meal {EVERYONE}"),
        (9, f"magic rest {EVERYONE} --kind {rng.choice(['short', 'normal', 'comfortable', 'week'])}"),
    ]
    weights, lines = zip(*weighted, strict=True)
    return rng.choices(lines, weights)[0]
