"""A party's map as frames, made from its memory alone.

Places are those at which the party believes things to be. Ids are new, since the GM's hold true cells.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

import polars as pl
from msgspec.structs import astuple

from travel.hexes import Hex, col_row, neighbours_by
from travel.knowledge import LEVELS
from worldgen.campaign.adapters.memory import Memory, Visit
from worldgen.grid import lattice
from worldgen.grid.window import Window
from worldgen.rules.sections.land import LandRules
from worldgen.society.powers.schema import marks
from worldgen.views import secrecy
from worldgen.views.logs import placed

_TEXT, _NUMBER = pl.String(), pl.Int32()
_VISIT = {"approach": _TEXT, "population": _NUMBER, "trade": _TEXT, "inn": _TEXT}


class Entered(NamedTuple):
    site_id: str
    known_as: str
    """Its id in the party's frames."""
    name: str
    place: Hex


class PartyMap:
    def __init__(self, memory: Memory, window: Window, rules: LandRules) -> None:
        self._memory, self._window, self._rules = memory, window, rules

    @cached_property
    def _chart(self) -> dict[Hex, tuple[Any, int]]:
        return {place: (sight, level) for place, sight, level in self._memory.known.chart()}

    def _table(self, name: str, rows: list[tuple[Any, ...]], schema: dict[str, Any]) -> pl.DataFrame:
        return secrecy.table(name, placed(self._window, rows, {"place": _NUMBER} | schema))

    def hexes(self) -> pl.DataFrame:
        rows = [
            (place, sight.biome, sight.variant, sight.variant_name, sight.landscape, LEVELS[level])
            for place, (sight, level) in self._chart.items()
        ]
        schema = {"biome": _TEXT, "variant": _NUMBER, "variant_name": _TEXT, "landscape": _TEXT}
        return self._table("hexes", rows, schema | {"knowledge": _TEXT})

    @cached_property
    def _sites(self) -> dict[str, tuple[Any, ...]]:
        """By true id. The new ids say no more than the names do, and stay from one export to the next."""
        found = sorted(
            (place, site.kind, site.name, site.rank, site.site_id)
            for place, sites in self._memory.known.landmarks.copy().items()
            for site in sites
        )
        namesakes, rows = Counter[str](), {}
        for place, kind, name, rank, site_id in found:
            rows[site_id] = (
                place,
                kind,
                name,
                rank,
                blake2b(f"{name} {namesakes[name]}".encode(), digest_size=6).hexdigest(),
            )
            namesakes[name] += 1
        return rows

    def entered(self) -> list[Entered]:
        """The sites on its map that the party has been inside."""
        return [
            Entered(site_id, known_as, name, place)
            for site_id, (place, _, name, _, known_as) in self._sites.items()
            if site_id in self._memory.known.rooms
        ]

    def sites(self, prose: bool = True) -> pl.DataFrame:
        visits = self._memory.visits.copy()
        rows = [(*row, *astuple(visits.get(site_id, Visit()))) for site_id, row in self._sites.items()]
        sites = self._table(
            "sites", rows, {"kind": _TEXT, "name": _TEXT, "rank": _NUMBER, "site_id": _TEXT} | _VISIT
        )
        return sites if prose else sites.drop(_VISIT)

    def troubles(self) -> pl.DataFrame:
        """What it last saw or heard of the factions' work at the sites on its map."""
        rows = [
            (site[0], kind, f"{site[2]} is {'' if known.seen else 'said to be '}{marks()[kind].label}.")
            for site_id, known in self._memory.conditions.copy().items()
            if (site := self._sites.get(site_id))
            for kind in known.kinds
        ]
        return self._table("troubles", sorted(rows), {"kind": _TEXT, "text": _TEXT})

    def rumours(self) -> pl.DataFrame:
        """A tale of a site that is known to be gone, or was sought in vain, has no pin."""
        memory, rows = self._memory, []
        for rumour_id, tale in memory.tales.copy().items():
            teller, pin = memory.pin_of(tale)
            found = self._sites.get(tale.site_id)
            words = tale.heard_at, tale.name, tale.kind, tale.text, tale.bearing, tale.miles
            pinned = memory.is_pinned(tale.site_id)
            rows.append(
                (teller, memory.known.rumours[rumour_id], *words, *col_row(pin), pinned, found and found[-1])
            )
        rows.sort(key=lambda row: row[1:-1])
        schema = {
            "day": _NUMBER,
            "heard_at": _TEXT,
            "name": _TEXT,
            "kind": _TEXT,
            "text": _TEXT,
            "bearing": _TEXT,
        }
        schema |= {
            "miles": _NUMBER,
            "pin_col": _NUMBER,
            "pin_row": _NUMBER,
            "pinned": pl.Boolean(),
            "site_id": _TEXT,
        }
        heard = placed(self._window, rows, {"place": _NUMBER} | schema)
        heard = heard.with_columns(
            rumour_id=pl.int_range(1, pl.len() + 1).cast(pl.String),
            pin_hex_id=lattice.cell_ids(self._window, heard["pin_col"], heard["pin_row"]),
        )
        return secrecy.table("rumours", heard.with_columns(pl.when("pinned").then(pl.col("^pin_.*$"))))

    def roads(self) -> pl.DataFrame:
        """Steps run left to right, or top to bottom: the GM's lead away from settlements as yet unseen."""
        steps = ((at, to) for at, (sight, _) in self._chart.items() for to in neighbours_by(at, sight.roads))
        return secrecy.table("roads", self._lines((min(step), max(step)) for step in steps))

    def rivers(self) -> pl.DataFrame:
        """A river is only small or great: its true flow counts springs in country that nobody has seen."""
        steps, great = set(), list(self._rules.biomes)[self._rules.biome_for("river")]
        for at, (sight, _) in self._chart.items():
            steps |= {(at, to) for to in neighbours_by(at, sight.downstream)}
            steps |= {(source, at) for source in neighbours_by(at, sight.upstream)}
        flows = [
            self._rules.terrain.great_river_springs
            if at in self._chart and self._chart[at][0].biome == great
            else 1
            for at, _ in sorted(steps)
        ]
        return secrecy.table("rivers", self._lines(steps).with_columns(flow=pl.Series(flows, dtype=_NUMBER)))

    def _lines(self, steps: Iterable[tuple[Hex, Hex]]) -> pl.DataFrame:
        rows = [(*col_row(start), *col_row(end)) for start, end in sorted(set(steps))]
        lines = pl.DataFrame(rows, dict.fromkeys(("col", "row", "to_col", "to_row"), _NUMBER), orient="row")
        return lines.with_columns(
            hex_id=lattice.cell_ids(self._window, lines["col"], lines["row"]),
            to_hex_id=lattice.cell_ids(self._window, lines["to_col"], lines["to_row"]),
            name=pl.lit(None, pl.String),
        )

    def known_sites(self) -> pl.DataFrame:
        """Those discovered, and those only heard of, where the first tale puts them."""
        tales = sorted(
            (self._memory.pin_of(tale)[1], tale.name, tale.kind) for tale in self._memory.pins().values()
        )
        pins = self._table("sites", list(tales), {"name": _TEXT, "kind": _TEXT})
        found = self.sites().with_columns(knowledge=pl.lit("discovered"))
        return pl.concat([found, pins.with_columns(knowledge=pl.lit("rumoured"))], how="diagonal")
