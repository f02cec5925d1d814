"""`import obsidian`: from a vault's files, to its notes, to the entries that they come to."""
