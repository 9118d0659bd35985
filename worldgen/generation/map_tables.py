"""The tables of one map: a country's frames, placed on its columns and rows."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl

from travel.hexes import MILES_PER_HEX
from worldgen.generation.country.leads import BEARINGS, bearings, pins
from worldgen.generation.country.stages import generate_country
from worldgen.generation.naming import Frames, words
from worldgen.generation.terrain.stages import Planet
from worldgen.grid import cells, lattice
from worldgen.grid.addresses import column_label, row_label
from worldgen.grid.cells import Column
from worldgen.grid.window import Window
from worldgen.lore.rumours import rumour_texts
from worldgen.model.tables import WORLD_TABLES
from worldgen.rules.book import Rules


def generate_tables(planet: Planet, rules: Rules, window: Window) -> dict[str, pl.DataFrame]:
    tables = _tables(planet, rules, window)
    return {
        name: pl.DataFrame([tables[name][column].cast(kind) for column, kind in table.schema.items()])
        for name, table in WORLD_TABLES.items()
    }


def _tables(planet: Planet, rules: Rules, window: Window) -> dict[str, pl.DataFrame]:
    """Each has at least the columns of its entry in the registry."""
    cols, rows = lattice.every_hex(window)
    country = generate_country(planet, window)
    frames = Frames(planet, rules, country)
    columns = (f"{column_label(col)}." for col in range(window.first_col, window.last_col + 1))
    west = words(columns, cols - window.first_col)
    north = words(map(row_label, range(window.first_row, window.last_row + 1)), rows - window.first_row)
    places = pl.DataFrame({"col": cols, "row": rows, "address": west + north})

    rivers, roads = country.terrain.rivers, country.roads
    wet = np.flatnonzero(rivers.flow[: len(country.patch)])
    # These are whole columns of numpy and polars, while sites and rumours keep the interpreter busy.
    with ThreadPoolExecutor(1) as aside:
        hexes = aside.submit(frames.hexes)
        downstream, source = rivers.downstream[wet], rivers.source[wet]
        river_steps = aside.submit(_steps, frames, window, "river", wet, downstream, source, rivers.flow)
        road_steps = aside.submit(_steps, frames, window, "road", roads.start, roads.end, roads.midpoint)
        return {
            "sites": frames.sites().hstack(places[country.sites.cell[frames.own_sites]]),
            "rumours": _rumours(frames, window, places),
            "realms": _realms(frames),
            "hexes": hexes.result().hstack(places),
            "rivers": river_steps.result(),
            "roads": road_steps.result(),
        }


def _steps(
    frames: Frames,
    window: Window,
    kind: str,
    start: Column,
    end: Column,
    anchor: Column,
    flow: Column | None = None,
) -> pl.DataFrame:
    patch = frames.country.patch
    kept = np.minimum(start, end) < patch.wanted
    start, end, anchor = start[kept], end[kept], anchor[kept]
    columns: dict[str, pl.Series | Column] = {"name": frames.features(anchor, kind)}
    ends = patch.cells[np.concatenate([start, end])]
    cols, rows = map(pl.Series, lattice.cols_rows(window, ends))
    for name, both in {"hex_id": cells.cell_ids(ends), "col": cols, "row": rows}.items():
        columns[name], columns[f"to_{name}"] = both[: len(start)], both[len(start) :]
    if flow is not None:
        columns["flow"] = flow[start]
    return pl.DataFrame(columns).sort("col", "row", "to_col", "to_row")


def _realms(frames: Frames) -> pl.DataFrame:
    country = frames.country
    capitals = np.flatnonzero(country.sites.capital & np.isin(country.sites.cell, country.capital))
    seats = frames.every_site[capitals].select(capital="name", capital_id="site_id", capital_hex_id="hex_id")
    return seats.with_columns(realm=frames.features(country.sites.cell[capitals], "realm")).sort("capital_id")


def _rumours(frames: Frames, window: Window, places: pl.DataFrame) -> pl.DataFrame:
    planet, country = frames.planet, frames.country
    rumours, rules = country.rumours, planet.rules.rumours
    heard_in, hidden_in = country.sites.cell[rumours.teller], country.sites.cell[rumours.subject]
    teller, subjects = country.patch.cells[heard_in], country.sites.subjects(country.patch)[rumours.subject]
    ends = np.array(lattice.cols_rows(window, country.patch.cells[np.concatenate([heard_in, hidden_in])]))
    pin_cols, pin_rows = pins(planet.dice, rules, rumours.truth, subjects, *np.split(ends, 2, axis=1))
    pin = lattice.cells_at(window, pin_cols, pin_rows)
    # Beside a pentagon the lattice can end before a tale does, and then the tale goes untold.
    pin = np.where(pin == cells.NO_CELL, teller, pin)
    told = (
        frames.every_site[rumours.subject]
        .drop("hex_id")
        .hstack(frames.every_site[rumours.teller].select("hex_id", heard_at_id="site_id", heard_at="name"))
        .hstack(places[heard_in])
        .with_columns(
            rumour_id=pl.format("r-{}", "site_id"),
            truth=words(rules.truths, rumours.truth),
            bearing=words(BEARINGS, bearings(country.terrain.positions[:, heard_in], cells.positions(pin))),
            miles=pl.Series(cells.steps_between(teller, pin) * MILES_PER_HEX),
            pin_hex_id=cells.cell_ids(pin),
            pin_col=pl.Series(pin_cols),
            pin_row=pl.Series(pin_rows),
        )
        .filter(pl.col("miles") > 0)
    )
    return told.with_columns(text=rumour_texts(planet.dice, frames.rules, told))
