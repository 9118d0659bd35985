"""A day's lines of colour: the sky where it began, and the night where it ended."""

from travel.events import Camped, Dawn, Event
from worldgen.campaign.land import WorldLand
from worldgen.lore.sky import camp_line, weather_line


def morning_line(land: WorldLand, day: int, events: list[Event]) -> str:
    dawn = next((event for event in events if isinstance(event, Dawn)), None)
    if dawn is None:
        return ""
    biome, climate, _ = land.scenery(dawn.place)
    return weather_line(land.world.dice, land.world.rules, day, dawn.weather, biome, climate)


def evening_line(land: WorldLand, day: int, events: list[Event], season: str) -> str:
    camp = next((event for event in events if isinstance(event, Camped)), None)
    if camp is None or camp.lodging:
        return ""
    biome, climate, glow = land.scenery(camp.place)
    return camp_line(land.world.dice, land.world.rules, day, biome, season, glow, climate)
