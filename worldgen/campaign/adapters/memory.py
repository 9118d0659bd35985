"""A party's memory of a plane, kept as facts, so that a day reads only the hexes that it passes."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, convert

from travel.hexes import Hex, col_row, hex_at
from travel.insides import DoorKind, Interior
from travel.knowledge import Knowledge, Lesson
from travel.surroundings import Sight, Site
from travel.text.inside_english import aloud_in
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.store.facts import Facts, Topic


class Visit(Struct, frozen=True, omit_defaults=True):
    """What anyone who comes to a site learns of it."""

    approach: str | None = None
    population: int | None = None
    trade: str | None = None
    inn: str | None = None


def visit_to(site: Site, land: WorldLand) -> Visit:
    return convert(land.entry(site), Visit)


class Tale(Struct, frozen=True):
    """A rumour as it was told, and the true hexes of the teller and of the place that they meant."""

    site_id: str
    name: str
    kind: str
    text: str
    bearing: str
    miles: int
    heard_at: str
    heard_at_id: str
    col: int
    row: int
    pin_col: int
    pin_row: int


class SeenRoom(Struct, frozen=True):
    """A room as it was when a party last stood in it."""

    name: str
    aloud: str
    features: tuple[str, ...]
    doors: dict[int, DoorKind]
    """By their places in the site's list."""


class Note(Struct, frozen=True):
    """An entry in a party's journal: a person, a shop, a job or some gossip, as it was when last met with."""

    section: str
    heading: str
    text: str
    town: str
    day: int


class Condition(Struct, frozen=True):
    """The marks that factions had left on a site or a road, when a party last had news of it."""

    kinds: tuple[str, ...]
    seen: bool


# For each part of a memory: its topic, and the types of its keys and values.
_PARTS: dict[str, tuple[str, Any, Any]] = {
    "hexes": ("known hexes", int, int),
    "sights": ("remembered ground", int, Sight),
    "sites": ("known sites", str, int),
    "landmarks": ("remembered sites", int, tuple[Site, ...]),
    "gone": ("vanished sites", str, int),
    "rumours": ("heard rumours", str, int),
    "rumoured": ("rumoured sites", str, str),
    "clues": ("trailed sites", str, int),
    "disproved": ("disproved rumours", str, int),
    "glimpses": ("remembered strayings", int, Sight),
    "visits": ("remembered visits", str, Visit),
    "rooms": ("known rooms", str, tuple[int, ...]),
    "seen_rooms": ("remembered rooms", str, SeenRoom),
    "journal": ("remembered dealings", str, Note),
    "conditions": ("remembered conditions", str, Condition),
    "dates": ("remembered dates", str, int),
    "tales": ("remembered rumours", str, Tale),
}
TOPICS = tuple(topic for topic, _, _ in _PARTS.values())
REMEMBERED = "remembered "
"""How the topics begin that hold how things looked, and not which are known."""


class Memory:
    """`known` is the engine's own record, over the save. Call `keep` with whatever it has been taught."""

    def __init__(self, facts: Facts, party: str, plane: str) -> None:
        self._facts = facts
        self._whose = f"{plane}/{party}"
        self._astray = facts.find("astray", self._whose, list[Lesson]) or []
        self._parts: dict[str, Any] = {
            part: Topic(facts, f"{topic}/{self._whose}", keys, values)
            for part, (topic, keys, values) in _PARTS.items()
        }
        self.visits: Topic[str, Visit] = self._parts["visits"]
        self.journal: Topic[str, Note] = self._parts["journal"]
        self.conditions: Topic[str, Condition] = self._parts["conditions"]
        self.tales: Topic[str, Tale] = self._parts["tales"]
        engines = {part: topic for part, topic in self._parts.items() if part in Knowledge.__struct_fields__}
        self.known = Knowledge(**engines, astray=self._astray.copy())

    def keep(self, lessons: Iterable[Lesson], land: WorldLand) -> None:
        """Add the words, which the engine does not deal in, to what it has learned."""
        for lesson in lessons:
            for site in lesson.met:
                self.visit(site, land)
            for rumour_id in lesson.rumours:
                self.hear(rumour_id, land)
        self._settle()

    def visit(self, site: Site, land: WorldLand) -> None:
        self.visits[site.site_id] = visit_to(site, land)

    def see_room(self, inside: Interior, number: int) -> None:
        room = inside.rooms[number - 1]
        doors = {
            at: "door" if door.kind == "locked" and door.opened else door.kind
            for at, door in enumerate(inside.doors)
            if number in (door.room, door.to_room) and not door.is_hidden
        }
        seen = SeenRoom(room.name, aloud_in(inside, room), room.features, doors)
        self._parts["seen_rooms"][f"{inside.site_id}/{number}"] = seen

    def rooms_seen(self, site_id: str) -> dict[int, SeenRoom]:
        return {
            number: self._parts["seen_rooms"][f"{site_id}/{number}"]
            for number in self.known.rooms.get(site_id, ())
        }

    def hear(self, rumour_id: str, land: WorldLand) -> None:
        self.tales[rumour_id] = convert(land.rumour(rumour_id), Tale)

    def _settle(self) -> None:
        if self.known.astray != self._astray:
            self._astray = self.known.astray.copy()
            self._facts.set("astray", self._whose, self._astray or None)

    def _learned(self, part: str, key: object) -> int:
        """The step at which a thing was perceived, though it may have been passed on since."""
        written, dates, name = self._parts[part].last_step(key), self._parts["dates"], f"{part}/{key}"
        return int(dates[name] if name in dates and dates.last_step(name) >= written else written)

    def discoveries(self) -> list[tuple[int, int, int, str]]:
        """The column, row and day at which each "hex" and "site" first came on to the party's map."""
        return [
            (*col_row(int(place)), day, what)
            for what, part in (("hex", "sights"), ("site", "landmarks"))
            for place, day in self._facts.first_days(f"{_PARTS[part][0]}/{self._whose}").items()
        ]

    def absorb(self, other: "Memory") -> None:
        """Learn all that another party knows. Where the two disagree, the later news stands."""
        mine, theirs = self.known, other.known

        def is_later(part: str, key: object) -> bool:
            return other._learned(part, key) > self._learned(part, key)

        def pass_on_date(part: str, key: object) -> None:
            self._parts["dates"][f"{part}/{key}"] = other._learned(part, key)

        for part in ("sights", "glimpses", "visits", "seen_rooms", "journal", "conditions"):
            for key, value in other._parts[part].copy().items():
                if (own := self._parts[part].get(key)) is None or (own != value and is_later(part, key)):
                    self._parts[part][key] = value
                    pass_on_date(part, key)
        for part in ("gone", "rumours", "rumoured", "tales", "clues", "disproved"):
            self._parts[part].update(other._parts[part].copy() | self._parts[part].copy())
        for place, level in theirs.hexes.copy().items():
            mine.hexes[place] = max(level, mine.hexes.get(place, 0))
        for place, sites in theirs.landmarks.copy().items():
            later = is_later("landmarks", place)
            for site in sites:
                if later or site.site_id not in mine.sites:
                    mine.draw(site, mine.sites.get(site.site_id, place))
                    pass_on_date("landmarks", place)
        for site_id, rooms in theirs.rooms.copy().items():
            mine.rooms[site_id] = tuple(sorted({*rooms, *mine.rooms.get(site_id, ())}))
        mine.astray += [lesson for lesson in theirs.astray if lesson not in mine.astray]
        for site_id in mine.gone.copy():
            mine.forget(site_id)
        self._settle()

    def clear(self) -> None:
        for topic in self._parts.values():
            for key in list(topic):
                del topic[key]
        self.known.astray = []
        self._settle()

    def forget(self, site_id: str) -> None:
        self.known.forget(site_id)
        self.visits.pop(site_id, None)
        self.known.clues.pop(site_id, None)
        self._settle()

    def pins(self) -> dict[str, Tale]:
        """The first tale of each site that is heard of, and neither found, nor gone, nor sought in vain."""
        known = self.known
        return {
            site_id: self.tales[rumour_id]
            for site_id, rumour_id in known.rumoured.copy().items()
            if site_id not in known.sites and self.is_pinned(site_id)
        }

    def is_pinned(self, site_id: str) -> bool:
        return site_id not in self.known.gone and site_id not in self.known.disproved

    def pinned_at(self, place: Hex) -> list[tuple[str, str]]:
        return [
            (site_id, tale.name) for site_id, tale in self.pins().items() if self.pin_of(tale)[1] == place
        ]

    def pin_of(self, tale: Tale) -> tuple[Hex, Hex]:
        """Where the party draws the teller, and the place told of, which it reckons from there."""
        teller = hex_at(tale.col, tale.row)
        drawn = self.known.sites.get(tale.heard_at_id, teller)
        return drawn, hex_at(tale.pin_col, tale.pin_row) + drawn - teller
