"""The GM's answers to what players propose. Accepting is an attempt like any other."""

from dataclasses import dataclass

from starlette.datastructures import FormData
from starlette.responses import HTMLResponse, Response

from cli.web.gm.fields import Texts, texts_of
from cli.web.gm.forms import Form
from cli.web.gm.pages.commands import form_page
from cli.web.gm.trying import submit
from cli.web.gm.visit import Visit, local_path, redirect
from cli.web.player.inbox import Proposal, Sent
from cli.web.player.proposing import die_name
from ledger.base.errors import LedgerError, Missing
from ledger.model.params import params_of
from ledger.model.state import Character, State
from ledger.story.secrecy import mentions
from ledger.syntax.answers import split_values
from ledger.syntax.catalogue import CATALOGUE
from ledger.write.call import Proposed


@dataclass
class Accepting(Form):
    key: str = ""

    @property
    def action(self) -> str:
        return f"/proposals/{self.key}"

    @property
    def offers_dice(self) -> bool:
        return super().offers_dice and "dice" not in self.texts

    @property
    def verb(self) -> str:
        return "Accept"


def _sent(visit: Visit) -> list[tuple[Character, Sent]]:
    """Without those of a link that has been revoked since."""
    sent = visit.screen.inbox.sent() if visit.workspace.has_journal else []
    senders = visit.screen.links.senders() if sent else {}
    return [(senders[each.proposal.link], each) for each in sent if each.proposal.link in senders]


def waiting(visit: Visit) -> Response:
    """Every open page asks for this, and shows it over whatever else it has."""
    try:
        found = [(character, each.proposal) for character, each in _sent(visit) if each.status == "waiting"]
    except LedgerError:  # the page itself will say it
        found = []
    back = local_path(visit.query.get("_back"))
    return HTMLResponse(visit.part("proposals.html", waiting=found, back=back, die_name=die_name))


def _guesses(proposal: Proposal, character: Character, state: State) -> list[str]:
    words = "\n".join([proposal.words, *(text for _, text in proposal.details)])
    named = mentions(words, state).items()
    return [name for entry, name in named if not state.knowledge.knows_of(character.id, entry)]


def _as_proposed(visit: Visit, character: Character, proposal: Proposal) -> Accepting:
    if (model := CATALOGUE.named(proposal.command)) is None:
        raise Missing("Its game is no longer installed. Decline it.")
    texts = proposal.texts | {proposal.actor: [character.name]}
    dice = [
        f"{label.replace('NAME', character.name)}={' '.join(faces)}" for label, faces in proposal.dice.items()
    ]
    texts |= {"dice": dice} if dice else {}
    asks = [name for name in texts if name != proposal.actor]
    asks += [name for name in Form(model, texts).lacking() if name not in asks]
    proposed = Proposed(proposal.source, _guesses(proposal, character, visit.state))
    return Accepting(model, texts, heading=proposal.heading, asks=asks, proposed=proposed, key=proposal.id)


def _open(visit: Visit) -> tuple[Character, Proposal]:
    for character, each in _sent(visit):
        if each.proposal.id == visit.request.path_params["id"] and each.status == "waiting":
            return character, each.proposal
    raise Missing("That proposal has been answered already, or the player has taken it back.")


def _in_view(form: Form) -> Texts:
    """What the player could see of it. That the GM added words of their own is no change."""
    texts = {
        name: form.texts.get(name, []) for name in (*(each.name for each in params_of(form.model)), "note")
    }
    return texts | {"dice": sorted(" ".join(split_values(each)) for each in form.texts.get("dice", ()))}


def open_form(visit: Visit) -> Response:
    visit.back = local_path(visit.query.get("_back"))
    return form_page(visit, _as_proposed(visit, *_open(visit)))


def accept(visit: Visit) -> Response:
    """As it was proposed, or as the GM's form has it."""
    character, proposal = _open(visit)
    proposed = _in_view(form := _as_proposed(visit, character, proposal))
    if "_as_sent" in visit.form:
        visit.form = FormData([*visit.posted, ("_head", visit.head), ("_how", "roll" * proposal.rolls)])
    else:
        form.texts = texts_of(form.model, visit.posted)
    visit.screen.inbox.update(proposal, changed=_in_view(form) != proposed)
    return submit(visit, form)


def decline(visit: Visit) -> Response:
    visit.screen.inbox.update(_open(visit)[1], unaccepted="declined")
    return redirect(local_path(visit.form.get("_back")))
