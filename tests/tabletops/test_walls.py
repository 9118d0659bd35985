"""Holds the walls against the table of doors, and against the picture's pixels."""

import base64
import json
from functools import cache
from io import BytesIO

import numpy as np
import pytest
import shapely
from PIL import Image

import worldgen as wg
from exports.plans.barriers import barriers
from exports.plans.scenes import found_secrets, level_scene
from exports.plans.svg import SQUARE
from tests.plans import samples

ROOFED = ("halls", "mine", "cave", *samples.WALLED)


@cache
def world():
    return wg.generate(42, (24, 18))


@cache
def plans():
    view = world().view()
    return {each: view.places[each].plan for each in view.sites.filter(rank=0)["site_id"]}


def compartments(level, lines):
    """For each room, the number of the space that these lines shut it in; 0 is the open air."""
    solid = shapely.union_all([shapely.LineString(line).buffer(0.6) for line in lines])
    spaces = sorted(shapely.get_parts(shapely.box(-9e4, -9e4, 9e4, 9e4) - solid), key=lambda each: -each.area)
    return {
        area.number: next(at for at, space in enumerate(spaces) if space.contains(label))
        for area in level.areas
        for label in [shapely.Point(np.multiply(area.label, SQUARE))]
    }


def groups(rooms, pairs):
    joined = {room: frozenset([room]) for room in rooms}
    for one, other in pairs:
        if one in joined and other in joined:
            joined |= dict.fromkeys(joined[one] | joined[other], joined[one] | joined[other])
    return set(joined.values())


def check_enclosure(doors, level):
    lines = barriers(level)
    for passable in ([], ["door"], ["locked"], ["secret"], ["door", "locked", "secret"]):
        found = compartments(level, [each.line for each in lines if each.kind not in passable])
        ways = [(room, to) for room, to, kind in doors if kind in ("open", *passable)]
        # In rock, a way in ends in a wall.
        outside = {0: 0} if level.style in samples.WALLED else {}
        found |= outside
        same = [(one, other) for one in found for other in found if found[one] == found[other]]
        assert groups(found, same) == groups(found, ways), (level.name, level.style, passable)
        assert outside or 0 not in found.values()


def test_walls_enclose_each_room_and_only_its_listed_doors_lead_out():
    styles = set()
    for site_id, plan in plans().items():
        doors = world().doors.filter(site_id=site_id)["room", "to_room", "kind"].rows()
        for level in plan.levels:
            if level.style in ROOFED:
                check_enclosure(doors, level)
                styles.add(level.style)
    assert styles == set(ROOFED)


def share_on_ink(lines, picture, unpainted):
    darkest = np.asarray(picture.convert("L"))
    points = np.vstack([shapely.get_coordinates(shapely.LineString(line).segmentize(8)) for line in lines])
    x, y = points[~shapely.contains_xy(unpainted, points)].round().astype(int).T
    around = [darkest[y + down, x + across] for down in (-2, 0, 2) for across in (-2, 0, 2)]
    return (np.min(around, axis=0) < 80).mean()


@pytest.mark.parametrize("style", ROOFED)
def test_a_uvtt_files_walls_and_doors_lie_on_its_pictures_ink(tmp_path, style):
    site_id, plan = next((each, plan) for each, plan in plans().items() if plan.levels[0].style == style)
    files = sorted(world().export(tmp_path, "uvtt", sites=[site_id]))
    assert len(files) == len(plan.levels)
    made = json.loads(files[0].read_bytes())
    picture = Image.open(BytesIO(base64.b64decode(made["image"])))
    step, size = made["resolution"]["pixels_per_grid"], made["resolution"]["map_size"]
    assert picture.size == (size["x"] * step, size["y"] * step)

    walls = [np.array([(at["x"], at["y"]) for at in line]) * step for line in made["line_of_sight"]]
    corner = np.divide(level_scene(plan.levels[0], "plain", "atlas").bounds[:2], SQUARE)
    secret = [way.outline for way in plan.levels[0].ways if way.kind == "secret" and way.outline]
    unpainted = shapely.union_all([shapely.Polygon((each - corner) * step).buffer(20) for each in secret])
    assert share_on_ink(walls, picture, unpainted) > 0.97
    assert share_on_ink([line + 14 for line in walls], picture, unpainted) < 0.7
    doors = [way for way in plan.levels[0].ways if way.kind in ("door", "locked")]
    assert len(made["portals"]) == len(doors)
    for portal in made["portals"]:
        red, _, blue = picture.convert("RGB").getpixel(
            [round(portal["position"][axis] * step) for axis in "xy"]
        )
        assert portal["closed"] and red - blue > 50, "no wooden door is painted here"


@pytest.mark.parametrize("style", samples.STYLES)
def test_a_scene_is_the_same_picture_without_its_secret_door_and_its_lock(style):
    with_secrets = samples.level(style, ("open", "locked", "secret"))
    without = samples.level(style, ("open", "door", "secret"))
    without = type(without)(
        without.name, style, without.areas, without.ways[:-1], without.stairs, without.fence
    )
    scene = level_scene(with_secrets, "forest", "atlas")
    assert scene == level_scene(without, "forest", "atlas")
    assert "<text" not in scene.svg
    assert len(list(found_secrets(with_secrets, "forest", "atlas"))) == 1


def test_a_camps_palisade_is_a_wall_with_a_gap_for_its_path():
    walls = [each.line for each in barriers(samples.level("camp")) if each.kind == "wall"]
    fence = shapely.MultiLineString(walls)
    assert fence.length == pytest.approx(
        shapely.LinearRing(samples.level("camp").fence).length * SQUARE - SQUARE
    )
    assert fence.distance(shapely.Point(-SQUARE, 3.5 * SQUARE)) == pytest.approx(SQUARE / 2)
