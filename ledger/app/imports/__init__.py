"""Bringing in what a GM already has: spreadsheets, exported journals, and what the games read."""
