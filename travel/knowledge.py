"""What one party knows of one plane. It changes only by `learn`, so a save need keep only the lessons."""

from collections.abc import Iterator

from msgspec import Struct

from travel.hexes import Hex

SEEN, VISITED, SEARCHED = 1, 2, 3
LEVELS = ("unknown", "seen", "visited", "searched")


class Lesson(Struct, omit_defaults=True):
    """What was learned at one true place, by a party that believed itself `drift` away from it."""

    drift: int = 0
    hexes: dict[Hex, int] = {}
    sites: dict[str, Hex] = {}
    rumours: dict[str, str] = {}
    """The site of which each rumour tells."""
    put_right: bool = False
    """Before anything else, all that was drawn in the wrong place moves to the right one."""


class Knowledge(Struct, omit_defaults=True):
    hexes: dict[Hex, int] = {}
    sites: dict[str, Hex] = {}
    """Discovered sites, and where the party's map shows each."""
    rumours: dict[str, int] = {}
    """Rumours in the order heard, and the day of each."""
    rumoured: dict[str, str] = {}
    """For each site of which the party has heard, the first rumour."""
    astray: list[Lesson] = []
    """Hexes and sites seen since the party got lost."""

    def learn(self, lesson: Lesson, day: int) -> None:
        if lesson.put_right:
            for misplaced in self.astray:
                self._mark(misplaced.hexes)
                self.sites.update(misplaced.sites)
            self.astray = []
        if lesson.drift:
            self.astray.append(lesson)
        else:
            self._mark(lesson.hexes)
        for site_id, place in lesson.sites.items():
            self.sites[site_id] = place + lesson.drift
        for rumour_id, site_id in lesson.rumours.items():
            self.rumours.setdefault(rumour_id, day)
            self.rumoured.setdefault(site_id, rumour_id)

    def absorb(self, other: "Knowledge") -> None:
        """Learn all that another party knows. What it has drawn in the wrong place stays wrong."""
        self._mark(other.hexes)
        self.sites.update(other.sites | self.sites.copy())
        self.rumours.update(other.rumours | self.rumours.copy())
        self.rumoured.update(other.rumoured | self.rumoured.copy())
        self.astray += [lesson for lesson in other.astray if lesson not in self.astray]

    def _mark(self, levels: dict[Hex, int]) -> None:
        known = self.hexes
        for place, level in levels.items():
            if level > known.get(place, 0):
                known[place] = level

    def chart(self) -> Iterator[tuple[Hex, Hex, int]]:
        """The party's own map, in order: where a hex is drawn, the true hex drawn there, and its level."""
        drawn = {place: (place, level) for place, level in self.hexes.items()}
        for lesson in self.astray:
            for place, level in lesson.hexes.items():
                _, before = drawn.get(place + lesson.drift, (0, 0))
                drawn[place + lesson.drift] = place, max(level, before)
        return ((place, *drawn[place]) for place in sorted(drawn))

    def copy(self) -> "Knowledge":
        return Knowledge(
            self.hexes.copy(),
            self.sites.copy(),
            self.rumours.copy(),
            self.rumoured.copy(),
            self.astray.copy(),
        )
