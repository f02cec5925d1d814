"""Bounds on input, far above real use, so that a slip is refused before it costs time or memory."""

DICE = 1_000
SIDES = 1_000_000
NUMBER = 1_000_000_000
COUNT = 1_000
NAME = 100
TEXT = 200_000
LINE = 1_000_000
YEAR = 1_000_000
SPAN_DAYS = 3_650_000
DUE_ROLLS = 5_000
FILE_BYTES = 50_000_000
JOURNAL_FILE_BYTES = 500_000_000
NESTING = 50
DAYS_AHEAD = 180
ERRORS = 20
