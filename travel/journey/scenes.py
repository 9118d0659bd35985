"""Writes an encounter for its place: the land, the day's weather, and the nearest site."""

from functools import cache

from travel.daily.sight import knows
from travel.hexes import STEPS, Hex
from travel.journey.trip import Trip
from travel.rules.journey import ELSEWHERE, Encounter, Scenery
from travel.surroundings import OPEN_WATER, Site

_HOSTILE = ("Dangerous", "Deadly")
_SLOTS = Scenery.__struct_fields__
_SIDES = 60
"""A die that most small numbers divide evenly."""


def describe(trip: Trip, encounter: Encounter) -> tuple[str, str]:
    """The scene to read aloud, which gives nothing away, and its tie to a site for the GM."""
    turn, rules = trip.turn, trip.rules
    ground = turn.ground
    # These decide nothing, so they are neither logged nor asked of the table.
    sky_face, scene_face, tie_face, *faces = turn.scene.dice.roll(
        turn.day, "", "Scene", trip.journey.encounters_met, 3 + len(_SLOTS), _SIDES
    )
    scenery = (
        rules.scenery.get(ground.landscape) or rules.scenery.get(ground.biome) or rules.scenery[ELSEWHERE]
    )
    words = {slot: _pick(getattr(scenery, slot), face) for slot, face in zip(_SLOTS, faces, strict=True)}
    afloat = encounter.scenes_afloat if ground.landscape == OPEN_WATER else ()
    scene = _pick(afloat or encounter.scenes, scene_face).format_map(words)
    weather = turn.today.weather if turn.today else turn.scene.sky.weather(turn.day, ground)
    # Snow and rain are dust in a desert, where only the weather's class is sure to fit.
    dry = rules.landscapes[ground.landscape].dry
    if skies := (not dry and rules.skies.get(weather.name)) or rules.skies.get(weather.severity):
        scene = f"{_pick(skies, sky_face)} {scene}"
    return scene, _tie(trip, encounter, tie_face)


def _pick(lines: tuple[str, ...], face: int) -> str:
    return lines[face % len(lines)]


@cache
def _offsets(radius: int) -> tuple[int, ...]:
    """From a hex to itself and to all within reach, the nearest first."""
    found = {0: None}
    for _ in range(radius):
        found |= dict.fromkeys([offset + step for offset in found for step in STEPS])
    return tuple(found)


def _tie(trip: Trip, encounter: Encounter, face: int) -> str:
    land, here = trip.turn.land, trip.party.position
    nearest: tuple[Site, Hex] | None = None
    for offset in _offsets(trip.rules.journey.nearby_hexes):
        ground = land.ground(place := here + offset)
        for site in land.sites(place) if ground else ():
            if encounter.hostile_ties and not site.rank and ground and ground.danger in _HOSTILE:
                return _pick(encounter.hostile_ties, face).format(site=_named(trip, site, place))
            nearest = nearest or (site, place)
        if nearest and not encounter.hostile_ties:
            break
    return (
        _pick(encounter.ties, face).format(site=_named(trip, *nearest)) if nearest and encounter.ties else ""
    )


def _named(trip: Trip, site: Site, place: Hex) -> str:
    where = trip.turn.land.address(place) if place != trip.party.position else "this hex"
    return (
        f"{site.name} ({site.kind.lower()}, in {where}{'' if knows(trip.turn, site) else ', undiscovered'})"
    )
