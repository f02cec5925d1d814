"""Every page that a phone can get, drawn without a server."""

from cli.web.player.pages import PAGES, Phone, propose
from cli.web.player.proposing import Draft
from ledger import BadInput
from ledger.model.visibility import Viewer
from ledger.read.viewpoint import Viewpoint


def every_page(latest, name, names, words):
    """Of the forms, one for each command, as it is when it has been sent with a name that is nearly someone's."""
    viewpoint = Viewpoint(latest, viewer=Viewer(latest.state.called(name).id))
    offers = Phone(viewpoint, "/p").offers
    queries = {
        "": [{}],
        "about": [{"name": each} for each in names],
        "search": [{"words": each} for each in words],
        "propose": [{"what": key} for key in {offer.model: key for key, offer in offers.items()}.values()],
    }
    for page, draw in PAGES.items():
        for query in queries[page]:
            phone = Phone(viewpoint, "/p", query)
            phone.offers = offers
            if draw is not propose:
                yield f"{page} {query}", draw(phone)
                continue
            offer = offers[query["what"]]
            posted = [(each.name, "1" if each.kind is int else words[0]) for each in offer.asked]
            try:
                said = str(Draft(offer, viewpoint, posted).proposal("", "").details)
            except BadInput as error:
                said = error.message
            yield offer.action.command, propose(phone, posted, said)
