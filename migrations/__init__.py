"""Alembic migrations of the journal. None may rewrite a stored row: old events are upcast in memory."""
