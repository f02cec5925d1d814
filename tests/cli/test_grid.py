import io

import pytest
from rich.console import Console

from cli.terminal.display.parts import Grid


def drawn(grid, width):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    console.print(grid)
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def test_columns_line_up_by_the_cells_that_their_letters_take():
    grid = Grid([("梅花", 7, "a"), ("Bran", 12)], ["who", "n", "note"], right=[1])
    assert drawn(grid, 40) == ["who    n  note", "梅花   7  a", "Bran  12"]


def test_the_last_column_wraps_under_itself():
    grid = Grid([("Day 2\nnow", "one two three four five")])
    assert drawn(grid, 21) == ["Day 2  one two three", "now    four five"]


@pytest.mark.parametrize("width", [12, 20, 35, 60])
def test_a_narrow_terminal_loses_no_letter(width):
    lines = drawn(Grid([("a" * 20, "b" * 30, "c" * 9)]), width)
    assert ["".join(lines).count(letter) for letter in "abc"] == [20, 30, 9]
    assert max(map(len, lines)) <= width
