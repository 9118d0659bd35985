"""The land and its creatures as factions have left them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from travel.hexes import Hex, offsets_within
from travel.rules.journey import JourneyRules
from travel.surroundings import OPEN_WATER, Denizen, Ground, Rumour, Sight, Site, Wildlife
from worldgen.campaign.adapters.land import WorldLand
from worldgen.society.haunts import Haunts, shared
from worldgen.society.powers import schema
from worldgen.society.powers.model import Faction, Locale, Mark

_FACES = 4
_TEMPERS = {-3: "ravening", -2: "lawless", 2: "peaceable", 3: "peaceable"}
"""By a faction's attitude to the party. Otherwise its agents have their own."""


class Trouble(NamedTuple):
    mark: Mark
    locale: Locale
    faction: Faction
    seat: Hex
    orders: str
    """What its agents want, in plain words."""

    @property
    def hexes(self) -> Sequence[Hex]:
        return self.locale.hexes or [self.locale.place + step for step in offsets_within(1)]


def dangers_under(troubles: Collection[Trouble], land: WorldLand) -> dict[Hex, str]:
    """However many there are, none moves by over a step, or to the worst."""
    names, steps = list(land.world.rules.section(JourneyRules).dangers), dict[Hex, int]()
    for trouble in (each for each in troubles if each.mark.is_plain):
        for place in trouble.hexes if (by := schema.marks()[trouble.mark.kind].danger) else ():
            steps[place] = max(by, steps.get(place, by))
    return {
        place: names[max(0, min(max(was := names.index(ground.danger), len(names) - 2), was + by))]
        for place, by in steps.items()
        if (ground := land.ground(place)) and ground.landscape != OPEN_WATER
    }


class TroubledLand:
    sight: Callable[[Hex], Sight | None]
    roads: Callable[[Hex], Collection[Hex]]
    rivers: Callable[[Hex], Collection[Hex]]
    sites: Callable[[Hex], Sequence[Site]]
    rumours: Callable[[Hex], Sequence[Rumour]]
    address: Callable[[Hex], str]

    def __init__(self, land: WorldLand, troubles: Collection[Trouble], prices: dict[Hex, int]) -> None:
        self._land, dangers = land, dangers_under(troubles, land)
        self.sight, self.roads, self.rivers = land.sight, land.roads, land.rivers
        self.sites, self.rumours, self.address = land.sites, land.rumours, land.address
        self._changed = {
            place: replace(ground, danger=dangers.get(place, ground.danger), prices=prices.get(place, 100))
            for place in {*dangers, *prices}
            if (ground := land.ground(place))
        }

    def ground(self, place: Hex, /) -> Ground | None:
        return self._changed.get(place) or self._land.ground(place)

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (self._land, self._changed)


def _restored(land: WorldLand, changed: dict[Hex, Ground]) -> TroubledLand:
    troubled = TroubledLand(land, (), {})
    troubled._changed = changed
    return troubled


class TroubledWildlife(Wildlife):
    """Factions' agents take some faces of the die wherever their marks reach."""

    def __init__(
        self, wildlife: Wildlife, land: WorldLand, troubles: Collection[Trouble], party: str
    ) -> None:
        self._wildlife, self._land, self._party = wildlife, land, party
        self._factions: dict[Hex, dict[str, Trouble]] = {}
        for trouble in troubles:
            for place in trouble.hexes if schema.marks()[trouble.mark.kind].agents else ():
                self._factions.setdefault(place, {})[trouble.faction.faction_id] = trouble

    def _agents(self, place: Hex) -> Iterator[Denizen]:
        ground = self._land.ground(place)
        for _, locale, faction, seat, orders in (
            self._factions.get(place, {}).values() if ground and ground.landscape != OPEN_WATER else ()
        ):
            home, at = (locale.locale_id, locale.place) if locale.sort == "ruin" else (faction.site_id, seat)
            lair = next(
                (site for site in self._land.sites(at) if site.site_id == home and not site.rank), None
            )
            for usual in (
                each.creature for each in self.everyone() if each.creature.name == faction.creature
            ):
                creature = replace(
                    usual,
                    wants=orders,
                    doing=schema.kinds()[faction.kind].doing,
                    temper=_TEMPERS.get(faction.attitudes.get(self._party, 0), usual.temper),
                )
                yield Denizen(creature, _FACES, lair, at if lair else 0)

    def table(self, place: Hex, season: str, night: bool, /) -> Sequence[Denizen]:
        table = self._wildlife.table(place, season, night)
        if not (agents := list(self._agents(place))):
            return table
        others = [
            each for each in table if each.creature.name not in [agent.creature.name for agent in agents]
        ]
        die = sum(each.weight for each in table) or _FACES
        return shared([*agents, *others], die)

    def cast(self, place: Hex, season: str, night: bool, /) -> Sequence[Denizen]:
        return [*Haunts.among_roamers(list(self._agents(place))), *self._wildlife.cast(place, season, night)]

    def everyone(self) -> Sequence[Denizen]:
        return self._wildlife.everyone()
