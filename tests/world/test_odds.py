"""The tables' odds, against the book's."""

from collections import Counter

import numpy as np
import polars as pl
import pytest

from tests.world.worlds import adjacent_pairs, fits, world
from worldgen.api.new_worlds import generate
from worldgen.generation.terrain.stages import lay_terrain
from worldgen.generation.worlds import planet_of
from worldgen.grid.patch import Patch
from worldgen.model.settings import Settings

BIOMES = ["Canyon", "Dark Forest", "Desert", "Grasslands", "Hills"]
BIOMES += ["Lake", "Mountains", "River", "Swamp", "Tranquil Forest"]
SITES = """Abandoned Mine,Ancient Observatory,Ancient Temple,Bandit Hideout,Broken Landscape,Castle / Keep
Cave / Cavern,City / Megalopolis,Cottage,Dragon's Lair,Druid Cult,Dryad Tree,Fairy Glade,Fountain,Giant Bones
Gnome Workshops,Goblin Tunnels,Graveyard,Monastery,Necromancer's Tower,Old Battlefield,Orc Fortification
Ruined Keep / Tower,Sacred Grove,Spawning Ground,Standing Stones,Town,Village,Windmill,Wizard's Tower"""
SITES = SITES.replace("\n", ",").split(",")
NO_COPYING = {"styles": {"classic": {"copy_percent": 0}}}


def classic():
    return world(7, (150, 150), "classic")


def even(outcomes):
    return dict.fromkeys(outcomes, 1)


def test_the_biome_die_is_a_flat_d10():
    assert fits(Counter(generate(7, (150, 150), "classic", rules=NO_COPYING).hexes["biome"]), even(BIOMES))


def test_copying_favours_no_biome():
    shares = classic().hexes["biome"].value_counts(normalize=True)
    assert set(shares["biome"]) == set(BIOMES)
    assert shares["proportion"].is_between(0.088, 0.112).all()


def test_a_hex_with_one_revealed_neighbour_matches_it_about_a_third_of_the_time():
    # The hex nearest to home has no other revealed neighbour.
    home = world(1, (1, 1), "classic")
    patch = Patch.around(np.array([int(home.window.home, 16)]), 1)
    matches = []
    for seed in range(1000):
        terrain = lay_terrain(planet_of(Settings(str(seed), "classic"), home.book, home.window), patch, 0)
        nearest = ((terrain.positions[:, 1:] - terrain.positions[:, :1]).astype(float) ** 2).sum(
            0
        ).argmin() + 1
        matches.append(terrain.biome[nearest] == terrain.biome[0])
    assert np.mean(matches) == pytest.approx(0.25 + 0.75 * 0.1, abs=0.04)


def test_adjacent_classic_hexes_match_as_often_as_the_copy_rule_predicts():
    pairs = adjacent_pairs(classic().hexes)
    assert sum(a["biome"] == b["biome"] for a, b in pairs) / len(pairs) == pytest.approx(0.185, abs=0.012)


@pytest.mark.parametrize(("biome", "sides"), [("Canyon", 4), ("Desert", 2), ("Lake", 2), ("Mountains", 2)])
def test_biome_sub_dice_are_flat(biome, sides):
    shares = classic().hexes.filter(biome=biome)["variant"].value_counts(normalize=True).sort("variant")
    assert shares["variant"].to_list() == list(range(1, sides + 1))
    assert shares["proportion"].to_list() == pytest.approx([1 / sides] * sides, abs=0.05)


def test_other_biomes_have_no_sub_die():
    plain = classic().hexes.filter(~pl.col("biome").is_in(["Canyon", "Desert", "Lake", "Mountains"]))
    assert plain["variant"].null_count() == plain.height


@pytest.mark.parametrize("style", ["classic", "natural"])
def test_bioluminescence_is_a_flat_d100(style):
    assert fits(Counter(world(7, (150, 150), style).hexes["bioluminescence"]), even(range(1, 101)))


def test_every_classic_hex_has_one_flat_d30():
    rolled = classic().sites.drop_nulls("roll")
    assert rolled["hex_id"].to_list() == classic().hexes["hex_id"].to_list()
    assert fits(Counter(rolled["roll"]), even(range(1, 31)))


@pytest.mark.parametrize("style", ["classic", "natural"])
def test_a_site_is_what_its_face_says(style):
    rolled = world(7, (150, 150), style).sites.drop_nulls("roll")
    assert set(rolled["roll", "kind"].rows()) == set(enumerate(SITES, 1))


def test_site_sub_dice_are_flat():
    sides = {"Cottage": 4, "Orc Fortification": 4, "Wizard's Tower": 4, "Ruined Keep / Tower": 2}
    odds = {(kind, face): 1 / size for kind, size in sides.items() for face in range(1, size + 1)}
    assert fits(Counter(classic().sites.drop_nulls("variant")["kind", "variant"].rows()), odds)


def test_only_settlements_are_in_plain_sight():
    assert set(classic().sites.filter(hidden=False)["kind"]) == {"Village", "Town", "City / Megalopolis"}


def test_a_hostile_site_makes_its_hex_dangerous():
    dangers = classic().sites.join(classic().hexes, on="hex_id")

    def of(*kinds):
        return set(dangers.filter(pl.col("kind").is_in(kinds))["danger"])

    assert of("Dragon's Lair", "Necromancer's Tower", "Orc Fortification", "Spawning Ground") == {"Deadly"}
    assert of("Bandit Hideout", "Goblin Tunnels", "Graveyard", "Ruined Keep / Tower") == {"Dangerous"}
    assert set(dangers.filter(kind="Windmill", biome="Swamp")["danger"]) == {"Wild"}
    assert set(dangers.filter(kind="Windmill", biome="Grasslands")["danger"]) == {"Safe"}


def test_a_quarter_of_wild_sites_are_rumoured():
    share = classic().rumours.height / classic().sites.filter(hidden=True).height
    assert share == pytest.approx(0.25, abs=0.015)


def test_a_random_start_is_a_d4():
    assert fits(
        Counter(Settings(str(seed), start="random").start_rank for seed in range(2000)), even(range(4))
    )
