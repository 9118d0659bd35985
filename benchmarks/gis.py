"""Map layers, beside the usual way to write H3 cells from Python."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import geopandas
import h3
import shapely

from benchmarks.harness import Row, race, timed
from exports.gis.paint import painted
from worldgen.api.new_worlds import generate

_FIRST_SEED, _ROUNDS, _SIZE = 51_300, 3, (250, 200)


def rows() -> Iterator[Row]:
    worlds = [generate(_FIRST_SEED + number, _SIZE) for number in range(_ROUNDS + 1)]
    # The peer starts from a ready pandas frame, with the prose and colours that we work out on the clock.
    views = (generate(world.seed, _SIZE).view() for world in worlds)
    tables = [painted(view, "hexes", view.hexes).to_pandas() for view in views]
    with TemporaryDirectory() as name:
        folder = Path(name)

        def export(kind: str, number: int) -> None:
            worlds[number].export(folder / f"{kind}-{number}", kind)

        def peer(number: int) -> None:
            table = tables[number]
            shapes = [shapely.Polygon([p[::-1] for p in h3.cell_to_boundary(cell)]) for cell in table.hex_id]
            geopandas.GeoDataFrame(table, geometry=shapes, crs=4326).to_file(folder / f"{number}.geojson")

        work, beside = "Export geojson, 50,000 hexes, every layer", "h3 and geopandas, the hexes alone"
        yield race(work, partial(export, "geojson"), beside, peer, target=1 / 5, rounds=_ROUNDS)
        for kind in ("parquet", "key", "html", "obsidian"):
            yield Row(f"Export {kind}, 50,000 hexes", timed(partial(export, kind)))
