"""A step's lines of colour: the sky at dawn, the first sight of a site, and the night's camp."""

from travel.events import Camped, Dawn, Discovered, Event
from travel.surroundings import Site
from worldgen.campaign.land import WorldLand
from worldgen.lore.sky import camp_line, weather_line
from worldgen.world import World


def colour_of(land: WorldLand, day: int, events: list[Event]) -> dict[int, str]:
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
            lines[number] = _approach(world, event.site)
    return lines


def _approach(world: World, site: Site) -> str:
    """The save has it written, unless the site is the GM's own. Writing it would load numpy."""
    written = world.tables["site_prose"]
    # A search of one column is several times as quick as a filter.
    row = (written["site_id"] == site.site_id).arg_max()
    if row is None or (written["site_id"][row], written["kind"][row]) != (site.site_id, site.kind):
        from worldgen.lore.prose import described_sites

        written, row = described_sites(world, world.sites.filter(site_id=site.site_id)), 0
    return str(written["approach"][row] or "")
