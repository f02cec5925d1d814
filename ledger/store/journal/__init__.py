"""The SQLite file: rows that are only ever appended, each chained to the one before."""
