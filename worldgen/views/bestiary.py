"""Encounter tables and creatures, as the key and the book print them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import polars as pl

from exports.books.entries import creature_link, site_anchor
from exports.document.model import Aside, Block, Facts, Line, Link, Page, Paragraph, Span, Table
from travel.hexes import hex_at
from travel.rules.journey import JourneyRules
from travel.surroundings import Creature, Denizen
from travel.text.encounter_english import numbers
from worldgen.base.lazy_tables import LazyTables
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.wildlife import WorldWildlife
from worldgen.grid.addresses import address_of
from worldgen.model.world import WorldData
from worldgen.rules.sections.creatures import CreatureRules

_PROSE = "site_prose"


class Bestiary:
    def __init__(self, world: WorldData, described_sites: pl.DataFrame, season: str) -> None:
        # Lairs are read from the sites' prose, which a world holds only once it is in a campaign.
        prose = LazyTables({*world.tables, _PROSE}, lambda name: world.tables.get(name, described_sites))
        self._world, self._season = replace(world, tables=prose), season
        self.credits = world.rules.section(CreatureRules).cast.credits

    @cached_property
    def _land(self) -> WorldLand:
        return WorldLand(self._world)

    @cached_property
    def _wildlife(self) -> WorldWildlife:
        return WorldWildlife(self._land)

    def encounters(self, col: int, row: int) -> Page:
        """The tables that play rolls on in one hex, by day and by night, as one."""
        place, rules = hex_at(col, row), self._world.rules
        faces: dict[tuple[str, int | None], list[Line]] = {}
        for night in (False, True):
            last = 0
            for each in self._wildlife.table(place, self._season, night):
                first, last = last + 1, last + each.weight
                cells = faces.setdefault((each.creature.name, each.lair_at), [[], [], _met(each)])
                cells[night] = [f"{first}–{last}" if last > first else str(last)]
        if not faces:
            return []
        danger = self._land.value("danger", place)
        odds, die = rules.section(JourneyRules).dangers[danger], rules.section(CreatureRules).haunts.die
        about = (
            f"As at {address_of(place)} in {self._season.lower()}. "
            f"{danger}: {odds.by_day}% a day off the road, {odds.by_night}% a night. Roll d{die}."
        )
        return [Paragraph([Aside(about)]), Table(["Day", "Night", "Met"], list(faces.values()))]

    def pages(self) -> Mapping[str, Page]:
        cast = {each.creature.name: each.creature for each in self._wildlife.everyone()}
        return LazyTables(cast, lambda name: _page(cast[name]))


def _met(denizen: Denizen) -> Line:
    line: list[Span] = [f"{denizen.creature.number} ", creature_link(denizen.creature.name)]
    if lair := denizen.lair:
        line += [", from ", Link(site_anchor({"site_id": lair.site_id}), lair.name)]
    return line


def _page(creature: Creature) -> list[Block]:
    facts = {"Wants": creature.wants, "Doing": " / ".join(creature.doing), "Sign": creature.sign}
    return [
        Paragraph(
            [Aside(f"{creature.sort.capitalize()}, {creature.temper}. Number met: {creature.number}.")]
        ),
        Paragraph([numbers(creature)]),
        Facts([(label, text) for label, text in facts.items() if text]),
    ]
