"""A format 2 that exists only in tests, to prove the way from one format to the next."""

import shutil

from ledger.store.journal import guards, tables

MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "2", "1"


def upgrade():
    op.create_table("later", sa.Column("id", sa.Integer, primary_key=True))
    op.execute("INSERT INTO later SELECT number FROM entry")
    op.execute("PRAGMA user_version = 2")
"""


def pretend(folder, setattr, extra=""):
    shutil.copytree(tables.SCRIPTS, folder, dirs_exist_ok=True)
    (folder / "versions" / "format_2.py").write_text(MIGRATION + extra)
    setattr(tables, "SCRIPTS", folder)
    setattr(guards, "FORMAT", 2)
