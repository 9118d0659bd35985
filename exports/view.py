"""What every export is handed: plain frames and a title.

An export cannot tell a GM's view from a player's. It shows what is there: a hex that is absent is
fog, and a column that is absent or null is left out. Columns in (brackets) below may be absent.
`col` and `row` place a hex on flat-top columns, the even ones half a hex lower; they may be zero or
negative, and may lie outside `hexes`. `hex_id` is the H3 cell there.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from exports.document.model import Page
from exports.errors import ExportError
from exports.files.memo import Memo, stamp_of, stamp_of_frame
from exports.plans.model import Plan
from exports.plans.towns.model import TownPlan

CREDITS = "credits"
FIRST_EVENING = "first-evening.html"
MOST_HEXES_IN_A_BOOK = 2_500


def check_size_of_book(hexes: int) -> None:
    if hexes > MOST_HEXES_IN_A_BOOK:
        raise ExportError(
            f"A book holds at most {MOST_HEXES_IN_A_BOOK:,} hexes, and that area has {hexes:,}. "
            "Print it in parts."
        )


@dataclass(frozen=True)
class Look:
    """How a biome is drawn."""

    colour: str
    symbol: str
    """One of canyon, conifers, dunes, grass, hills, lake, peaks, river, reeds, trees, sea."""


@dataclass(frozen=True)
class Place:
    """The inside of a site, or a settlement."""

    plan: Plan | TownPlan
    page: Page
    credits: str = ""
    people: Collection[str] = ()
    creatures: Collection[str] = ()
    """The names on its page, for an index."""


@dataclass(frozen=True)
class Opening:
    """The settlement in which play begins."""

    site_id: str
    level: int
    """The party's."""
    place: Callable[[], Place]
    """Gives what a GM needs of it for the first evening."""


@dataclass(frozen=True)
class View:
    title: str
    subtitle: str

    hexes: pl.DataFrame
    """hex_id, address, col, row, biome, landscape, (variant, variant_name, elevation in metres, climate,
    bioluminescence, danger, realm, region, region_kind, knowledge, description, note).
    `region` names the range, forest, lake, sea and so on (`region_kind`) that the hex belongs to."""

    sites: pl.DataFrame
    """site_id, hex_id, address, col, row, kind, name, rank (0 for a wild site; 1 village, 2 town, 3 city),
    (roll, variant, variant_name, capital, hidden, hook_site_id; the prose of a wild site: approach,
    occupant, secret, hook; of a settlement: approach, population, trade, inn, person, trouble, hook)."""

    rivers: pl.DataFrame
    """One row a step downstream: hex_id, col, row, to_hex_id, to_col, to_row, name, flow (springs
    upstream, from 1). The last step ends in a sea or lake hex."""

    roads: pl.DataFrame
    """One row a step: hex_id, col, row, to_hex_id, to_col, to_row, name."""

    rumours: pl.DataFrame
    """rumour_id, heard_at (a settlement's name), name and kind (of the site told of), text, bearing, miles,
    pin_hex_id, pin_col, pin_row (where the tale puts it), (heard_at_id, site_id, truth, heard, day)."""

    trail: pl.DataFrame
    """One row for each hex entered or camped in, in order: party, track (the name of the line, such as
    "true" or "believed"; the first is drawn solid), leg (a new one starts after a jump), day, hex_id,
    col, row, camp (the day ended here)."""

    realms: pl.DataFrame
    """realm, (capital, capital_id, description)."""

    looks: Mapping[str, Look]
    """By biome."""

    site_symbols: Mapping[str, str]
    """By kind of site: the kind of the book's table whose symbol it takes, or "Well of Power"."""

    tables: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    """Tables with no shape, by name: (weather, days, characters, log, rolls, rooms)."""

    places: Mapping[str, Place] = field(default_factory=dict)
    """By `site_id`, for the sites that have a page of their own."""

    first_evening: Opening | None = None

    edition: Callable[[str], str] | None = None
    """Given a `site_id`, a text that changes whenever its place does, and is quicker to get."""

    memo: Memo = field(default_factory=Memo)
    """What the last export to its folder worked out."""

    journal: Page = field(default_factory=list)
    """What a party has written down of people, shops, jobs and gossip."""

    reports: Callable[[], Mapping[int, Page]] = dict
    """Gives each day's report, as `log` prints it."""

    absent: Collection[str] = ()
    """The parties that left a trail here, but have since merged or gone to another plane."""

    chapters: Mapping[str, Page] = field(default_factory=dict)
    """By title, such as "Factions" and "Annals". Their headings start at level 2."""

    encounters: Callable[[int, int], Page] | None = None
    """Gives the encounter table of the hex at a column and row."""

    creatures: Callable[[], Mapping[str, Page]] = dict
    """Gives what is said of each creature, by name."""

    creature_credits: str = ""
    """What a licence asks to be shown with those."""

    rewritten: Collection[str] = ()
    """Among these is the `hex_id` of each hex that the GM has described."""

    home: tuple[int, int, int, int] | None = None
    """The first column and row, and the last, of the part of a large map that matters most."""

    provenance: Mapping[str, str] = field(default_factory=dict)
    north_degrees: float = 0.0
    """How far clockwise from the top of the map true north lies."""
    handout: bool = False
    """Whether its files may be written among the players'. Nothing that is drawn depends on it."""

    @property
    def credits(self) -> str:
        """What a licence asks to be shown with the tables of play."""
        return self.provenance.get(CREDITS, "")

    @cached_property
    def land_stamp(self) -> str:
        """It changes with the land, its rivers, roads and realms, and so not with a day's play."""
        frames = [*map(stamp_of_frame, (self.hexes, self.rivers, self.roads, self.realms))]
        return stamp_of(frames, dict(self.looks), dict(self.provenance), self.north_degrees)

    def __repr__(self) -> str:
        return f"<View of {self.title}: {self.hexes.height} hexes, {self.sites.height} sites>"
