"""The part of the planet that a map shows, and how its columns and rows lie on the H3 grid."""

from __future__ import annotations

from msgspec import Struct

from worldgen.grid.addresses import address


class Window(Struct, frozen=True, forbid_unknown_fields=True):
    home: str
    """The H3 cell at `home_col`, `home_row`: the centre of the map as first made."""
    home_col: int
    home_row: int
    turn: int
    """Which of H3's six local directions is the top of the map."""
    north_degrees: float
    first_col: int
    last_col: int
    first_row: int
    last_row: int

    @property
    def size(self) -> tuple[int, int]:
        return self.last_col - self.first_col + 1, self.last_row - self.first_row + 1

    @property
    def span(self) -> str:
        return f"{address(self.first_col, self.first_row)} to {address(self.last_col, self.last_row)}"

    def holds(self, col: int, row: int) -> bool:
        return self.first_col <= col <= self.last_col and self.first_row <= row <= self.last_row

    def index(self, col: int, row: int) -> int:
        """The place of a hex in the table of hexes."""
        return (col - self.first_col) * self.size[1] + row - self.first_row
