"""Opening and making a campaign's files."""

from pathlib import Path
from random import Random

from ledger.store.index.file import IndexFile
from ledger.store.index.open_campaign import OpenCampaign
from ledger.store.journal.migrate import create, open_journal


def open_file(path: Path, chance: Random | None = None) -> OpenCampaign:
    return OpenCampaign(open_journal(path), path, chance)


def save_as(campaign: OpenCampaign, path: Path) -> None:
    """Give a campaign that was begun in memory its journal and its index."""
    create(path, campaign.store.rows(0, campaign.latest.head.number))
    campaign.keep_index_in(IndexFile(path))
    campaign.close()
