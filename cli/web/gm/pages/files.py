"""The campaign's files, and the GM's own vault."""

from starlette.responses import Response

from cli.web.gm.palette import commands_of
from cli.web.gm.vaults import vaults_near
from cli.web.gm.visit import Visit
from ledger.app.dispatch import perform
from ledger.app.exports.command import Export
from ledger.base.errors import Missing
from ledger.syntax.line import Line
from ledger.write.call import Call


def files(visit: Visit) -> Response:
    return visit.page("files.html", imports=commands_of("import"), vaults=vaults_near(visit.workspace.path()))


def renew_vault(visit: Visit) -> Response:
    """A browser picks among the vaults that were listed, and can name no other folder."""
    listed = {str(each): each for each in vaults_near(visit.workspace.path())}
    if (vault := listed.get(str(visit.form.get("vault")))) is None:
        raise Missing("That vault is no longer beside the campaign. Choose another.")
    for_players = visit.form.get("copy") != "gm"
    texts = {"into": [str(vault)], "format": ["markdown"]} | ({"player": ["yes"]} if for_players else {})
    return visit.page("vault.html", vault=vault, result=perform(Line(Export, texts), visit.workspace, Call()))
