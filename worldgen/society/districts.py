"""The planet in districts of a default map's size. Nothing that factions do crosses the edge of one."""

from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from travel.hexes import Hex, col_row, hex_at
from worldgen.grid.window import Window

_WIDTH, _HEIGHT = 40, 30


class Tile(NamedTuple):
    """How many districts east and south of home."""

    east: int
    south: int

    @property
    def key(self) -> str:
        return f"{self.east},{self.south}"

    @staticmethod
    def named(key: str) -> "Tile":
        return Tile(*map(int, key.split(",")))

    def window(self, of: Window) -> Window:
        """The least that holds it. On a map whose home column is odd, its northern edge is ragged."""
        west, north = 1 + self.east * _WIDTH, 1 + self.south * _HEIGHT
        corners = product((west, west + 1, west + _WIDTH - 1), (north, north + _HEIGHT - 1))
        cols, rows = zip(*(col_row(hex_at(*corner) + _shift(of)) for corner in corners), strict=True)
        return replace(of, first_col=min(cols), last_col=max(cols), first_row=min(rows), last_row=max(rows))


HOME = Tile(0, 0)


def _shift(window: Window) -> int:
    """From a hex of a default map to the same hex of this one."""
    return hex_at(window.home_col, window.home_row) - hex_at(_WIDTH // 2, _HEIGHT // 2)


def _tile(col: int, row: int) -> Tile:
    return Tile((col - 1) // _WIDTH, (row - 1) // _HEIGHT)


def tile_at(window: Window, place: Hex) -> Tile:
    return _tile(*col_row(place - _shift(window)))


def _between(first: Tile, last: Tile) -> list[Tile]:
    across, down = range(first.east, last.east + 1), range(first.south, last.south + 1)
    return [Tile(*each) for each in product(across, down)]


def tiles_near(window: Window, place: Hex, hexes: int) -> list[Tile]:
    col, row = col_row(place - _shift(window))
    return _between(_tile(col - hexes, row - hexes), _tile(col + hexes, row + hexes))


def tiles_of(window: Window) -> list[Tile]:
    """All that a map shows any of."""
    cols = window.first_col, min(window.first_col + 1, window.last_col), window.last_col
    tiles = [tile_at(window, hex_at(*each)) for each in product(cols, (window.first_row, window.last_row))]
    easts, souths = zip(*tiles, strict=True)
    return _between(Tile(min(easts), min(souths)), Tile(max(easts), max(souths)))
