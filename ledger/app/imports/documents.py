"""Running a game's importer on a JSON or YAML file."""

from ledger.app.imports.importing import Imported, Importing, run_import
from ledger.base.documents import read_document
from ledger.model import registry
from ledger.model.importers import Importer
from ledger.model.sheets import require_game
from ledger.store.index.open_campaign import OpenCampaign
from ledger.write.call import Call


def import_document(importer: Importer, campaign: OpenCampaign, call: Call) -> Imported:
    document, name = read_document(importer.source, importer.encoding), importer.stored_name
    game = next(
        game for game, each in registry.survey()[0].items() if each.topics.find(name) is type(importer)
    )

    def bring_in(work: Importing) -> None:
        require_game(work.state, game)
        with work.at(""):
            importer.bring_in(document, work)

    return run_import(
        campaign,
        call,
        bring_in,
        file=str(importer.source),
        kind=name.removeprefix("import "),
        noun=importer.noun,
        dry_run=importer.dry_run,
        again=importer.again,
    )
