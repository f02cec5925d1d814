"""Random, plausible Fate's Edge play."""

SETUP = """
character add Eda
character add Elric
character add Enna
edge sheet Eda --attr body=3 --attr wits=2 --attr spirit=3 --attr presence=3 --skill lore=2 --skill melee=2 --xp 40
edge sheet Elric --attr body=4 --attr wits=3 --attr spirit=2 --attr presence=3 --skill arcana=2 --xp 40 --boons 2
edge sheet Enna --attr body=3 --attr spirit=3 --skill lore=2 --skill performance=2 --xp 40 --complications 1
edge talent add Eda Codex --free
edge talent add Eda Familiar --free
edge talent add Eda Parry --free --uses 3
edge item add Eda Mail --armor medium --free
edge patron add Eda Ikasha
edge bond add Eda Elric
edge talent add Elric "Caster's Gift" --free
edge symbol add Elric Mab --free
edge talent add Enna "Cantor's Path" --free
edge talent add Enna Pact-Whisperer --free
edge song add Enna Lullaby --patron Mab --resonant
edge follower add Enna Pell --cap 2 --free
"""

WEIGHTED = (
    (24, "edge roll {who} {attribute} {skill} --dv {dv} --position {position} --description {description}"),
    (3, "edge roll {who} {attribute} {skill} --choose boon=0 --assist {n}"),
    (1, "edge roll {who} {attribute} {skill} --result pool=partial"),
    (2, "edge contest Eda {attribute} {skill} Elric"),
    (8, 'edge beats spend {n} "A complication"'),
    (1, "edge beats gain {n}"),
    (4, "edge boon gain {who} {n}"),
    (2, "edge boon spend {who} 1"),
    (1, "edge boon give Eda Elric 1"),
    (1, "edge boon convert {who}"),
    (0.5, "edge bond assist Eda Elric"),
    (2, "edge fatigue gain {who} 1"),
    (1, "edge fatigue clear {who} 1"),
    (2, "edge damage {who} {n} --resist body"),
    (5, "edge rest {who} --kind {rest}"),
    (5, "edge heal {who} {n}"),
    (1, "edge fear mark {who}"),
    (1, "edge fear clear {who}"),
    (1, "edge condition add {who} {condition} --scene"),
    (0.3, "edge condition remove {who} {condition}"),
    (2, "edge obligation mark Eda Ikasha 1"),
    (3, "edge obligation clear Eda Ikasha {n}"),
    (2, "edge obligation serve Elric Mab"),
    (0.5, "edge obligation devote Eda Ikasha"),
    (1, "edge sheet Eda --obligation Ikasha=2"),
    (1, "edge sheet Elric --obligation Mab=1"),
    (3, "edge rite Eda Ikasha"),
    (0.5, "edge rite Eda Ikasha --push"),
    (0.5, "edge rite Eda Ikasha Shroud"),
    (0.2, "edge rite Eda Ikasha Shroud --cost {n}"),
    (0.1, "edge rites remove Eda Shroud"),
    (0.3, "edge song coda Enna Lullaby"),
    (0.3, "edge chorus found Enna Flock"),
    (0.2, "edge chorus use Enna Flock"),
    (0.2, "edge chorus neglect Enna Flock {n}"),
    (0.2, "edge chorus vigil Enna Flock"),
    (0.1, "edge item disenchant Eda Mail"),
    (0.5, "edge ritual Elric Mab {condition} --sustain --choose oldest=end"),
    (0.3, "edge beats occult Enna {n} Whispers"),
    (0.5, "edge gift Eda"),
    (2, "edge ritual Elric Mab"),
    (0.2, "edge ritual Elric Mab --crack"),
    (0.5, "edge grace Elric Mab --pay fatigue"),
    (0.3, "edge repair Elric Mab"),
    (1, "edge state Elric Mab maintained"),
    (2, "edge weave Elric Burning"),
    (0.5, "edge cast Elric"),
    (1, "edge cast Elric Burning Area --push"),
    (2, "edge sing Enna Lullaby --resonate"),
    (1, "edge sing Enna Lullaby --push"),
    (0.5, "edge corruption mark Enna"),
    (0.5, "edge corruption cleanse Enna purification"),
    (1, "edge spirit bind Enna Wisp --pay fatigue"),
    (1, "edge leash tick Enna Wisp"),
    (0.3, "edge leash finesse Enna Wisp"),
    (0.3, "edge spirit dismiss Enna Wisp"),
    (0.3, "edge spirit bond Enna Wisp {dv}"),
    (2, "edge xp award {n}"),
    (0.5, "edge xp spend {who} {n}"),
    (0.5, "edge raise {who} stealth"),
    (0.3, "edge sheet {who} --skill stealth=1"),
    (1, "edge use Eda Parry"),
    (0.1, "edge item enchant Eda Mail 2 --free"),
    (0.3, "edge asset add {who} Boathouse"),
    (0.3, "edge asset remove {who} Boathouse"),
    (0.5, "edge downtime start"),
    (0.5, "edge upkeep Enna Pell"),
    (0.5, "edge downtime end"),
    (1, "edge deck draw"),
    (0.2, "edge deck shuffle"),
    (0.1, "edge crown start"),
    (0.3, "edge crown tick Root"),
    (0.1, "edge crown end"),
    (0.5, "edge travel start Eastway"),
    (1, "edge travel tick Eastway {n}"),
    (0.5, "edge persuasion start Entreaty"),
    (1, "edge persuade {who} Entreaty"),
    (0.5, "edge challenge start Vault"),
    (1, "edge challenge roll {who} Vault {attribute} {skill} --choose complication=setback"),
    (0.3, "edge contest {who} {attribute} {skill} Sentry --defender-pool {dv}"),
    (0.3, "edge backlash Elric fire --escalate --choose effect=fire"),
    (0.3, "edge backlash Elric earth --choose effect=encumbered"),
    (0.5, "edge universal {who} {universal}"),
    (0.1, "edge defeat reprieve --patron Mab"),
    (0.1, "edge defeat last-stand {who}"),
    (0.1, 'clock tick "Foreshadow: Crest" 4'),
)
WORDS = {
    "who": ("Eda", "Elric", "Enna"),
    "attribute": ("body", "wits", "spirit", "presence"),
    "skill": ("melee", "lore", "arcana", "stealth"),
    "dv": (2, 3, 3, 4),
    "position": ("dominant", "controlled", "controlled", "desperate"),
    "description": ("basic", "basic", "detailed", "intricate"),
    "rest": ("short", "night"),
    "condition": ("Dazzled", "Soaked", "Marked"),
    "universal": ('"Quiet Veil"', "Purge --push", '"Wayfinder\'s Thread"'),
    "n": (1, 1, 2),
}
WEIGHTS, LINES = zip(*WEIGHTED, strict=True)


def move(rng):
    line = rng.choices(LINES, WEIGHTS)[0]
    return line.format(**{word: rng.choice(options) for word, options in WORDS.items()})
