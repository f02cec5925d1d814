"""Recording Foundry VTT actors as Hârn sheets."""

import json
from pathlib import Path

from ledger.book import Book
from ledger.calendars import DAY
from ledger.calendars.dates import parse_date
from ledger.errors import BadInput
from ledger.exchange.documents import read_document
from ledger.exchange.foundry_actors import Actor, actors_in, read_actor
from ledger.exchange.importing import Import, Imported, line_of, run_import
from ledger.names import fold, quoted
from ledger.progress import tracked
from ledger.syntax.files import fingerprint
from ledger.wording import listed

_FIRST_IN_LIST = "ulandus"


def import_foundry(
    book: Book, path: Path, *, npc: bool = False, dry_run: bool = False, again: bool = False
) -> Imported:
    document = read_document(path)
    try:
        nodes = actors_in(document)
    except BadInput as error:
        error.locate(str(path))
        raise

    def bring_in(work: Import) -> None:
        work.require_game("harn")
        known: dict[str, bool] = {}
        for number, node in enumerate(tracked(nodes, "Importing", len(nodes)), 1):
            label = node.label(f"actor {number}")
            with work.at(f"{path}, {label}"):
                if actor := read_actor(node):
                    work.claim_name(actor.name)
                    if work.is_new(_source(actor)):
                        _record(work, actor, npc, known)
                else:
                    work.left_out.append(f"{label}, which is not a Hârn character")

    return run_import(book, "actor", bring_in, dry_run=dry_run, again=again)


def _source(actor: Actor) -> str:
    values = [fold(actor.name), actor.sunsign, actor.born, actor.fp, actor.attributes, actor.skills]
    return fingerprint("foundry", json.dumps(values, sort_keys=True))


def _record(work: Import, actor: Actor, npc: bool, known: dict[str, bool]) -> None:
    work.ensure_character(actor.name, npc)
    usable: dict[str, object] = {"born": _birth_date(work, actor)}
    for field, what, value in (("sunsign", "sunsign", actor.sunsign), ("fp", "Fate Points", actor.fp)):
        if value and (objection := work.objection(line_of("harn sheet", who=actor.name, **{field: value}))):
            work.left_out.append(f"{actor.name}'s {what}: {objection}")
        else:
            usable[field] = value
    skills = _skills(work, actor, known)
    work.add(
        line_of("harn sheet", who=actor.name, attr=actor.attributes, skill=skills, **usable), _source(actor)
    )
    if fold(actor.sunsign) == _FIRST_IN_LIST:
        work.warnings.append(
            f"{actor.name}'s sunsign is Ulandus, which in Foundry often means that it was never set."
        )
    if not usable.get("sunsign") and not usable["born"]:
        work.warnings.append(
            f"{actor.name} has no sunsign in the file. Give one with: harn sheet NAME --sunsign SIGN"
        )
    work.left_out += actor.left_out()


def _birth_date(work: Import, actor: Actor) -> str | None:
    if not actor.born:
        return None
    try:
        here, far = (
            parse_date(actor.born, work.state.calendar, now) for now in (work.state.now, -(10**7) * DAY)
        )
        if here != far:
            raise BadInput(f"{quoted(actor.born)} has no year.")
    except BadInput as error:
        work.left_out.append(f"{actor.name}'s birth date: {error}")
        return None
    return actor.born


def _skills(work: Import, actor: Actor, known: dict[str, bool]) -> dict[str, int]:
    """The book's skills keep the book's groups. Any other joins the group that it has in the file."""
    skills, powers, added = {}, [], []
    for skill, ml in actor.skills.items():
        if skill not in known:
            known[skill] = not work.objection(line_of("harn sheet", who=actor.name, skill={skill: 1}))
        group = actor.groups.get(skill)
        if not known[skill] and group is None:
            powers.append(skill)
        elif known[skill]:
            skills[skill] = ml
        elif work.attempt(f"{actor.name}'s {skill}", line_of("harn group", skill=skill, group=group)):
            known[skill], skills[skill] = True, ml
            added.append(f"{skill} ({group})")
    if powers:
        work.left_out.append(f"{actor.name}'s powers {listed(powers)}")
    if added:
        work.warnings.append(f"New skills: {listed(added)}. To regroup one: harn group SKILL GROUP")
    return skills
