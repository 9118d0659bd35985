"""Writes an encounter for its place: the land, the day's weather, who lives there, and the nearest site."""

from collections.abc import Callable

from msgspec.structs import replace

from travel.daily.foes import band_of, cast_here, drawn, is_a_foe, matched, one_of
from travel.daily.sight import knows
from travel.events import Band
from travel.hexes import Hex, offsets_within
from travel.journey.trip import Trip
from travel.rules.journey import ELSEWHERE, Encounter, Scenery
from travel.surroundings import OPEN_WATER, Creature, Site
from travel.turn import Turn

_HOSTILE = ("Dangerous", "Deadly")
_SLOTS = Scenery.__struct_fields__
_PEOPLE = ("folk", "stranger")
_FOES: dict[str, Callable[[Creature], bool]] = {
    "raiders": lambda creature: creature.sort in ("people", "giant"),
    "monster": lambda creature: creature.sort != "people" and creature.cr >= 1,
    "foes": lambda creature: True,
}
_SIDES = 60
"""A die that most small numbers divide evenly."""


def cast_for(turn: Turn, encounter: Encounter) -> Band | None:
    """Whom the encounter is with, of those who live here; None if nobody fits."""
    if not encounter.cast:
        return None
    here = cast_here(turn)
    if encounter.cast in _PEOPLE:
        alone = encounter.cast == "stranger"
        people = [each for each in here if each.creature.sort == "people" and not is_a_foe(turn, each)]
        fitting = [each for each in people if alone or each.creature.number != "1"]
        band = band_of(turn, drawn(turn, fitting), int(alone)) if fitting else None
        # The scene says what they are doing, and speaks of several.
        return band and replace(band, doing="", count=max(band.count, 2 - alone))
    foes = [each for each in here if is_a_foe(turn, each)]
    fitting = [each for each in foes if _FOES[encounter.cast](each.creature)]
    bands = matched(turn, fitting or foes, encounter.threat)
    return replace(one_of(turn, bands), doing="") if bands else None


def describe(trip: Trip, encounter: Encounter, band: Band | None) -> tuple[str, str]:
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
    if encounter.cast == "stranger":
        words["folk"] = "a stranger"
    if band:
        words["folk" if encounter.cast in _PEOPLE else "beast"] = band.denizen.creature.seen(band.count)
    afloat = encounter.scenes_afloat if ground.landscape == OPEN_WATER else ()
    scene = _pick(afloat or encounter.scenes, scene_face).format_map(words)
    weather = turn.weather or turn.scene.sky.weather(turn.day, ground)
    if skies := rules.skies.get(weather.name) or rules.skies.get(weather.severity):
        scene = f"{_pick(skies, sky_face)} {scene}"
    return scene, "" if band and band.denizen.lair else _tie(trip, encounter, tie_face)


def _pick(lines: tuple[str, ...], face: int) -> str:
    return lines[face % len(lines)]


def _tie(trip: Trip, encounter: Encounter, face: int) -> str:
    land, here = trip.turn.land, trip.party.position
    nearest: tuple[Site, Hex] | None = None
    for offset in offsets_within(trip.rules.journey.nearby_hexes):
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
