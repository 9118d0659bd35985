"""The factions of a campaign: their stored course, and what it means for one party on one day."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from travel.hexes import Hex, col_row
from travel.state import Party
from travel.surroundings import Land, Wildlife
from worldgen.base.lazy_tables import LazyTables
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.troubles import Trouble, TroubledLand, TroubledWildlife, dangers_under
from worldgen.campaign.overlay import Edits, Values, patched
from worldgen.campaign.store.facts import UPGRADE, Facts, Topic
from worldgen.rules.built_in import MATERIAL
from worldgen.society.powers import schema
from worldgen.society.powers.affairs import Affairs, Archive, District, people_names, realm_names
from worldgen.society.powers.almanac import is_fair_day
from worldgen.society.powers.markets import market_of
from worldgen.society.powers.model import Roster, Terms, Week
from worldgen.society.powers.spreading import Grapevine

if TYPE_CHECKING:
    from worldgen.model.world import WorldData
    from worldgen.society.country import Spot


def _leader(world: WorldData, spot: Spot, calling: str) -> tuple[str, str]:
    from worldgen.society.towns.casting import person_of_calling

    return person_of_calling(world, spot, calling)


class WorldAffairs(Affairs):
    """Of the Material plane. `land` is that as it now stands."""

    def __init__(self, facts: Facts, generated: WorldData, land: WorldLand) -> None:
        terms = facts.find("campaign", "terms", Terms) or facts.find(UPGRADE, "terms", Terms) or Terms()
        rosters, latest = Topic(facts, "rosters", str, Roster), Topic(facts, "latest weeks", str, int)
        super().__init__(
            Archive(generated, terms, rosters, Topic(facts, "weeks", str, Week), latest), _leader
        )
        self._facts, self.land = facts, land
        self.near = cache(partial(self.within_reach, land.world.window))
        self._orders = cache(lambda district, aim, name: self.words(district, f"{aim}, for {name}"))
        self.grapevine = cache(Grapevine)
        self._last: tuple[object, tuple[Land, Wildlife]] | None = None

    @cached_property
    def _renamed(self) -> dict[str, str]:
        """Rosters have the generated names, so a day need not read every site's."""
        edits = Edits.of(self._facts, MATERIAL)
        return edits.names | (realm_names(self.land.world) if "realm" in edits.names_given else {})

    @cached_property
    def _people(self) -> dict[str, str]:
        from worldgen.society.towns.model import Town

        return people_names(self._facts.about(f"towns/{MATERIAL}", Town).values())

    def words(self, district: District, text: str) -> str:
        # Only a person's id has a slash.
        return district.words(text, self._renamed | self._people if "/" in text else self._renamed)

    def _troubles(self, districts: Iterable[District], day: int) -> list[Trouble]:
        troubles = []
        for district in districts:
            factions = district.factions(day)
            for mark in district.marks(day):
                faction = factions[mark.faction_id]
                seat = district.locale(faction.site_id).place
                troubles.append(
                    Trouble(
                        mark,
                        district.locale(mark.locale_id),
                        faction,
                        seat,
                        self._orders(
                            district, faction.goal or schema.kinds()[faction.kind].aim, faction.name
                        ),
                    )
                )
        return troubles

    def with_marks(self, world: WorldData, districts: list[District]) -> WorldData:
        """With the borders and the dangers that some districts have on the world's day."""
        if not (changes := self._changes_to_hexes(self._troubles(districts, world.day))):
            return world
        whole = world.tables
        return replace(
            world,
            tables=LazyTables(
                whole, lambda name: patched(whole[name], changes) if name == "hexes" else whole[name]
            ),
        )

    def _changes_to_hexes(self, troubles: list[Trouble]) -> dict[int, Values]:
        land, window = self.land, self.land.world.window
        changes: dict[Hex, Values] = {
            at: {"danger": danger} for at, danger in dangers_under(troubles, land).items()
        }
        for trouble in (
            each for each in troubles if each.mark.kind == "annexed" and land.ground(each.locale.place)
        ):
            district = self.at(trouble.seat)
            realm = self.words(district, f"<@realm {district.locale(trouble.faction.site_id).realm}>")
            for place in trouble.hexes:
                if land.ground(place) and land.value("realm", place) == land.value(
                    "realm", trouble.locale.place
                ):
                    changes.setdefault(place, {})["realm"] = realm
        return {window.index(*col_row(place)): values for place, values in changes.items()}

    def surroundings(self, party: Party, wildlife: Wildlife) -> tuple[Land, Wildlife]:
        """As the party finds them today."""
        districts, world, here = self.near(party.position), self.land.world, party.position
        weeks = [district.week_on(party.day) for district in districts]
        marks = [mark for week in weeks for mark in week.marks if mark.holds_on(party.day)]
        date, towns = (
            world.start_date.plus(party.day - 1),
            [site for site in self.land.sites(here) if site.rank],
        )
        fairs = [is_fair_day(world.dice, town.site_id, town.rank, date) for town in towns]
        version = party.name, wildlife, weeks, marks, towns, fairs
        if not (self._last and self._last[0] == version):
            own = [mark for mark in marks if mark.locale_id in [town.site_id for town in towns]]
            prices = {here: market_of(own, any(fairs)).percent}
            troubles = self._troubles(districts, party.day)
            troubled = TroubledWildlife(wildlife, self.land, troubles, party.name)
            self._last = version, (TroubledLand(self.land, troubles, prices), troubled)
        return self._last[1]
