"""What a way is likely to cost in the season's weather: days, supplies and stress."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate, pairwise
from math import ceil, sqrt
from typing import NamedTuple

from travel.daily.pace import at_sea, on_land
from travel.daily.routing import Link, link
from travel.hexes import MILES_PER_HEX, STEPS, Hex
from travel.party.load import Outfit, outfit_of
from travel.rules.daily import CLEAR, FOUL, SEVERE_STORM, TravelRules, memoised
from travel.state import Party
from travel.surroundings import Ground, Weather
from travel.turn import Scene

_ON_THE_BOW = 2
_SLOWEST = 0.5
"""Miles a day, where the usual weather allows none."""


class Reckoning(NamedTuple):
    days: int
    """In the season's usual weather."""
    supplies: int
    """Enough for nine trips in ten."""
    stress: float
    """What each is likely to have gained by the end, less a point for each night's sleep."""


@memoised
def _crossing(
    rules: TravelRules,
    outfit: Outfit,
    ship: str,
    ground: Ground,
    by: Link,
    march: int,
    weathers: tuple[Weather, ...],
) -> tuple[float, float, float]:
    """The days that one hex takes, the share of them lost to storms, and the stress of those on the move."""
    terrain = rules.ships[ship].stress if by == "sea" else rules.landscapes[ground.landscape].stress
    miles = lost = stress = 0
    for weather in weathers:
        if weather.severity == SEVERE_STORM or (by != "sea" and weather.severity not in (CLEAR, FOUL)):
            lost += 1
            continue
        stress += (
            max(0, terrain - rules.paces.road_relief * (by == "road"))
            + rules.severities[weather.severity].stress
        )
        if by == "sea":
            miles += at_sea(rules, ship, _ON_THE_BOW, weather, ())[1]
        elif pace := on_land(rules, outfit, ground, by == "road", weather, (), march, False)[1]:
            miles += pace
        else:
            miles += on_land(rules, outfit, ground, by == "road", weather, (), 1, False)[1]
            stress += rules.paces.miles.marches[0].stress
    days = MILES_PER_HEX / max(_SLOWEST, miles / len(weathers))
    return days, lost / len(weathers), days * stress / len(weathers)


def reckon(scene: Scene, party: Party, path: str, march: int = 0) -> Reckoning:
    """Of a way from where the party believes that it is."""
    known, outfit = {} if scene.routes is None else scene.routes, outfit_of(scene.rules, party)
    ground = scene.land.ground(party.believed)
    key = (
        party.believed,
        path,
        outfit,
        party.ship,
        march,
        ground and scene.sky.weather(party.day, ground).season,
    )
    if key not in known:
        places = list(accumulate([STEPS[int(digit)] for digit in path], initial=party.believed))
        known[key] = _reckoned(scene, party, outfit, places, march)
    reckoning: Reckoning = known[key]
    return reckoning


def _reckoned(scene: Scene, party: Party, outfit: Outfit, places: Sequence[Hex], march: int) -> Reckoning:
    rules, land, usual = scene.rules, scene.land, cache(partial(scene.sky.usual, party.day))
    ship, margin = party.ship or next(iter(rules.ships)), rules.provisioning
    days = variance = stress = ungrazed = 0.0
    for start, end in pairwise(places):
        if ground := land.ground(end):
            by, (weathers, repeating) = link(land, start, end), usual(ground)
            time, stormy, wear = _crossing(rules, outfit, ship, ground, by, march, tuple(weathers))
            detours = 1 if by else 1 + margin.trackless / 100
            days += time * detours
            stress += (wear - time * (1 - stormy) * rules.stress.sleep) * detours
            # Storms come in spells, which widens the spread of the days that they take.
            variance += time * stormy / max(0.1, 1 - stormy) * (1 + repeating) / max(0.1, 1 - repeating)
            grazed = ground.grazing and weathers[0].season not in rules.travel.barren_seasons
            ungrazed += time * detours * (not grazed)
    if not days:
        return Reckoning(0, 0, 0)
    most = ceil(days + sqrt(variance) * margin.caution / 100) + margin.spare_days
    return Reckoning(ceil(days), ceil(most * (len(outfit.hands) + outfit.fodder * ungrazed / days)), stress)
