"""The land as a party remembers it, on which its own routes are planned."""

from collections.abc import Mapping

from travel.hexes import Hex, neighbours_by
from travel.knowledge import Knowledge
from travel.surroundings import Ground, Rumour, Sight, Site
from worldgen.grid.addresses import address_of
from worldgen.rules.sections.land import Biome

_UNKNOWN = Ground("", "Woods")


class RememberedLand:
    """What the party has not seen is all alike, and has no edge and no port. No hex is dangerous."""

    def __init__(self, known: Knowledge, biomes: Mapping[str, Biome]) -> None:
        self._chart = {place: sight for place, sight, _ in known.chart()}
        self._landmarks, self._biomes = known.landmarks.copy(), biomes
        self._roads: dict[Hex, set[Hex]] = {}
        for place, sight in self._chart.items():
            for end in neighbours_by(place, sight.roads):
                if end in self._chart:
                    self._roads.setdefault(place, set()).add(end)
                    self._roads.setdefault(end, set()).add(place)

    def sight(self, place: Hex) -> Sight | None:
        return self._chart.get(place)

    def ground(self, place: Hex) -> Ground:
        sight = self._chart.get(place)
        return (
            Ground(sight.biome, sight.landscape, hexes=self._biomes[sight.biome].hexes) if sight else _UNKNOWN
        )

    def roads(self, place: Hex) -> set[Hex]:
        return self._roads.get(place, set())

    def rivers(self, place: Hex) -> list[Hex]:
        sight = self._chart.get(place)
        return neighbours_by(place, sight.downstream + sight.upstream) if sight else []

    def sites(self, place: Hex) -> tuple[Site, ...]:
        return self._landmarks.get(place, ())

    def rumours(self, place: Hex) -> tuple[Rumour, ...]:
        return ()

    def address(self, place: Hex) -> str:
        return address_of(place)
