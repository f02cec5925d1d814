"""The journal read as a story: its order, its replay, and the corrections that revise it."""
