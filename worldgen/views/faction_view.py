"""What the factions and the annals add to the GM's view."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from exports.document.model import Heading, Page
from exports.once import Once
from travel.hexes import Hex
from worldgen.base.lazy_tables import LazyTables

if TYPE_CHECKING:
    import polars as pl

    from exports.view import View
    from worldgen.model.world import WorldData
    from worldgen.society.annals.realms import Annal
    from worldgen.society.powers.affairs import District
    from worldgen.society.towns.society import Society


class Politics:
    """Of some districts, and the annals of some sites. Nothing is made until it is asked for."""

    def __init__(
        self,
        world: WorldData,
        districts: Callable[[Society], list[District]],
        sites: Callable[[], pl.DataFrame],
    ) -> None:
        self._world, self._sites = world, sites
        self._districts, self._annals = Once(lambda: districts(self._society)), Once(self._write_annals)
        self.frames = LazyTables(("factions", "troubles", "annals"), self._frame)
        self.chapters = LazyTables(("Factions", "Annals"), self._chapter)

    @property
    def _society(self) -> Society:
        from worldgen.society.towns.society import Society

        return Society.of(self._world)

    def _write_annals(self) -> list[Annal]:
        society, country = self._society, self._society.country
        spots = country.spots(self._sites().filter(rank=0))
        return list(
            society.annals.whole(
                (spot, self._world.stored_insides.get(spot.site_id) or country.inside(spot)) for spot in spots
            )
        )

    def _frame(self, table: str) -> pl.DataFrame:
        from worldgen.society import faction_frames as frames

        if table == "annals":
            return frames.annals_frame(self._annals())
        return (frames.factions_frame if table == "factions" else frames.troubles_frame)(
            self._society, self._districts()
        )

    def _chapter(self, name: str) -> Page:
        from worldgen.society.faction_frames import on_the_map
        from worldgen.views.faction_pages import annals_page, faction_block

        if name == "Annals":
            return annals_page(self._society, self._annals())
        page: Page = []
        living = [each for each in on_the_map(self._society, self._districts()) if not each[1].ended]
        for heading, lawful in ("In the wild", False), ("In the settlements", True):
            blocks = [
                faction_block(self._society, *each) for each in living if bool(each[1].person_id) == lawful
            ]
            page += [Heading(2, heading), *blocks] * bool(blocks)
        return page


def whole_map(world: WorldData) -> Politics:
    from worldgen.society.districts import tiles_of

    return Politics(
        world, lambda society: [*map(society.affairs.district, tiles_of(world.window))], lambda: world.sites
    )


def with_politics(view: View, world: WorldData, parties: Iterable[Hex], prose: bool) -> View:
    """The living factions of the districts in play. Without `prose`, only what a map draws."""
    import polars as pl

    places = list(parties)
    politics = Politics(
        world,
        lambda society: society.affairs.in_play(world.window, places),
        lambda: world.sites.filter(pl.col("site_id").is_in(list(view.places))),
    )
    more = [name for name in politics.frames if prose or name != "annals"]

    def table(name: str) -> pl.DataFrame:
        frame = (politics.frames if name in more else view.tables)[name]
        return frame.filter(pl.col("ended").is_null()) if name == "factions" else frame

    tables = LazyTables([*view.tables, *more], table)
    return replace(view, tables=tables, chapters=politics.chapters if prose else {})
