"""Commands that work on files: scripts, the journal's upkeep, and the installed games."""
