"""The 21 diseases, and what a failed Infection Roll brings besides Exhaustion."""

from typing import NamedTuple

from ledger.game import pick


class Disease(NamedTuple):
    cards: tuple[int, ...]
    symptom: str  # {lth} is the Lethality
    defense: str = "Fortitude"
    condition: str = ""  # lasts `hours` for each tier of Lethality
    hours: int = 1
    half_speed: bool = False
    skill_penalty: bool = False
    exhausts: bool = False
    damages: bool = False
    suffocates: bool = False
    bleeds: bool = False
    weakens: bool = False  # -LTH on every roll, until the next Infection Roll
    penalty_die: tuple[str, ...] = ()  # on these Defenses, until the next Infection Roll
    touch_wound: str = ""
    tiles: int = 6


DISEASES = {
    "Bile Bray": Disease((0,), "vomiting, for {lth} more Exhaustion", exhausts=True),
    "Boiling Blood": Disease((1, 2), "{lth} True damage", damages=True),
    "Brain Rot": Disease((3,), "forgets the present and the days before it ({lth})", "Resolve"),
    "Brittle Bone": Disease((4,), "every body part has Hit Threshold 1", condition="Brittle"),
    "Burning Fever": Disease(
        (5,), "skin sets alight what it touches", condition="Burning skin", touch_wound="Catch Fire"
    ),
    "Common Chill": Disease((6,), "-{lth} on all rolls until the next Infection Roll", weakens=True),
    "Dream Fever": Disease((7,), "lost, and takes friends for foes", "Perception", "Hallucinating"),
    "Ever Bleed": Disease((8,), "any damage opens a Bleeding Wound", condition="Not clotting", bleeds=True),
    "Freezing Fever": Disease(
        (9,), "skin freezes the water it touches", condition="Freezing skin", touch_wound="Frostbite"
    ),
    "Growing Gloom": Disease((10,), "can only lie down", "Spirit", "Despairing"),
    "Heart Rot": Disease((11,), "each action needs a Fortitude roll until the next Infection Roll"),
    "Howling Cough": Disease((12,), "a cough that carries 12 tiles", tiles=12),
    "Humor Tumors": Disease((13,), "Poisoned, whatever the immunity", condition="Poisoned", hours=2),
    "Pestil-Pox": Disease((14,), "until cured, onlookers roll Spirit or are Frightened for 24 hours"),
    "Tremors": Disease((15,), "convulsions", condition="Paralyzed"),
    "Skin Rot": Disease(
        (16,),
        "a Penalty Die on Combat, Dodge and Fortitude until the next Infection Roll",
        penalty_die=("Combat", "Dodge", "Fortitude"),
    ),
    "Sleeping Sickness": Disease((17,), "deep sleep; being woken costs a stage", condition="Asleep"),
    "Stone Bones": Disease(
        (18,), "Restrained, yet moves at half Speed", condition="Restrained", half_speed=True
    ),
    "The Shakes": Disease(
        (19,),
        "half Speed and a Penalty Die on skills",
        condition="Shaking",
        half_speed=True,
        skill_penalty=True,
    ),
    "Throat Bloat": Disease((20,), "the airway closes", suffocates=True),
    "Water Blight": Disease(
        (21,),
        "violent and afraid of liquids; a drink costs a stage until the next Infection Roll",
        condition="Water Phobia",
    ),
}
BY_CARD = {card: name for name, disease in DISEASES.items() for card in disease.cards}


def disease_called(text: str) -> str:
    return pick(text, DISEASES, "disease")
