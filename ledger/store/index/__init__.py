"""Projections of the journal, kept in the cache. They are never the truth: whatever is missing is worked out again."""
