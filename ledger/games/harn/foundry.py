"""Recording Foundry VTT actors as Hârn sheets."""

from collections.abc import Callable
from copy import deepcopy

from ledger.game import DAY, BadInput, Import, Importer, Node, PlainCommand, fold, listed, parse_date, quoted
from ledger.games.harn import foundry_hm3, foundry_sohl
from ledger.games.harn.foundry_actors import Actor
from ledger.games.harn.foundry_parts import summary, system_of, take, untaken

_FIRST_IN_LIST = "ulandus"


class ImportFoundry(Importer, name="import foundry"):
    """Make Hârn sheets from Foundry VTT actors.

    It reads an actor's Export Data file, or a list of actors, from the HârnMaster 3 and Song of Heroic Lands systems.
    """

    example = "import foundry fvtt-Actor-bran.json"
    noun = "actor"

    def bring_in(self, document: Node, work: Import) -> None:
        known: dict[str, bool] = {}
        for number, node in enumerate(_actors_in(Node(deepcopy(document.value)), work), 1):
            label = node.label(f"actor {number}")
            with work.at(label):
                if actor := _read_actor(node):
                    work.claim_name(actor.name)
                    if work.is_new(_source(work, actor)):
                        _record(work, actor, self.npc, known)
                else:
                    work.left_out.append(f"{label}, which is not a Hârn character")


def _actors_in(document: Node, work: Import) -> list[Node]:
    """One actor, a list of them, or an adventure that holds some."""
    if not isinstance(document.value, dict):
        found = document.each() if isinstance(document.value, list) else []
    elif not (found := take(document, "actors").each()):
        found = [document]
    elif rest := untaken(document):
        work.left_out.append(f"The file's other parts: {summary(rest)}")
    if not any(isinstance(each.value, dict) and _reader_for(each) for each in found):
        raise BadInput(
            "It holds no actor from HârnMaster 3 or Song of Heroic Lands. "
            "In Foundry, right-click the actor and choose Export Data."
        )
    return found


def _reader_for(node: Node) -> Callable[[Actor, Node, list[Node]], list[Node]] | None:
    kind, system = node["type"].text(), node["_stats"]["systemId"].text()
    if kind in ("entity", "being") and system in ("", "sohl"):
        return foundry_sohl.read
    abilities = system_of(node)["abilities"]
    is_hm3 = (system == "hm3" and abilities.is_given) or (not system and abilities["aura"].is_given)
    return foundry_hm3.read if is_hm3 and kind in ("", "character", "creature") else None


def _read_actor(node: Node) -> Actor | None:
    """None for what is not a character, such as a container."""
    read = _reader_for(node)
    if read is None:
        return None
    take(node, "type")
    actor, items = Actor(take(node, "name").text()), take(node, "items").each()
    actor.find_birth_date(system_of(node))
    unread = {item.path for item in read(actor, system_of(node), items)}
    details = []
    for item in items:
        name, kind = take(item, "name").text(), take(item, "type").text()
        if item.path in unread:
            actor.unused[f"items of type {kind or 'unknown'}"].append(name or "one with no name")
        else:
            details += untaken(item)
    for what, value in (*actor.attributes.items(), *actor.skills.items(), ("Fate Points", actor.fp or 0)):
        if value < 0:  # on a sheet's line it would be a change
            raise BadInput(f"{what} cannot be {value}. Mend it in Foundry, and export the actor again.")
    actor.unused["other fields"] = untaken(node)
    actor.unused["other fields in the items that were read"] = details
    return actor


def _source(work: Import, actor: Actor) -> str:
    name = fold(actor.name)
    return work.source(name, actor.sunsign, actor.born, actor.fp, actor.attributes, actor.skills, of=name)


def _record(work: Import, actor: Actor, npc: bool, known: dict[str, bool]) -> None:
    work.ensure_character(actor.name, npc)
    usable: dict[str, object] = {"born": _birth_date(work, actor)}
    for field, what, value in (("sunsign", "sunsign", actor.sunsign), ("fp", "Fate Points", actor.fp)):
        if value and (
            objection := work.objection(PlainCommand("harn sheet", who=actor.name, **{field: value}))
        ):
            work.left_out.append(f"{actor.name}'s {what}: {objection}")
        else:
            usable[field] = value
    skills = _skills(work, actor, known)
    work.add(
        PlainCommand("harn sheet", who=actor.name, attr=actor.attributes, skill=skills, **usable),
        _source(work, actor),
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
            known[skill] = not work.objection(PlainCommand("harn sheet", who=actor.name, skill={skill: 1}))
        group = actor.groups.get(skill)
        if not known[skill] and group is None:
            powers.append(f"{skill} {ml}")
        elif known[skill]:
            skills[skill] = ml
        elif work.attempt(f"{actor.name}'s {skill}", PlainCommand("harn group", skill=skill, group=group)):
            known[skill], skills[skill] = True, ml
            added.append(f"{skill} ({group})")
    if powers:
        work.left_out.append(f"{actor.name}'s powers: {summary(powers)}")
    if added:
        work.warnings.append(f"New skills: {listed(added)}. To regroup one: harn group SKILL GROUP")
    return skills
