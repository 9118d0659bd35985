"""The floor that every style shares. It is one path, and paint order hides where its parts overlap."""

from exports.plans.svg import SQUARE, Library, line, patch, stroke, use

SPREAD = 2.5
"""How far a sunken floor reaches beyond its outline."""
FLOOR_TILE = 7 * SQUARE
_LINES = "".join(f"M0 {at}h{FLOOR_TILE}M{at} 0v{FLOOR_TILE}" for at in range(0, FLOOR_TILE + 1, SQUARE))
_GRID = line(_LINES, "grid", 2.3, "0.01 9.99")
_CRACKS = line("M40 52l9 3 3 8 8 2m-8-2l-3 7M172 160l2 9 8 4 1 7M240 58l-8 4-2 9M92 240l6-8 9-1", "grid", 0.9)
_SPECKS = line(
    "M22 104h.1m7 5h.1M142 23h.1M215 221h.1m8-4h.1m-2 10h.1M104 137h.1M31 257h.1M259 141h.1", "grid", 2.4
)
# Wear is faint and regular, so that nobody takes it for a clue.
_WEAR = {
    "flags": patch("shadow", "M40 0h40v40h-40zM160 80h40v40h-40zM0 160h40v40h-40zM80 120h40v40h-40z", 0.04)
    + patch("shadow", "M200 0h40v40h-40zM120 200h40v40h-40zM240 200h40v40h-40zM240 120h40v40h-40z", 0.025)
    + _CRACKS,
    "grit": _SPECKS
    + line(
        "M52 57l5-3 4 4-3 4-5-1zM65 64l3-1 1 4-4 0zM174 99l6-2 3 5-6 3zM133 216l4-3 4 3-2 4-5 0z", "grid", 1
    )
    + line("M213 21q8-4 16 1M12 183q7 4 15 1M171 262q8-5 17-1m-12 5q5-2 9 0M92 102q6-4 13-2", "grid", 0.9),
}


class Floor:
    def __init__(self, name: str, path: str, library: Library) -> None:
        self._name, self._library = name, library
        library.define(name, "path", f'd="{path}"')

    def edged(self, paint: str, reach: float, extra: str = "") -> str:
        """A band that shows for `reach` beyond the floor, once that is laid over it."""
        return use(self._name, stroke(paint, 2 * reach) + extra)

    def patterned(self, pattern: str, reach: int) -> str:
        return use(self._name, f' stroke="{pattern}" stroke-width="{2 * reach}"')

    def laid(self, paint: str, extra: str = "") -> str:
        return use(self._name, f' fill="{{{paint}}}" stroke="none"{extra}')

    def sunken(self) -> str:
        """Laid with the shadow of its northern and western walls.

        The shade spreads by as much as the light is moved, which needs no clip: one costs a sixth of a PNG.
        """
        shade = self.edged("shaded_floor", SPREAD, ' fill="{shaded_floor}"')
        return shade + self.laid("floor", f' x="{SPREAD}" y="{SPREAD}"')

    def gridded(self, wear: str) -> str:
        tile = self._library.pattern(wear, FLOOR_TILE, f'<g stroke-linecap="round">{_WEAR[wear]}{_GRID}</g>')
        return use(self._name, f' fill="{tile}" stroke="none"')
