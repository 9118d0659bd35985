"""What one party knows of one plane: each thing as it was when the party last perceived it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from travel.hexes import Hex
from travel.surroundings import Sight, Site

SEEN, VISITED, SEARCHED = 1, 2, 3
LEVELS = ("unknown", "seen", "visited", "searched")


class Lesson(Struct, omit_defaults=True):
    """What was learned at one true place, by a party that believed itself `drift` away from it."""

    drift: int = 0
    hexes: dict[Hex, int] = {}
    sights: dict[Hex, Sight] = {}
    sites: dict[str, Hex] = {}
    """Those that are new to the party."""
    met: list[Site] = []
    """Those that it has stood before, new or not."""
    told_of: list[Site] = []
    """Those that it has been given directions to."""
    gone: list[str] = []
    clues: list[str] = []
    disproved: list[str] = []
    rooms: list[tuple[str, int]] = []
    """Those that it has stood in, by site."""
    rumours: dict[str, str] = {}
    """The site of which each rumour tells."""
    names: dict[str, str] = {}
    """What the rumours call the sites."""
    put_right: bool = False
    """Before anything else, all that was drawn in the wrong place moves to the right one."""


class Knowledge(Struct, omit_defaults=True):
    """It changes only by its own methods, and never holds a reference to the land."""

    hexes: dict[Hex, int] = {}
    sights: dict[Hex, Sight] = {}
    sites: dict[str, Hex] = {}
    """Discovered sites, and where the party's map shows each."""
    landmarks: dict[Hex, tuple[Site, ...]] = {}
    """The same sites as the party remembers them, by where they are shown."""
    gone: dict[str, int] = {}
    """Sites that it knows to be there no more, and the day on which it learned that."""
    rumours: dict[str, int] = {}
    """Rumours in the order heard, and the day of each."""
    rumoured: dict[str, str] = {}
    """For each site of which the party has heard, the first rumour."""
    clues: dict[str, int] = {}
    """Hidden sites that it will find on entering their hexes, and the day on which it got on the trail."""
    disproved: dict[str, int] = {}
    """Sites that were not where a rumour put them, and the day on which it looked."""
    rooms: dict[str, tuple[int, ...]] = {}
    """By site, those that it has been in."""
    astray: list[Lesson] = []
    """The hexes and sites that it has drawn since it got lost."""
    glimpses: dict[Hex, Sight] = {}
    """How those hexes looked, by their true places."""

    def learn(self, lesson: Lesson, day: int) -> None:
        if lesson.put_right:
            self._put_right()
        if not lesson.drift:
            self._mark(lesson.hexes)
            self.sights.update(lesson.sights)
            # An older glimpse must not win when the party finds its bearings.
            for place, sight in lesson.sights.items() if self.astray else ():
                if place in self.glimpses:
                    self.glimpses[place] = sight
        else:
            self.glimpses.update(lesson.sights)
            drawn = Lesson(lesson.drift, lesson.hexes, sites=lesson.sites)
            if (drawn.hexes or drawn.sites) and drawn not in self.astray:
                self.astray.append(drawn)
        for site in (*lesson.met, *lesson.told_of):
            found_at = lesson.sites.get(site.site_id)
            self.draw(site, self.sites[site.site_id] if found_at is None else found_at + lesson.drift)
        for site_id in lesson.gone:
            self.forget(site_id)
            self.gone[site_id] = day
        for site_id, room in lesson.rooms:
            self.rooms[site_id] = tuple(sorted({*self.rooms.get(site_id, ()), room}))
        for site_id in lesson.clues:
            self.clues.setdefault(site_id, day)
        for site_id in lesson.disproved:
            self.disproved.setdefault(site_id, day)
        for rumour_id, site_id in lesson.rumours.items():
            self.rumours.setdefault(rumour_id, day)
            self.rumoured.setdefault(site_id, rumour_id)
        for site_id, name in lesson.names.items():
            if known := self.site(site_id):
                self.draw(replace(known, name=name), self.sites[site_id])

    def _put_right(self) -> None:
        for misplaced in self.astray:
            self._mark(misplaced.hexes)
            for site_id, place in misplaced.sites.items():
                if site := self.site(site_id):
                    self.draw(site, place)
        if self.astray:
            for place, sight in self.glimpses.copy().items():
                self.sights[place] = sight
                del self.glimpses[place]
        self.astray = []

    def _mark(self, levels: dict[Hex, int]) -> None:
        known = self.hexes
        for place, level in levels.items():
            if level > known.get(place, 0):
                known[place] = level

    def site(self, site_id: str) -> Site | None:
        """A discovered site, as it is remembered."""
        shown = self.landmarks.get(self.sites[site_id], ()) if site_id in self.sites else ()
        return next((site for site in shown if site.site_id == site_id), None)

    def draw(self, site: Site, place: Hex) -> None:
        """Put a site on the party's map, or move it, or bring it up to date."""
        # Whether it is hidden from others is not something that the party can see.
        site = replace(site, hidden=False)
        if self.sites.get(site.site_id) != place or self.site(site.site_id) != site:
            self._rub_out(site.site_id)
            self.sites[site.site_id] = place
            together = (*self.landmarks.get(place, ()), site)
            self.landmarks[place] = tuple(sorted(together, key=lambda each: each.site_id))

    def _rub_out(self, site_id: str) -> None:
        place = self.sites.get(site_id)
        if place is not None and place in self.landmarks:
            if others := tuple(site for site in self.landmarks[place] if site.site_id != site_id):
                self.landmarks[place] = others
            else:
                del self.landmarks[place]

    def forget(self, site_id: str) -> None:
        self._rub_out(site_id)
        self.sites.pop(site_id, None)
        self.astray = [
            replace(lesson, sites={key: at for key, at in lesson.sites.items() if key != site_id})
            for lesson in self.astray
        ]

    def shown_at(self, place: Hex) -> Sight | None:
        """What the party's map shows at a place. Whatever was drawn there first stays."""
        if place in self.sights:
            return self.sights[place]
        for lesson in self.astray:
            if place - lesson.drift in lesson.hexes:
                return self.glimpses.get(place - lesson.drift)
        return None

    def chart(self) -> Iterator[tuple[Hex, Sight, int]]:
        """The party's own map, in order: each place, what is drawn there, and how well it is known."""
        sights, glimpses = self.sights.copy(), self.glimpses.copy()
        drawn = {place: (sights[place], level) for place, level in self.hexes.copy().items()}
        for lesson in self.astray:
            for true, level in lesson.hexes.items():
                sight, before = drawn.get(true + lesson.drift, (glimpses[true], 0))
                if sight.could_be(glimpses[true]):
                    drawn[true + lesson.drift] = sight, max(level, before)
        return ((place, *drawn[place]) for place in sorted(drawn))

    def copy(self) -> "Knowledge":
        return Knowledge(*(getattr(self, name).copy() for name in self.__struct_fields__))
