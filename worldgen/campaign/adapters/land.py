"""A world's tables as the engine's `Land`. Columns are read a strip at a time, as a party comes to them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec.structs import replace

from travel.hexes import Hex, col_row, digits_to, hex_at
from travel.surroundings import Ground, Rumour, Sight, Site
from worldgen.base import limits
from worldgen.grid.addresses import address_of
from worldgen.model.world import ZONE_COLUMNS, WorldData
from worldgen.rules.sections.land import Climate, LandRules
from worldgen.rules.sections.weather import WeatherRules

if TYPE_CHECKING:
    import polars as pl

_Held = TypeVar("_Held")
_STRIP = 16
_PAGE = 2048


class _Layer(dict[Hex, _Held], Generic[_Held]):
    def __init__(self, load: Callable[[range], dict[Hex, _Held]], nothing: _Held) -> None:
        self._load, self._nothing = load, nothing
        self._strips: set[int] = set()

    def __missing__(self, place: Hex) -> _Held:
        strip = col_row(place)[0] // _STRIP
        if strip not in self._strips and abs(strip) <= limits.MAP_SIDE:
            self.update(self._load(range(strip * _STRIP, (strip + 1) * _STRIP)))
            self._strips.add(strip)
        return self.setdefault(place, self._nothing)


class WorldLand:
    """`concealed` are the ids of sites that the GM has hidden, however plain to see their kinds may be.

    `read_prose` gives some rows of the hexes' prose, without reading the rest.
    """

    def __init__(
        self,
        world: WorldData,
        concealed: Collection[str] = (),
        read_prose: Callable[[int, int], pl.DataFrame] | None = None,
    ) -> None:
        self.world, self._concealed = world, concealed
        self._prose = cache(
            read_prose or (lambda first, count: world.tables["hex_prose"].slice(first, count))
        )
        self._biomes = world.rules.section(LandRules).biomes
        self._shared_ground = cache(self._ground)
        self.ground: Callable[[Hex], Ground | None] = _Layer(self._grounds, None).__getitem__
        self.roads = _Layer[tuple[Hex, ...]](lambda cols: self._links("roads", cols), ()).__getitem__
        self.rivers = _Layer[tuple[Hex, ...]](lambda cols: self._links("rivers", cols), ()).__getitem__
        self.sites = _Layer[tuple[Site, ...]](self._sites, ()).__getitem__
        self.rumours = _Layer[tuple[Rumour, ...]](
            lambda cols: self._records("rumours", Rumour, cols), ()
        ).__getitem__
        self.sight: Callable[[Hex], Sight | None] = _Layer(self._sights, None).__getitem__
        self.address = address_of
        self.scenery = cache(self._scenery)

    def __reduce__(self) -> tuple[Any, ...]:
        return WorldLand, (self.world, self._concealed)

    def value(self, column: str, place: Hex) -> Any:
        """What the table of hexes says of a place on the map."""
        return self.world.tables["hexes"].get_column(column)[self.world.window.index(*col_row(place))]

    def wells(self, place: Hex) -> list[Site]:
        """The Wells of Power in a hex."""
        kinds = self.world.rules.section(LandRules).sites
        return [site for site in self.sites(place) if kinds[site.kind].well]

    def entry(self, site: Site) -> dict[str, Any]:
        """A site's prose. The save has it, unless the site is the GM's own. Writing it would load numpy."""
        written = self.world.tables["site_prose"]
        # A search of one column is several times as quick as a filter.
        row = (written["site_id"] == site.site_id).arg_max()
        if row is None or (written["site_id"][row], written["kind"][row]) != (site.site_id, site.kind):
            from worldgen.generation.describing import described_sites

            written, row = described_sites(self.world, self.world.sites.filter(site_id=site.site_id)), 0
        return written.row(row, named=True) | dict(self.world.rewritten.get(site.site_id, {}))

    def description(self, index: int) -> str:
        """A hex's prose. The save has it, unless the GM has changed the hex."""
        written = self._prose(index - index % _PAGE, _PAGE).row(index % _PAGE, named=True)
        hexes = self.world.tables["hexes"]
        if any(hexes[column][index] != written[column] for column in ("biome", "variant_name")):
            from worldgen.generation.describing import described_hexes

            written = described_hexes(self.world, hexes.slice(index, 1)).row(0, named=True)
        return str(written["description"])

    def rumour(self, rumour_id: str) -> dict[str, Any]:
        rumours = self.world.tables["rumours"]
        return rumours.row((rumours["rumour_id"] == rumour_id).arg_max() or 0, named=True)

    def _scenery(self, place: Hex) -> tuple[str, Climate | None, int]:
        return self.value("biome", place), self.value("climate", place), self.value("bioluminescence", place)

    def _ground(self, biome: str, landscape: str, danger: str, zone: str) -> Ground:
        row = self._biomes[biome]
        return Ground(biome, landscape, danger, row.hexes, row.grazing, row.role == "river", zone)

    def _grounds(self, cols: range) -> dict[Hex, Ground | None]:
        rows = self._within(self.world.tables["hexes"][("col", "row", "danger", *ZONE_COLUMNS)], cols)
        # Heights matter only beside those at which a zone begins, so hexes of one band share an answer.
        floors = sorted(
            {0} | {zone.above or 0 for zone in self.world.rules.section(WeatherRules).local_weather.values()}
        )
        zone = cache(self.world.zone)
        return {
            hex_at(col, row): self._shared_ground(
                biome,
                landscape,
                danger,
                zone(biome, landscape, climate, floors[max(0, bisect_right(floors, height or 0) - 1)]),
            )
            for col, row, danger, biome, landscape, climate, height in rows
        }

    def _sights(self, cols: range) -> dict[Hex, Sight | None]:
        ends = self.world.tables["rivers"]["col", "row", "to_col", "to_row"]
        flows = _grouped((hex_at(*row[:2]), hex_at(*row[2:])) for row in self._within(ends, cols))
        looks = self.world.tables["hexes"]["col", "row", "biome", "landscape", "variant", "variant_name"]
        plain, sights = cache(Sight), dict[Hex, Sight | None]()
        for col, row, *look in self._within(looks, cols):
            place = hex_at(col, row)
            roads, rivers = self.roads(place), self.rivers(place)
            if roads or rivers:
                down = flows.get(place, ())
                look += [digits_to(place, to) for to in (roads, down, set(rivers).difference(down))]
            sights[place] = plain(*look)
        return sights

    def _links(self, table: str, cols: range) -> dict[Hex, tuple[Hex, ...]]:
        steps = self.world.tables[table]
        ends = [steps["col", "row", "to_col", "to_row"], steps["to_col", "to_row", "col", "row"]]
        links = {(hex_at(*row[:2]), hex_at(*row[2:])) for end in ends for row in self._within(end, cols)}
        return _grouped(sorted(links))

    def _sites(self, cols: range) -> dict[Hex, tuple[Site, ...]]:
        kinds = self.world.rules.section(LandRules).sites

        def as_met(site: Site) -> Site:
            plain = site.hidden and kinds[site.kind].conspicuous and site.site_id not in self._concealed
            return replace(site, hidden=False) if plain else site

        return {
            place: tuple(map(as_met, sites)) for place, sites in self._records("sites", Site, cols).items()
        }

    def _records(self, table: str, kind: type[Site | Rumour], cols: range) -> dict[Hex, tuple[Any, ...]]:
        rows = self._within(self.world.tables[table][("col", "row", *kind.__struct_fields__)], cols)
        return _grouped((hex_at(col, row), kind(*fields)) for col, row, *fields in rows)

    @staticmethod
    def _within(frame: pl.DataFrame, cols: range) -> list[tuple[Any, ...]]:
        """The rows whose first value is one of these columns of the map."""
        col = frame.to_series()
        return frame.filter((col >= cols.start) & (col < cols.stop)).rows()


def _grouped(pairs: Iterable[tuple[Hex, _Held]]) -> dict[Hex, tuple[_Held, ...]]:
    groups: dict[Hex, tuple[_Held, ...]] = {}
    for place, held in pairs:
        groups[place] = (*groups.get(place, ()), held)
    return groups
