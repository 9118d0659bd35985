"""What passes between the pages and is no part of the save: dice not yet all entered, and pointing."""

from collections.abc import Sequence
from itertools import count

from travel.state import AskedRoll
from worldgen.views.secrecy import OpenRoll
from worldgen.web.sheets import digest


def asking(day: int, rolls: Sequence[AskedRoll | OpenRoll]) -> str:
    """Tells one call for open rolls from the next."""
    return digest(repr((day, [roll.text for roll in rolls])).encode())


class Company:
    def __init__(self) -> None:
        self._faces: dict[str, tuple[str, dict[int, tuple[int, ...]]]] = {}
        self._pointings = count(1)
        self.pointed: dict[str, tuple[int, str]] = {}
        """By party: a number that differs each time, and the address."""

    def faces(self, party: str, asked: str) -> dict[int, tuple[int, ...]]:
        """Those entered so far, by their place among the open rolls. Add to it."""
        if self._faces.get(party, ("",))[0] != asked:
            self._faces[party] = asked, {}
        return self._faces[party][1]

    def forget_faces(self, party: str) -> None:
        self._faces.pop(party, None)

    def point(self, party: str, address: str) -> None:
        self.pointed[party] = next(self._pointings), address
