"""What makes a journal, and tells a genuine one."""

APPLICATION_ID = 0x434C4447  # "CLDG"
FORMAT = 1  # the file's user_version, which tells without Alembic that no migration is needed
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
TRIGGERS = {
    f"CREATE TRIGGER entry_no_update BEFORE UPDATE ON entry {_REFUSE}",
    f"CREATE TRIGGER entry_no_delete BEFORE DELETE ON entry {_REFUSE}",
    "CREATE TRIGGER entry_only_next BEFORE INSERT ON entry "
    f"WHEN NEW.number IS NOT (SELECT coalesce(max(number), 0) + 1 FROM entry) {_REFUSE}",
}
# What the migrations come to. A new journal is made from this, since importing Alembic would double its time.
SCHEMA = (
    """CREATE TABLE entry (number INTEGER NOT NULL, batch INTEGER NOT NULL, recorded VARCHAR NOT NULL,
    moment INTEGER NOT NULL, kind VARCHAR NOT NULL, source VARCHAR NOT NULL, command VARCHAR NOT NULL,
    working VARCHAR NOT NULL, effects VARCHAR NOT NULL, revises VARCHAR NOT NULL, hash VARCHAR NOT NULL,
    PRIMARY KEY (number))""",
    *sorted(TRIGGERS),
    "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)",
    f"INSERT INTO alembic_version VALUES ('{FORMAT}')",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
