"""Random play in Interesting Times."""

NAMES = ("Guan", "Gao", "Ge")

SETUP = "".join(
    f"""
character add {name} {"--npc" if name == "Ge" else ""}
guardians sheet {name} --aspect yin --level magician=5 --level warrior=4 --level geomancer=4 --level seer=4
guardians sheet {name} --yang 14 --attr resilience=14 --attr evasion=8
guardians item add {name} "Enchanted sword"
guardians item add {name} "Leather armour"
guardians move add {name} Crane --hit 3 --damage 5
"""
    for name in NAMES
)


def move(rng):
    who, other = rng.sample(NAMES, 2)
    aspect = rng.choice(["yin", "yang"])
    card = f"{rng.choice(['earth', 'air', 'fire', 'water'])}-{rng.randint(1, 8)}"
    how = rng.choice(
        ["", "--defend", "--fury", "--move Crane", "--magic water", "--charge fire", "--hit-only"]
    )
    skill = rng.choice(["quick-sight", "serendipity", "quick-feat", "iron-will --enhance hit"])
    weighted = [
        (14, f"act {who} {rng.randint(4, 12)} {rng.choice(['--mental', '--physical', '--boost 1'])}"),
        (4, f"act {who} 2 --against {other} --anticipation {who}"),
        (12, f"attack {who} {other} {how}"),
        (1, f"strike {who}"),
        (6, f"meditate {who}"),
        (8, f"chi gain {who} {aspect} 4"),
        (2, f"chi spend {who} {aspect} 1"),
        (4, f"draw {who}"),
        (1, f"discard {who}"),
        (2, f"shuffle {who} --aside"),
        (3, f"luck {who}"),
        (1, f"stone {who}"),
        (1, f"echoes {who} {card}"),
        (1, f"deja-vu {who} {card}"),
        (2, f"premonition {who}"),
        (2, f"flawless {who}"),
        (2, f"focus {who}"),
        (2, f"channel {who}"),
        (2, f"project {who} {other} --{aspect} 1"),
        (6, f"use {who} {skill}"),
        (1, f"second-thoughts {who} {rng.choice(['', '--skill quick-sight'])}"),
        (1, f"change-of-mind {who}"),
        (2, f"round start {other}"),
        (2, f"turn {rng.choice(['', who, f'{who} --leaves'])}"),
        (5, "battle end"),
        (1, f"initiative {who} {other}"),
        (2, f"declare {who} Strike {rng.choice(['', f'--ahead-of {other}', f'--behind {other}'])}"),
        (1, f"item give {who} {other} minor-{aspect}-tablet"),
        (1, f"luck {who} face-down"),
        (1, f"forgo {who}"),
        (1, f"flurry {who}"),
        (2, f"damage {who} {rng.randint(5, 35)}"),
        (8, f"heal {who} --all"),
        (1, f"item add {who} minor-{aspect}-tablet"),
        (2, f"item use {who} minor-{aspect}-tablet"),
    ]
    weights, lines = zip(*weighted, strict=True)
    return f"guardians {rng.choices(lines, weights)[0]}"
