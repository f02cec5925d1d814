"""The append-only table of entries."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "entry",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("recorded", sa.String, nullable=False),
        sa.Column("moment", sa.Integer, nullable=False),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("kind", "source", "command", "working", "effects", "revises", "hash")
        ),
    )
    refuse = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
    op.execute(f"CREATE TRIGGER entry_no_update BEFORE UPDATE ON entry {refuse}")
    op.execute(f"CREATE TRIGGER entry_no_delete BEFORE DELETE ON entry {refuse}")
    # REPLACE passes both triggers above, so inserts are guarded too.
    op.execute(
        "CREATE TRIGGER entry_only_next BEFORE INSERT ON entry "
        f"WHEN NEW.number IS NOT (SELECT coalesce(max(number), 0) + 1 FROM entry) {refuse}"
    )
    op.execute(f"PRAGMA application_id = {0x434C4447}")
    op.execute("PRAGMA user_version = 1")
