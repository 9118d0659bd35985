"""A reader of the whole book meets no landmark too often."""

from collections import Counter

import polars as pl
import pytest

import worldgen as wg
from worldgen.generation.describing import described_hexes
from worldgen.lore.phrases import Dealer
from worldgen.lore.prose import hex_lines


def most_repeated(descriptions):
    return max(Counter(text.split(". ")[1] for text in descriptions).values())


@pytest.mark.parametrize(
    "settings", [{"seed": "heather"}, {"seed": 3, "style": "classic"}, {"seed": 4, "at": (79, 15)}]
)
def test_no_landmark_comes_more_than_five_times_on_a_default_map(settings):
    assert most_repeated(described_hexes(wg.generate(**settings))["description"]) <= 5


def test_nor_on_a_map_that_is_all_of_one_ground():
    world = wg.generate(seed=1)
    grounds = [(biome, "Temperate", "") for biome in world.view(prose=False).looks]
    for biome, climate, landscape in [*grounds, ("Hills", "Hot", ""), ("Hills", "Cold", "Snow & Ice")]:
        land = {"biome": biome, "climate": climate, "landscape": landscape}
        hexes = world.hexes.with_columns(**{column: pl.lit(value) for column, value in land.items()})
        lines = hex_lines(world, hexes, world.sites.clear(), Dealer(world.dice, world.rules))
        assert most_repeated(lines["description"]) <= 5, biome


def test_a_large_map_has_the_default_maps_lines():
    small, large = (described_hexes(wg.generate(seed=5, size=size)) for size in ((40, 30), (52, 36)))
    assert set(small["hex_id", "description"].rows()) <= set(large["hex_id", "description"].rows())
