"""Random Kismet play."""

SKILLS = ("brawn", "acrobatics", "medicine", "lore", "bluff")
_VALUES = " ".join(f"--skill {skill}=5" for skill in SKILLS) + " --defense fortitude=8 --defense resolve=2"
SETUP = f"""
character add Kara
character add Kell
character add Kelpie --npc
kismet sheet Kara --speed 8 --hp 30 --armor 1 {_VALUES}
kismet sheet Kell --speed 7 --hp 25 {_VALUES}
kismet sheet Kelpie --size 2 --speed 10 --hp 20
kismet poison define Venom --lth 1 --for 2h --damage 1
kismet vehicle add Wagon --speed 8 --ht 40
kismet encounter start Heist --tier 2 --with Kara --with Kell --favorable physical
kismet journey start Road --with Kara --with Kell
"""

MOVES = {
    "roll {who} {skill} --dl {dl}": 14,
    "defense {who} fortitude --dl {dl} --bonus": 8,
    "encounter start Heist --tier 2 --with Kara --with Kell --favorable physical --unfavorable social": 3,
    "encounter roll {who} {skill}": 10,
    "encounter ability {who} Organize": 1,
    "encounter round": 2,
    "encounter adjust {who} --successes 1": 1,
    "draw {who} --circumstance storm": 5,
    "shuffle": 1,
    "initiative {who} {other}": 2,
    "initiative {who} Kelpie": 1,
    "turn": 3,
    "turn {who} --leaves": 1,
    "fight end": 1,
    "contact start {who} {other} --tiles {dl}": 1,
    "contact start {who} {other}": 1,
    "contact end {who}": 1,
    "strangle {who} Kelpie --sneak": 1,
    "strangle {who} Kelpie": 1,
    "journey start Road --miles 300 --with Kara --with Kell": 1,
    "pace {small}": 5,
    "explore approaching": 1,
    "mount {who} Kelpie": 1,
    "board {who} Wagon": 1,
    "dismount {who}": 2,
    "object hit Wagon --by {who}": 1,
    "object repair Wagon": 2,
    "damage {who} {dl}": 5,
    "heal {who} {dl}": 6,
    "rest {who} --for 24h": 14,
    "sleep {who}": 1,
    "rest Kelpie --for 16h": 1,
    "exhaustion resist {who}": 2,
    "exhaustion gain {who}": 1,
    "dose {who}": 1,
    "fate {who} stabilize": 5,
    "fate Kelpie stabilize": 1,
    "condition add {who} Frightened --for {small}h": 2,
    "wound add {who} Gash --dl 7": 1,
    "wound treat {other} {who} Gash": 1,
    "item add {who} Coin --count {small}": 2,
    "item remove {who} Coin": 2,
    "disease expose {who} {disease} --lth {small} --near {other}": 2,
    "disease identify {other} {who} {disease}": 1,
    "disease remedy {who} {disease} --rmd 2": 4,
    "poison expose {who} Venom": 1,
    "curse trigger {who} {curse} --lth {small}": 1,
    "curse counter {who} {curse} --rmd 2 --purify": 2,
    "fall {who} 10": 1,
    "breath hold {who}": 1,
    "breath end {who}": 2,
    "breath revive {other} {who}": 1,
    "sheet {who} --no-dead": 1,
    "direction": 1,
}


def move(rng):
    who, other = rng.sample(("Kara", "Kell"), 2)
    [line] = rng.choices(list(MOVES), list(MOVES.values()))
    return "kismet " + line.format(
        who=who,
        other=other,
        skill=rng.choice(SKILLS),
        dl=rng.choice((7, 9, 11)),
        small=rng.randint(1, 2),
        disease=rng.choice(("Common-Chill", "The-Shakes")),
        curse=rng.choice(("reneger", "coward")),
    )
