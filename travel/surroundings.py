"""All that the rules see of the world: the land, the sky and the dice of one party on one plane."""

from collections.abc import Collection, Sequence
from typing import Protocol

from msgspec import Struct

from travel.hexes import Hex
from travel.wording import in_words, plural

OPEN_WATER = "Open Water"


class Ground(Struct, frozen=True, cache_hash=True):
    """What a hex is like to cross. Hexes that are alike may share one record."""

    biome: str
    landscape: str
    danger: str = "Safe"
    hexes: int = 0
    """What the biome adds to a day's hexes, at the pace of that name."""
    grazing: bool = False
    landmark: bool = False
    """A biome, such as River, that can be followed from hex to hex with no navigator."""
    zone: str = ""
    """Which weather the sky gives here. The rules only hand it back."""
    prices: int = 100
    """The percent of the usual that supplies cost here today."""


class Sight(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """What a hex looks like. Ways out of it are digits that index `hexes.STEPS`."""

    biome: str
    landscape: str
    variant: int | None = None
    variant_name: str | None = None
    roads: str = ""
    downstream: str = ""
    upstream: str = ""

    def could_be(self, other: "Sight") -> bool:
        """Whether a traveller who expected the one would be content with the other."""
        plain = ("biome", "roads", "downstream", "upstream")
        return all(getattr(self, name) == getattr(other, name) for name in plain)


class Site(Struct, frozen=True):
    site_id: str
    name: str
    kind: str
    hidden: bool = True
    rank: int = 0
    """0 for a wild site; 1 for a village, 2 for a town, 3 for a city."""


class Rumour(Struct, frozen=True):
    """All but `site_id` and `truth` is what the teller says, right or wrong."""

    rumour_id: str
    site_id: str
    name: str
    kind: str
    bearing: str
    miles: int
    text: str
    truth: str


class Weather(Struct, frozen=True, cache_hash=True):
    name: str
    severity: str
    season: str
    hexes: int = 0
    """What it adds to a day's hexes, at the pace of that name."""


class Creature(Struct, frozen=True, kw_only=True):
    """A row of the table of creatures, without where it lives."""

    name: str
    source: str = ""
    sort: str = "monster"
    cr: float
    ac: int
    hp: int
    speed: str = "30"
    attacks: str = ""
    powers: str = ""
    number: str = "1"
    morale: int = 7
    temper: str = "predatory"
    wants: str = ""
    doing: tuple[str, ...] = ()
    sign: str = ""
    seems: str = ""
    plural: str = ""
    disguised: bool = False

    def seen(self, count: int) -> str:
        """Such as "four goblins"."""
        one = self.seems or self.name.lower()
        if count > 1:
            return f"{in_words(count)} {self.plural or plural(one)}"
        return f"{'an' if one[0] in 'aeiou' and not one.startswith('uni') else 'a'} {one}"


class Denizen(Struct, frozen=True, omit_defaults=True):
    """A creature that can be met in a hex, with its odds against the others, and its lair if one is near."""

    creature: Creature
    weight: int = 1
    lair: Site | None = None
    lair_at: Hex = 0


class Wildlife:
    """Who lives where. This is a land in which nothing does."""

    def table(self, place: Hex, season: str, night: bool, /) -> Sequence[Denizen]:
        """The hex's encounter table. Each weight is a number of faces of one die."""
        return ()

    def cast(self, place: Hex, season: str, night: bool, /) -> Sequence[Denizen]:
        """All from whom that table is drawn."""
        return ()

    def everyone(self) -> Sequence[Denizen]:
        """Wherever they live."""
        return ()


class Land(Protocol):
    def ground(self, place: Hex, /) -> Ground | None:
        """None beyond the edge of the map."""

    def sight(self, place: Hex, /) -> Sight | None:
        """None beyond the edge of the map."""

    def roads(self, place: Hex, /) -> Collection[Hex]:
        """The neighbours to which a road leads. Every link is listed from both ends."""

    def rivers(self, place: Hex, /) -> Collection[Hex]:
        """The neighbours upstream and downstream."""

    def sites(self, place: Hex, /) -> Sequence[Site]: ...

    def rumours(self, place: Hex, /) -> Sequence[Rumour]:
        """Those told here, in an order that does not depend on their truth."""

    def address(self, place: Hex, /) -> str:
        """How a place is written, on the map or off it."""


class Sky(Protocol):
    def weather(self, day: int, ground: Ground, /) -> Weather: ...

    def usual(self, day: int, ground: Ground, /) -> tuple[Sequence[Weather], float]:
        """The season's weathers there, all as likely; and the chance that a day repeats the one before."""

    def wind(self, day: int, /) -> int:
        """The index in `hexes.DIRECTIONS` toward which it blows."""


class Dice(Protocol):
    def roll(
        self, day: int, who: str, purpose: str, repeat: int, count: int, sides: int, /
    ) -> tuple[int, ...]:
        """`count` faces, always the same for the same arguments."""
