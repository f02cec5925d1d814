"""The skills and Defenses that the chapter names. A sheet may have other skills."""

GROUPS = {
    "Physical": ("Acrobatics", "Athletics", "Brawn", "Equipment", "Medicine", "Stealth"),
    "Mental": ("History", "Investigation", "Logic", "Lore", "Nature"),
    "Social": ("Bluff", "Intimidate", "Leadership", "Persuasion"),
}
GROUP_OF = {skill: group for group, skills in GROUPS.items() for skill in skills}
DEFENSES = ("Combat", "Dodge", "Fortitude", "Perception", "Resolve", "Social", "Spirit")
