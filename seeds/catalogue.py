"""Writes catalogue.txt, which says what some seeds give. Run it after changing the generator."""

from collections import Counter
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

from travel.hexes import hex_at
from worldgen.api.campaign import Campaign
from worldgen.api.new_worlds import generate
from worldgen.api.world import World
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.wildlife import WorldWildlife
from worldgen.generation.describing import prose_tables
from worldgen.model.settings import GENERATOR_VERSION
from worldgen.rules.built_in import MATERIAL

CATALOGUE = Path(__file__).with_suffix(".txt")
ENTRIES = [
    *({"seed": seed} for seed in (0, 1, 2, 3, 4, 5, 6, 7, 8, 42, -1, 2**64 + 1, "dragon", "Ölüdeniz")),
    {"seed": 1, "style": "classic"},
    {"seed": 42, "style": "classic", "start": "wilderness"},
    {"seed": 9, "start": "city", "season": "Winter"},
    {"seed": 10, "start": "random", "size": (12, 10)},
    {"seed": 11, "at": (-3.0, 180.0)},
    {"seed": 12, "at": (70.0, 100.0)},
    {"seed": 13, "size": (200, 150)},
]


def _tally(names: list[str | None], most: int | None = None) -> str:
    counts = sorted(Counter(filter(None, names)).items(), key=lambda pair: (-pair[1], pair[0]))
    return ", ".join(f"{name} {count}" for name, count in counts[:most]) or "none"


def _prose(world: World) -> str:
    """The fingerprint leaves out the key's prose, which is written only when it is asked for."""
    text = "".join(table.write_csv() for table in prose_tables(world).values())
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _tenants(world: World) -> list[str | None]:
    """Of the first two hundred sites."""
    land = WorldLand(replace(world, tables=dict(world.tables) | prose_tables(world, "site_prose")))
    places = [hex_at(*place) for place in world.sites["col", "row"].unique(maintain_order=True).rows()[:200]]
    wildlife = WorldWildlife(land)
    return [wildlife.tenant(site, place) for place in places for site in land.sites(place)]


def _describe(world: World) -> dict[str, object]:
    col, row = world.start
    start = world.hexes.filter(col=col, row=row).row(0, named=True)
    at_start = world.sites.filter(col=col, row=row, hidden=False)["name", "kind"].rows()
    return {
        "name": world.name,
        "start": ", ".join(
            [start["address"], start["biome"], *(f"{name} ({kind})" for name, kind in at_start)]
        ),
        "date": f"{world.start_date}: {', '.join(world.weather(4)['weather'])}",
        "biomes": _tally(world.hexes["biome"].to_list()),
        "realms": _tally(world.hexes["realm"].to_list(), 3),
        "regions": _tally(world.hexes["region"].to_list(), 3),
        "rivers": _tally(world.rivers["name"].to_list(), 3),
        "settlements": _tally(world.sites.filter(hidden=False)["kind"].to_list()),
        "roads": _tally(world.roads["name"].to_list(), 3),
        "hidden": f"{world.sites['hidden'].sum()} sites, {world.rumours.height} rumours",
        "weather": ", ".join(world.weather(4, world.start)["weather"]),
        "lairs": _tally(_tenants(world), 6),
        "encounters": ", ".join(
            f"{row.creature} {row.highest - row.lowest + 1}" for row in Campaign(world).encounter_table().day
        ),
        "fingerprint": world.fingerprint,
        "prose": _prose(world),
    }


def catalogue() -> str:
    lines = [
        f"What these settings give under generator version {GENERATOR_VERSION}. Numbers count hexes or steps."
    ]
    for settings in ENTRIES:
        lines += ["", ", ".join(f"{name}={value!r}" for name, value in settings.items())]
        lines += [f"  {topic:<13}{text}" for topic, text in _describe(generate(**settings)).items()]
    world = generate(42)
    lines += ["", "The other planes of seed=42: fingerprint and prose"]
    for name in world.book.tables["planes"]:
        if name != MATERIAL:
            plane = world.on(name)
            lines.append(f"  {name:<13}{plane.fingerprint} {_prose(plane)}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    CATALOGUE.write_text(catalogue(), encoding="utf-8", newline="\n")
