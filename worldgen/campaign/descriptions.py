"""A step's lines of colour: the sky at dawn, the first sight of a site, and the night's camp."""

from travel.events import Camped, Dawn, Discovered, Event
from worldgen.campaign.adapters.land import WorldLand
from worldgen.lore.sky import camp_line, weather_line


def descriptions_of(land: WorldLand, day: int, events: list[Event]) -> dict[int, str]:
    """By each event's place in the list. They hold nothing that the party cannot see."""
    world, lines = land.world, {}
    for number, event in enumerate(events):
        if isinstance(event, Dawn):
            biome, climate, _ = land.scenery(event.place)
            lines[number] = weather_line(world.dice, world.rules, day, event.weather, biome, climate)
        elif isinstance(event, Camped) and not event.lodging:
            biome, climate, glow = land.scenery(event.place)
            season = world.start_date.plus(day - 1).season
            lines[number] = camp_line(world.dice, world.rules, day, biome, season, glow, climate)
        elif isinstance(event, Discovered):
            lines[number] = land.entry(event.site)["approach"] or ""
    return lines
