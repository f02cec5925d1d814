"""State and story as plain data. The terminal, the Python API and the exports all start from these."""
