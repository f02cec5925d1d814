"""Carrying out commands: the workspace, receipts, and the commands that work on files."""
