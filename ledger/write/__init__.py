"""The way to the journal: a line becomes a request, a transaction decides it, and a receipt tells of it."""
