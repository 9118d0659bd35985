"""Fits the plan of a settlement to its own hex."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

import msgspec
import polars as pl

from travel.hexes import STEPS, col_row, hex_at
from worldgen.generation.worlds import make_world
from worldgen.grid import lattice
from worldgen.places.streets.landmarks import numbered
from worldgen.places.streets.layout import lay_out
from worldgen.places.streets.setting import Setting
from worldgen.rules.sections.land import LandRules

if TYPE_CHECKING:
    from exports.plans.towns.model import Landmark, TownPlan
    from worldgen.base.dice import Dice
    from worldgen.model.world import WorldData

_Place = tuple[int, int]
_FARMED_PLANES = ("Material", "Otherworld")
_MOLTEN_PLANES = ("Fire",)
_USUAL_POPULATION = {1: 250, 2: 2500, 3: 20000}


def _links(steps: pl.DataFrame, here: _Place, sides: dict[_Place, int]) -> dict[int, str | None]:
    """The names of the roads or rivers that cross a hex's sides, those that leave it first."""
    col, row = here
    leaving = steps.filter(col=col, row=row)["to_col", "to_row", "name"].rows()
    arriving = steps.filter(to_col=col, to_row=row)["col", "row", "name"].rows()
    return {sides[c, r]: name for c, r, name in leaving + arriving if (c, r) in sides}


def _through(likely: list[int], dice: Dice) -> tuple[int, ...]:
    """The course of a river that the map shows only as a kind of hex."""
    first = likely[0] if likely else dice.roll(6, 0) - 1
    furthest = max(likely[1:], key=lambda side: -abs((side - first) % 6 - 3), default=(first + 3) % 6)
    return first, furthest


def _hexes_round(world: WorldData, col: int, row: int, beyond_the_edge: bool) -> dict[_Place, dict[str, Any]]:
    """Water that lies just off the map is generated, so that the plan stays the same when the map grows."""
    near = world.hexes.filter(
        pl.col("col").is_between(col - 1, col + 1), pl.col("row").is_between(row - 1, row + 1)
    ).to_dicts()
    window = msgspec.structs.replace(
        world.window, first_col=col - 1, last_col=col + 1, first_row=row - 1, last_row=row + 1
    )
    if beyond_the_edge and len(near) < 9 and lattice.is_regular(window):
        near = make_world(world.settings, world.book, window, world.plane).hexes.to_dicts() + near
    return {(each["col"], each["row"]): each for each in near}


def _setting(world: WorldData, site: dict[str, Any], dice: Dice) -> Setting:
    here = col, row = site["col"], site["row"]
    sides = {col_row(hex_at(col, row) + step): side for side, step in enumerate(STEPS)}
    land = world.rules.section(LandRules)
    hexes = _hexes_round(world, col, row, beyond_the_edge=bool(site["waterside"]))
    roles = {place: land.biomes[each["biome"]].role for place, each in hexes.items()}
    roads = {side: name or "Road" for side, name in _links(world.roads, here, sides).items()}
    rivers = _links(world.rivers, here, sides)

    wet = [place for place in sides if roles.get(place) in ("sea", "lake")]
    shores = [sides[place] for place in wet]
    if roles[here] in ("sea", "lake"):
        wet, shores = [here], list(range(6))
    river = tuple(rivers)
    if not river and (roles[here] == "river" or site["waterside"] == "river"):
        river = _through(
            [side for place, side in sides.items() if roles.get(place) == "river"] + shores, dice
        )

    rank = min(3, max(1, site["rank"]))
    frozen = hexes[here]["landscape"] == land.terrain.frozen_landscape
    ground = land.biomes[hexes[here]["biome"]].ground
    return Setting(
        name=site["name"],
        rank=rank,
        population=site["population"] or _USUAL_POPULATION[rank],
        capital=bool(site["capital"]),
        prose=site["approach"] or "",
        trade=site["trade"] or "",
        ground="snow" if frozen else "plain" if ground == "lake" else ground,
        farmed=world.plane in _FARMED_PLANES,
        molten=world.plane in _MOLTEN_PLANES,
        roads=roads,
        river=river,
        river_name=next(filter(None, rivers.values()), ""),
        shores=tuple(shores),
        shore_name=next(filter(None, (hexes[place]["region"] for place in wet)), ""),
    )


def town_plan(
    world: WorldData,
    site: dict[str, Any],
    landmarks: Sequence[Landmark],
    subtitle: str,
    shown: Collection[int] | None = None,
) -> TownPlan:
    """For one row of `described_sites`. With `shown`, only the landmarks with those numbers are marked."""
    dice = world.dice.stream("town plan", site["site_id"])
    plan = lay_out(_setting(world, site, dice), subtitle, dice)
    placed = numbered(plan, landmarks, dice.stream("landmarks"))
    known = tuple(each for each in placed if shown is None or each.landmark.number in shown)
    return msgspec.structs.replace(plan, numbered=known)
