"""The floor that every style shares. It is one path, and paint order hides where its parts overlap."""

from exports.plans.svg import SQUARE, Library, line, stroke, use

_DOTS = "M0 0h40M0 40h40M0 0v40M40 0v40"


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

    def sunken(self, paint: str) -> str:
        """Laid with the shadow of its northern and western walls."""
        clip = self._library.define(f"{self._name}-clip", "clipPath", "", use(self._name))
        lit = self.laid(paint, ' x="5" y="6"')
        return (
            self.laid(paint) + self.laid("shadow", ' fill-opacity=".15"') + f'<g clip-path="{clip}">{lit}</g>'
        )

    def gridded(self) -> str:
        dots = f'<g stroke-linecap="round">{line(_DOTS, "grid", 1.7, "0.01 6.657")}</g>'
        grid = self._library.pattern("grid", SQUARE, dots)
        return use(self._name, f' fill="{grid}" stroke="none"')
