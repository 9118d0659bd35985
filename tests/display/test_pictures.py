import pickle

import msgspec
import numpy as np
import pytest

import worldgen as wg
from exports.canvas.layout import Layout
from exports.style.themes import theme_named
from tests.picture.scenes import patch


@pytest.fixture(scope="module")
def world():
    return wg.generate(42, (20, 15), season="Summer")


def test_a_route_is_drawn_through_each_of_its_hexes(world):
    route = wg.Campaign(world).route("15.05")
    picture = route.map(hide=["sites", "labels"])
    red = (np.asarray(picture.image) == theme_named("atlas").trails[0]).all(axis=2)
    for address in route.addresses:
        assert patch(red, picture.layout, *map(int, address.split(".")), 0.5).any()
    assert max(picture.image.size) <= 760 and "<img" in route._repr_html_()


def test_a_route_is_still_plain_data_and_outlives_its_campaign(world):
    with wg.Campaign(world) as game:
        route = game.route("11.07")
    assert msgspec.json.encode(pickle.loads(pickle.dumps(route))) == msgspec.json.encode(route)
    assert "11.07" in route._repr_html_()


def test_the_players_route_shows_nothing_that_they_have_not_seen(world):
    game = wg.Campaign(world)
    before = game.route("15.05", player=True).map().png()
    game.edit("15.05", biome="Desert")
    assert game.route("15.05", player=True).map().png() == before


@pytest.mark.parametrize("rank", [0, 2])
def test_a_site_shows_its_plan_in_a_notebook(world, rank):
    name = world.sites.filter(rank=rank)["name"][0]
    assert "data:image/png" in world.site(name)._repr_html_()


def test_the_fog_of_each_frame_is_that_of_the_map_on_that_day(world):
    game, known = wg.Campaign(world), {}
    for _ in range(3):
        day = game.status().day
        game.travel(direction="N", days=1, auto=True)
        known[day] = set(game.view(player=True).hexes["col", "row"].rows())
    area, hide = (4, -4, 16, 13), ["grid", "labels", "trail", "rumours", "rivers", "roads"]
    film = game.animate(player=True, area=area, hex_pixels=30, bare=True, hide=hide)
    frames, days = dict(zip(film.days, film.frames, strict=True)), sorted(known)
    assert known[days[0]] < known[days[-1]]
    for day in days:
        from_paper = np.abs(np.asarray(frames[day], int) - theme_named("atlas").paper).max(axis=2)
        for col, row in known[days[-1]]:
            if area[0] <= col <= area[2] and area[1] <= row <= area[3]:
                shown = patch(from_paper, Layout(*area, 30), col, row, 0.15).mean() > 28
                assert shown == ((col, row) in known[day]), (day, col, row)
