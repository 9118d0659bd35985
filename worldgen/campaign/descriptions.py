"""A step's lines of colour: the sky at dawn, a landmark, the first sight of a site, and the night's camp."""

from travel.events import Camped, Dawn, Discovered, Entered, Event, Reached, Recounted
from travel.hexes import Hex, col_row
from travel.rules.daily import CLEAR, FOUL
from travel.rules.journey import JourneyRules
from travel.surroundings import Weather
from worldgen.campaign.adapters.land import WorldLand
from worldgen.lore.sky import camp_line, suits, weather_line
from worldgen.rules.sections.creatures import CreatureRules

RUIN = "ruin"
"""The topic of a sight that is read in place of a settlement's own description."""
_SUMMARY = {"level": "For level", "occupant": "Here", "secret": "Secret"}
_LANDMARK, _GLOW = 1, -1
"""Their places among the sentences of a hex's description."""


def descriptions_of(
    land: WorldLand, day: int, events: list[Event], weather: Weather | None
) -> dict[int, str]:
    """By each event's place in the list. They hold nothing that the party cannot see."""
    world, lines = land.world, {}
    crossed = [number for number, event in enumerate(events) if isinstance(event, Entered)]
    at_sites = {event.place for event in events if isinstance(event, Discovered | Reached)}
    ruined = any(isinstance(event, Recounted) and event.topic == RUIN for event in events)
    for number, event in enumerate(events):
        if isinstance(event, Dawn):
            biome, climate, _ = land.scenery(event.place)
            lines[number] = weather_line(world.dice, world.rules, day, event.weather, biome, climate)
        elif isinstance(event, Camped) and not event.lodging and weather:
            lines[number] = _camp(land, day, event, weather)
        elif isinstance(event, Discovered):
            lines[number] = (land.entry(event.site)["approach"] or "") * (not (ruined and event.site.rank))
        elif crossed[-1:] == [number] and event.place not in at_sites and weather and _is_open(land, weather):
            landmark = _sentence(land, event.place, _LANDMARK)
            lines[number] = landmark * suits(world.rules, landmark, weather.name, weather.season)
    return lines


def summaries_of(land: WorldLand, events: list[Event]) -> dict[int, str]:
    """For the GM, what is in each wild site that has just been found."""
    summaries = {}
    for number, event in enumerate(events):
        if isinstance(event, Discovered) and not event.site.rank:
            entry = land.entry(event.site)
            lines = [f"{label}: {entry[column]}" for column, label in _SUMMARY.items() if entry.get(column)]
            summaries[number] = "\n".join(lines)
    return summaries


def _is_open(land: WorldLand, weather: Weather) -> bool:
    blinding = land.world.rules.section(JourneyRules).travel.blinding_weathers
    return weather.severity in (CLEAR, FOUL) and weather.name not in blinding


def _camp(land: WorldLand, day: int, camp: Camped, weather: Weather) -> str:
    world, (biome, climate, level) = land.world, land.scenery(camp.place)
    bright = level >= world.rules.section(CreatureRules).haunts.glow_from and weather.severity == CLEAR
    glow = _sentence(land, camp.place, _GLOW) if bright and not camp.stayed else ""
    glow *= suits(world.rules, glow, weather.name, weather.season)
    where = biome, climate, land.value("landscape", camp.place)
    return camp_line(world.dice, world.rules, day, *where, weather.season, weather.name, glow, camp.stayed)


def _sentence(land: WorldLand, place: Hex, number: int) -> str:
    """Of the key's own description. One that the GM has rewritten may hold secrets, and is left to the GM."""
    world = land.world
    if land.value("hex_id", place) in world.rewritten:
        return ""
    sentences = land.description(world.window.index(*col_row(place))).removesuffix(".").split(". ")
    return f"{sentences[number]}." if len(sentences) > 2 else ""
