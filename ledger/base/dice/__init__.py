"""Dice notation, and tests of fairness."""
