from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from PIL import ImageColor

from exports.errors import ExportError
from exports.picture import draw
from exports.picture.limits import LAYERS
from exports.style.themes import THEMES
from tests.picture.scenes import (
    SIGHTS,
    colour_at,
    least_difference,
    patch,
    pixels,
    scene,
    with_columns,
    world_view,
)


def coloured(values, theme="atlas"):
    """The colour that each value gets when the columns of a map hold one value each."""
    view = scene(range(1, len(values) + 1), range(1, 4))
    view = with_columns(view, mine=pl.Series(values).gather(view.hexes["col"] - 1))
    picture = draw(view, colour_by=" Mine", theme=theme, hex_pixels=24, hide=LAYERS)
    return [colour_at(picture, col, 2) for col in range(1, len(values) + 1)]


def test_the_measure_of_difference_confuses_red_and_green_as_a_deuteranope_does():
    red_and_green = [(190, 90, 60), (125, 125, 55)]
    assert (
        least_difference(red_and_green, "normal") > 40 > 10 > least_difference(red_and_green, "deuteranopia")
    )


@pytest.mark.parametrize("sight", SIGHTS)
def test_biomes_stay_distinct_for_colour_blind_readers(sight):
    colours = [ImageColor.getrgb(look.colour) for look in world_view(1).looks.values()]
    assert len(colours) == 11 and least_difference(colours, sight) > 10


@pytest.mark.parametrize(
    "values", [["Safe", "Wild", "Dangerous", "Deadly"], list("abcdefghi")], ids=["danger", "names"]
)
def test_data_colours_stay_distinct_for_colour_blind_readers(values):
    colours = coloured(values)
    assert min(least_difference(colours, sight) for sight in SIGHTS) > 10


@pytest.mark.parametrize("theme", THEMES)
def test_higher_numbers_are_darker(theme):
    lightness = [colour.sum() for colour in coloured([-5, 0, 10, 20, 30, 40, 50, 60], theme)]
    assert lightness == sorted(set(lightness), reverse=True)


def test_danger_darkens_in_its_own_order_and_not_the_alphabet():
    deadly, safe, dangerous, wild = (
        colour.sum() for colour in coloured(["Deadly", "Safe", "Dangerous", "Wild"])
    )
    assert safe > wild > dangerous > deadly


@pytest.mark.parametrize(
    "values", [[True, False, None], ["x", "y", None], [1.5, 2.5, float("nan")], [*range(8), None]], ids=str
)
def test_a_hex_with_no_value_is_left_blank(values):
    *others, blank = coloured(values)
    paper = np.array(draw(scene()).image.getpixel((0, 0)))
    assert (blank == paper).all() and all((colour != paper).any() for colour in others)


def test_when_colours_run_out_neighbours_still_differ():
    # In the order of their names, each is nine places from the next: the number of colours.
    names = [f"{number * 9 % 28:02}" for number in range(28)]
    assert all((one != other).any() for one, other in pairwise(coloured(names)))


def test_every_column_of_a_world_can_colour_it():
    view = world_view(2, (12, 10))
    pictures = {draw(view, colour_by=column, hex_pixels=12).image.tobytes() for column in view.hexes.columns}
    assert len(pictures) == view.hexes.width


def test_an_unknown_column_is_refused_with_the_choices():
    with pytest.raises(ExportError, match=r"no column 'peril'.*biome"):
        draw(scene(), colour_by="peril")


def test_ink_is_grey_and_mostly_white():
    page = pixels(draw(world_view(1), theme="Ink", highlight=[(3, 3)]))
    assert (page.min(axis=2) == page.max(axis=2)).all()
    assert 1 - page.mean() / 255 < 0.15


def test_at_night_the_most_luminous_hexes_glow():
    view = with_columns(scene(), bioluminescence=pl.when(col=5, row=4).then(100).otherwise(20))
    picture = draw(view, theme="night", hex_pixels=56, hide=LAYERS, bare=True)
    bright, dull = (patch(pixels(picture), picture.layout, col, 4)[..., 1].mean() for col in (5, 2))
    assert dull < 100 and bright > dull + 40
