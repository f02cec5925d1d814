"""Random but plausible Hârn play."""

SETUP = """
character add Hakon
harn sheet Hakon --sunsign Hirin --attr aura=12 --attr will=13 --skill dodge=53 --skill melee=68 --skill charm=44
harn sheet Hakon --skill runecraft=74 --skill woodworking=55 --skill trance=66 --skill spirit=50
character add Hedda
harn sheet Hedda --sunsign Tai-Skorus --attr aura=15 --attr will=15 --skill dodge=47 --skill melee=40
harn sheet Hedda --skill charm=62 --skill tarotry=77 --skill prescience=64 --skill spirit=60
character add Hesk --npc
harn sheet Hesk --sunsign Lado --attr will=16 --skill dodge=40 --skill melee=55 --skill charm=50
harn sheet Hesk --skill astrology=84 --skill drawing=52 --skill mathematics=66
"""


def move(rng):
    pc, other = rng.sample(["Hakon", "Hedda"], 2)
    anyone = rng.choice([pc, "Hesk"])
    skill = rng.choice(["dodge", "melee", "charm", "will"])
    thing = rng.choice(["Haft", "Horn"])
    level = rng.choice(["CF", "F", "F", "S"])
    # The ledger's clock is not this function's to know, so some readings overrule their limits.
    anyway = rng.choice(["", " --force Omens"])
    weighted = [
        (22, f"harn test {anyone} {skill} --mod {rng.choice([0, 0, 10, -20])}"),
        (5, f"harn opposed {pc} {skill} Hesk {skill}"),
        (2, f"harn opposed {pc} {skill} --rival-ml 60"),
        (10, f"harn fate {pc} {skill} --test-was {level} --choose cs={rng.choice(['free', 'two'])}"),
        (4, f"harn fate {pc} {skill}"),
        (1, f"harn fate {pc} melee --test-was F --object {thing}"),
        (1, f"harn fate {pc} {skill} --test-was F --pool Hoard"),
        (6, f"harn fp gain {pc} 1"),
        (1, f"harn fp spend {pc} 1"),
        (1, f"harn fp roll {pc}"),
        (1, f"harn pool gain {pc} Hoard 1"),
        (1, f"harn pool spend {pc} Hoard 1"),
        (2, f"harn modifier add {pc} Harmony --by 10 --for 6h"),
        (1, f"harn injury add {anyone} Gash --impairment 10 --skill {skill} --hands --for 3d"),
        (1, f"harn injury add {anyone} Stun --disabling --for 1h"),
        (1, f"harn injury remove {anyone} Gash"),
        (2, f"harn fatigue gain {anyone} 5"),
        (3, f"harn fatigue clear {anyone} 10"),
        (3, f"harn sheet {anyone} --aural-shock 0 --no-blind"),
        (4, f"harn astromancy Hesk {pc} --language {rng.randint(2, 9)}{anyway}"),
        (1, f"harn attune Hesk --sky {rng.choice(['clear', 'cloudy'])}{anyway}"),
        (1, f"harn perceive Hesk {pc}{anyway}"),
        (1, f"harn test Hesk charm --persuade {pc}"),
        (4, f"harn runecast Hakon {pc} --scale {rng.choice(['close', 'near', 'distant'])}"),
        (2, f"harn tarot Hedda {anyone}{anyway}"),
        (1, f"harn incant Hedda{anyway}"),
        (1, f"harn benefit Hedda {rng.choice(['fatigue', 'index', 'cant'])}"),
        (1, f"harn vision Hedda{anyway}"),
        (1, f"harn rite Hakon --outsider Hedda{anyway}"),
        (1, f"harn true-form {pc} {other}"),
        (1, f"harn object add {thing} --kind device --rune Weapon --fp 2 --attune {pc}"),
        (1, f"harn object remove {thing}"),
        (1, f"harn engrave start Hakon {thing} --kind piece --rune Weapon --craft woodworking"),
        (1, f"harn engrave end {thing}"),
        (1, f"harn recover shock {anyone}"),
        (1, f"harn sheet Hesk --fee {rng.choice([0, 2])}"),
        (7, f"time advance {rng.randint(1, 9)}d --roll"),
    ]
    weights, lines = zip(*weighted, strict=True)
    return rng.choices(lines, weights)[0]
